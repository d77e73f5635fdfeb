"""Real pre-commit, installing the committed state of this repository from its git URL."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import ROOT, commit, git, require, run, write

GOOD = "User-agent: *\nDisallow: /admin/\n"
BAD = "User-agent: *\nDisallow: admin/\n"
PRE_COMMIT = [sys.executable, "-m", "pre_commit"]

pytestmark = pytest.mark.xdist_group("pre-commit")


@pytest.fixture
def install(repo, tmp_path_factory, monkeypatch):
    require((ROOT / ".git").exists(), "this is not a git checkout")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))
    # Otherwise a robotslint on the PATH could stand in for a broken install.
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv(
        "PATH", os.pathsep.join(f for f in folders if not Path(f, "robotslint").exists())
    )

    def invoke(hook, *args):
        source = {"repo": ROOT.as_uri(), "rev": git("rev-parse", "HEAD", cwd=ROOT)}
        config = {"repos": [{**source, "hooks": [{"id": hook, "args": list(args)}]}]}
        write({".pre-commit-config.yaml": json.dumps(config)})
        assert run("install", command=PRE_COMMIT).returncode == 0

    return invoke


def try_commit(files):
    write(files)
    git("add", "-A")
    result = run("commit", "-m", "Change", command=["git"])
    return result.returncode == 0, result.stdout + result.stderr


def test_the_check_hook(install):
    install("robotslint", "--ignore", "short-prefix")
    for files, passes, shows in [
        ({"-docs/robots.txt": BAD}, False, "-docs/robots.txt:2:11"),
        ({"-docs/robots.txt": GOOD, "robots.expect": "/admin/ blocked"}, True, "1 assertion"),
        ({"robots.expect": "/admin/ allowed"}, False, "error[expectation-failed]"),
        ({"robots.expect": "/ allowed".encode("utf-16")}, False, "UTF-8"),
        ({"robots.expect": "", "-docs/robots.txt": GOOD + "Noindex: /a"}, True, "warning["),
        ({"lib/robots.ts": "export const a = 1"}, True, "does not make a robots.txt"),
        ({"README.md": "Hello"}, True, "touches no robots.txt"),
    ]:
        passed, output = try_commit(files)
        assert (passed, shows in output) == (passes, True), output


@pytest.mark.parametrize(
    ("hook", "text"),
    [("robotslint-fix", GOOD + "Disallow: /admin/\n"), ("robotslint-fmt", GOOD.lower())],
)
def test_the_hooks_that_write(hook, text, install):
    install(hook)
    passed, output = try_commit({"robots.txt": text, "robots.expect": "/ allowed"})
    assert (passed, Path("robots.txt").read_text()) == (False, GOOD), output
    assert try_commit({})[0]


def test_the_diff_hook(install):
    install("robotslint-diff")
    passed, output = try_commit({"robots.txt": GOOD})
    assert (passed, "blocks every URL that starts with /admin/" in output) == (True, True), output
    first = git("rev-parse", "HEAD")
    commit({"robots.txt": GOOD + "Disallow: /shop/\n"})
    write({"untracked/robots.txt": GOOD})
    pushed = run("run", "--from-ref", first, "--to-ref", "HEAD", command=PRE_COMMIT)
    assert (pushed.returncode, pushed.stdout.count(", blocks ")) == (0, 1)
    assert "blocks every URL that starts with /shop/" in pushed.stdout
    os.remove("robots.txt")
    passed, output = try_commit({"untracked/robots.txt": "{{ rules }}"})
    assert (passed, "Now allowed: /admin/" in output, "template" in output) == (True, True, True)


def test_the_check_hook_runs_when_a_commit_only_deletes_the_file(install):
    commit({"robots.txt": GOOD, "robots.expect": "/admin/ blocked"})
    install("robotslint")
    os.remove("robots.txt")
    passed, output = try_commit({})
    assert (passed, "robots.txt was removed" in output) == (False, True), output


def test_the_check_hook_reads_a_pushed_branch_that_is_not_checked_out(install, tmp_path_factory):
    remote = tmp_path_factory.mktemp("remote")
    git("init", "-q", "--bare", remote)
    install("robotslint")
    commit({"robots.txt": GOOD})
    git("remote", "add", "origin", remote)
    git("push", "-q", "origin", "main")
    git("switch", "-qc", "closed")
    write({"robots.txt": "User-agent: *\nDisallow: /\n"})
    git("commit", "-qanm", "Close the site")
    git("switch", "-q", "main")
    assert run("install", "-t", "pre-push", command=PRE_COMMIT).returncode == 0
    result = run("push", "origin", "closed", command=["git"])
    assert (result.returncode, "site-blocked" in result.stdout) == (1, True), result.stdout


def test_the_build_hook(install):
    command = f'"{sys.executable}" build.py'
    config = f"[targets.production]\ncommand = '{command}'\nsources = ['build.py']"
    commit({"robotslint.toml": config, "build.py": f"print({GOOD!r})"})
    install("robotslint-build")
    passed, output = try_commit({"README.md": "Hello"})
    assert (passed, "did not change" in output) == (True, True), output
    passed, output = try_commit({"build.py": f"print({BAD!r})"})
    assert (passed, "path-start" in output) == (False, True), output
