"""The installed package, run outside the checkout."""

import os
import sys
from pathlib import Path

import pytest
from support import ROOT, git, require, run, write

SCRIPTS = Path("env", "Scripts" if os.name == "nt" else "bin")
IMPORT_ALL = """
import importlib, pathlib, sys
root = pathlib.Path(sys.argv[1])
for path in (root / "robotslint").rglob("[!_]*.py"):
    if path.parent.name != "_server":
        module = importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
        assert not pathlib.Path(module.__file__).is_relative_to(root), module
import robotslint._server
"""


def succeed(*command):
    result = run(command=list(map(str, command)))
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_fresh_install_lints_and_checks_expectations(source):
    require((ROOT / ".git").exists(), "this is not a git checkout")
    git("--version")
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        git("clone", "-q", ROOT, "clone")
        # This builds the sdist first, and the wheel from that.
        succeed(sys.executable, "-m", "build", "--outdir", "dist", "clone")
        (target,) = Path("dist").glob("*.whl")
    succeed(sys.executable, "-m", "venv", "env")
    succeed(SCRIPTS / "python", "-m", "pip", "install", "-q", target)
    succeed(SCRIPTS / "python", "-c", IMPORT_ALL, ROOT)

    write(
        {
            "site/robots.txt": "User-agent: *\nDisallow: admin/\n",
            "site/robots.expect": "/admin/ blocked",
        }
    )
    program = [str(SCRIPTS / "robotslint")]
    result = run("site", "--format", "sarif", "--output", "out.sarif", command=program)
    assert result.returncode == 1
    assert "error[path-start]" in result.stdout
    assert "error[expectation-failed]" in result.stdout
    python = SCRIPTS.absolute() / "python"
    in_checkout = run("-m", "robotslint", "examples/shop", cwd=ROOT, command=[python])
    assert "5 assertions: no findings" in in_checkout.stdout
    server = run("server", command=program)
    assert (server.returncode, "robotslint[lsp]" in server.stderr) == (2, True)
