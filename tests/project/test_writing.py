"""No failure, signal or second writer loses a byte."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, posix_only, require, run, write

from robotslint._core.errors import Failure
from robotslint._project import files

GOOD = "User-agent: *\nDisallow: /admin/\n"
REPEATED = GOOD + "Disallow: /admin/\n"


def contents():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "output",
    ["robots.txt", "./dist/../robots.txt", "robots.expect", "robotslint.toml", "dist/index.html"],
)
def test_an_output_that_is_an_input_is_refused(output, cli):
    write({"robots.txt": GOOD, "robots.expect": "/ allowed", "robotslint.toml": "ignore = []"})
    write({"dist/index.html": "<p>", "dist/robots.txt": GOOD})
    before = contents()
    result = cli("robots.txt", "--site", "dist", "--format", "sarif", "--output", output)
    assert (result.code, "was not overwritten" in result.err, contents()) == (2, True, before)


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_by_any_of_its_names(link, cli):
    write({"robots.txt": REPEATED})
    link("robots.txt", "report")
    assert cli("--fix", "--output", "report").code == 2
    with open("robots.txt") as stdin:
        assert subprocess.run([*COMMAND, "-", "--output", "report"], stdin=stdin).returncode == 2
    assert Path("robots.txt").read_text() == REPEATED


def test_a_line_added_during_a_fix_is_kept(cli, monkeypatch):
    write({"robots.txt": REPEATED})
    read = files.read

    def read_then_edit(path):
        data = read(path)
        write({"robots.txt": REPEATED + "Disallow: /new/\n"})
        return data

    monkeypatch.setattr(files, "read", read_then_edit)
    result = cli("--fix")
    assert (result.code, "something else changed it" in result.err) == (2, True)
    assert contents() == {"robots.txt": (REPEATED + "Disallow: /new/\n").encode()}


def test_of_several_runs_at_once_each_is_written_or_refused():
    write({"robots.txt": GOOD})
    names = ["GPTBot", "CCBot", "ClaudeBot", "Bytespider"]
    runs = [subprocess.Popen([*COMMAND, "block", "robots.txt", name]) for name in names]
    codes = [each.wait() for each in runs]
    text = Path("robots.txt").read_text()
    assert codes == [0 if name in text else 2 for name in names]
    assert (0 in codes, os.listdir()) == (True, ["robots.txt"])


def test_several_files_are_written_together_or_not_at_all(monkeypatch):
    write({"a": "old"})
    with pytest.raises(Failure, match="Nothing was changed"):
        files.write_all({Path("a"): b"new", Path("missing/b"): b"new"})
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda a, b: replace(a, b / "x" if b.name == "c" else b))
    with pytest.raises(Failure, match="Nothing was changed"):
        files.write_all(dict.fromkeys(map(Path, "abc"), b"new"))
    assert contents() == {"a": b"old"}


def limit_file_size():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


@posix_only
@pytest.mark.parametrize("before", [{}, {"report": "old"}])
def test_a_failed_output_leaves_no_half_report(before):
    write({"robots.txt": GOOD, **before})
    expected = contents()
    result = run("--format", "sarif", "--output", "report", preexec_fn=limit_file_size)
    assert (result.returncode, contents()) == (2, expected)


@posix_only
def test_an_output_may_be_a_stream():
    write({"robots.txt": GOOD})
    with open("log", "w") as log:
        subprocess.run([*COMMAND, "--format", "json", "--output", "/dev/stdout"], stdout=log)
    assert Path("log").read_text().endswith("no findings.\n[]\n")


STOPPED = """
import os, signal, sys
from robotslint._cli import main
signal.signal(signal.{0}, signal.{1})
os.fsync = lambda _: os.kill(os.getpid(), signal.{0})
sys.exit(main(["--fix"]))
"""


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_leaves_no_temporary_file(name, code):
    write({"robots.txt": REPEATED})
    assert run(command=[sys.executable, "-c", STOPPED.format(name, "SIG_DFL")]).returncode == code
    assert contents() == {"robots.txt": REPEATED.encode()}


@posix_only
def test_a_signal_that_nohup_ignores_stays_ignored():
    write({"robots.txt": REPEATED})
    result = run(command=[sys.executable, "-c", STOPPED.format("SIGHUP", "SIG_IGN")])
    assert "Applied 1 fix" in result.stdout


@posix_only
@pytest.mark.parametrize("args", [["--fix"], ["block", "robots.txt", "GPTBot"]])
def test_a_hard_link_stays_one(args, cli):
    write({"robots.txt": REPEATED, "plain/robots.txt": REPEATED})
    os.link("robots.txt", "other")
    cli(*args)
    cli(*(arg.replace("robots", "plain/robots") for arg in args))
    assert os.path.samefile("robots.txt", "other")
    assert len(set(contents().values()) - {REPEATED.encode()}) == 1


@pytest.mark.parametrize("args", [["check", "--diff"], ["fmt", "--diff"]])
def test_a_patch_applies_whatever_the_file_holds(args):
    require(shutil.which("patch"), "patch is not installed")
    comment = "# a\u00a0b\u200b \x0c \u2028 खा\n".encode() + b"# caf\xe9\n"
    text = comment + b"user-agent: *\r\nDisallow: /a/\nDisallow: /a/"
    write({"robots.txt": text, "copy/robots.txt": text})
    patch = subprocess.run([*COMMAND, *args, "robots.txt"], capture_output=True).stdout
    subprocess.run(["patch", "--binary", "-p0"], input=patch, check=True)
    run(args[0], *["--fix"] * (args[0] == "check"), "copy")
    assert Path("robots.txt").read_bytes() == Path("copy/robots.txt").read_bytes() != text


@pytest.mark.parametrize("command", ["check", "snapshot", "report"])
@pytest.mark.parametrize(
    "args",
    [
        "robots.txt --output missing/../robots.txt",
        "- --stdin-filename robots.txt --output robots.txt",
    ],
)
def test_an_input_is_recognised_under_another_name(command, args, cli):
    write({"robots.txt": GOOD})
    result = cli(command, *args.split(), stdin=GOOD)
    assert (result.code, contents()) == (2, {"robots.txt": GOOD.encode()})


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_init_does_not_write_both_files_to_one(link, cli):
    write({"robots.txt": GOOD})
    link("robots.txt", "other")
    result = cli("init", "--force", "--output", "robots.txt", "--expect", "other")
    assert (result.code, Path("robots.txt").read_text()) == (2, GOOD)
