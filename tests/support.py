"""Helpers that the tests share."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import robotslint

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("ROBOTSLINT_TEST_DATA", ROOT.parent / "shared" / "data"))
COMMAND = [sys.executable, "-m", "robotslint"]

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has nothing like it")


def require(present, reason):
    """Skip for want of a tool or data, except in .ci/run, which provides them all."""
    if not present:
        (pytest.fail if os.environ.get("ROBOTSLINT_NO_SKIPS") else pytest.skip)(reason)


def data(name):
    require(DATA.is_dir(), f"the public test data is not at {DATA}")
    return DATA / name


def json_data(name):
    return json.loads(data(name).read_text(encoding="utf-8"))


@cache
def corpus():
    """Name, content and Google's recorded verdicts, for each real file."""
    with data("corpus-verdicts.jsonl").open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return [(r["file"], (DATA / "corpus" / r["file"]).read_bytes(), r["verdicts"]) for r in records]


def google_allows(content, agent, url):
    """Ask Google's own C++ matcher."""
    try:
        from jwm.robotstxt.googlebot import RobotsMatcher
    except ImportError:
        require(False, "jwm.robotstxt has no wheel for this platform")
    content = content.encode() if isinstance(content, str) else content
    url = "https://example.com" + url if url.startswith("/") else url
    return RobotsMatcher().OneAgentAllowedByRobots(content[:512_000], agent.encode(), url.encode())


def is_plain(agent):
    """A crawler for which the default matcher must agree with Google's."""
    from robotslint._matching import crawlers, names

    return bool(agent) and names.is_token(agent) and crawlers.names_obeyed(agent)[1:] == ("*",)


def findings(content, filename="robots.txt"):
    return [(d.rule, d.severity, d.line) for d in robotslint.lint(content, filename)]


def run(*args, cwd=None, stdin=None, env=None, command=COMMAND, **options):
    """Run the program in a process of its own."""
    result = subprocess.run(
        [*command, *map(str, args)],
        cwd=cwd,
        input=stdin.encode() if isinstance(stdin, str) else stdin or b"",
        env={**os.environ, **(env or {})},
        capture_output=True,
        timeout=600,
        **options,
    )
    result.stdout, result.stderr = (
        stream.decode().replace(os.linesep, "\n") for stream in (result.stdout, result.stderr)
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def git(*args, cwd=None):
    require(shutil.which("git"), "git is not installed")
    result = run(*args, cwd=cwd, command=["git"])
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def write(files, root="."):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def commit(files=None, cwd="."):
    write(files or {}, cwd)
    git("add", "-A", cwd=cwd)
    git("commit", "-qm", "Change", "--allow-empty", cwd=cwd)


def snippets(page, language):
    """The code blocks of one language in a page of the manual."""
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (ROOT / page).read_text("utf-8"))


def on_path():
    """An environment in which `robotslint` is the one under test."""
    return {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
