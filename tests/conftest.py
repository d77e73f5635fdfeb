import io
import json
import os
import sys
from types import SimpleNamespace

import pytest
from support import git

from robotslint._cli import main


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test works in an empty folder, with no git or pre-commit settings from outside."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "PRE_COMMIT", "NO_COLOR")) and not name.startswith("GIT_SSL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "robotslint tests")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "tests@example.com")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def repo(tmp_path):
    git("init", "-q", "-b", "main")
    return tmp_path


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Run the command line in this process."""

    def invoke(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main([str(arg) for arg in args])
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(code=code, out=out.decode(), err=err.decode())

    return invoke


@pytest.fixture
def check(cli):
    """The findings of `check`, as file, line, rule and severity."""

    def invoke(*args, **options):
        result = cli("check", "--format", "json", *args, **options)
        assert result.code in (0, 1), result.err
        return [(f["file"], f["line"], f["rule"], f["severity"]) for f in json.loads(result.out)]

    return invoke
