"""The action's one step: check, compare, and report."""

import json
import os
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from base import NoBase, find_base
from comment import keep_comment
from workflow import annotate, append, event, list_input, log, text_input

from robotslint._matching.urls import is_web_url
from robotslint._reports.markdown import code_span

# With -I, a folder called robotslint in the checkout cannot stand in for the installed one.
_ROBOTSLINT = (sys.executable, "-I", "-m", "robotslint")
_FAILED = 2
_MOST_LINES_QUOTED = 10


class Part(NamedTuple):
    """The outcome of the check or of the comparison."""

    markdown: str
    # None where it is unknown, which must not pass for 0.
    total: int | None = None
    is_news: bool = True
    exit_code: int = 0


def _robotslint(*args: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*_ROBOTSLINT, *args], capture_output=True, encoding="utf-8", errors="replace"
    )


def _quoted(output: str) -> str:
    lines = [line.removeprefix("robotslint: ") for line in output.splitlines() if line.strip()]
    return "".join(f"\n- {code_span(line[:200])}" for line in lines[-_MOST_LINES_QUOTED:])


def _options(*names: str) -> list[str]:
    return [f"--{name}={text_input(name)}" for name in names if text_input(name)]


def check(paths: list[str], base: str | None, findings: Path) -> Part:
    targets = [f"--target={name}" for name in list_input("targets")]
    what = [*_options("fail-on", "expect"), *targets, "--", *paths]
    reports = ["--format=github", f"--also=json={findings}"]
    sarif = text_input("sarif")
    if sarif:
        Path(sarif).parent.mkdir(parents=True, exist_ok=True)
    if base:
        reports.append(f"--base={base}")
    elif sarif:
        reports.append(f"--also=sarif={sarif}")
    result = _robotslint("check", *reports, *what)
    log(result.stdout + result.stderr)
    if base and sarif and result.returncode < _FAILED:
        # Code scanning takes a finding that is missing for one that was fixed.
        whole = _robotslint("check", "--format=sarif", f"--output={sarif}", *what)
        if whole.returncode >= _FAILED:
            log(whole.stderr)
            result = whole
    if result.returncode not in (0, 1) or not findings.exists():
        annotate("error", f"Not everything was checked. {result.stderr.strip()[-1000:]}")
        return Part(f"**Not everything was checked.**\n{_quoted(result.stderr)}", exit_code=_FAILED)
    levels = [each["severity"] for each in json.loads(findings.read_bytes())]
    errors, warnings, notes = map(levels.count, ("error", "warning", "note"))
    text = (
        f"| {'New findings' if base else 'Findings'} | Count |\n|---|---|\n"
        f"| Errors | {errors} |\n| Warnings | {warnings} |\n| Notes | {notes} |\n"
    )
    is_news = bool(errors or warnings or result.returncode)
    return Part(text + _quoted(result.stderr), errors, is_news, result.returncode)


def compare(paths: list[str], base: str) -> Part:
    files = [path for path in paths if not is_web_url(path)]
    if paths and not files:
        return Part("No file was compared, because only served ones were named.", is_news=False)
    diff = ["diff", f"--base={base}", "--exit-zero"]
    urls = [f"--urls={name}" for name in list_input("urls")]
    shown = _robotslint(*diff, "--format=markdown", *urls, "--", *files)
    if list_input("targets") and not paths and not shown.stdout:
        # As where only the build makes a robots.txt.
        text = "What the targets build was checked, but no file was compared."
        annotate("notice", text)
        return Part(f"{text}\n{_quoted(shown.stderr)}", is_news=False)
    log(shown.stderr)
    counted = _robotslint(*diff, "--format=json", "--", *files)
    text = shown.stdout + _quoted(shown.stderr)
    if list_input("targets"):
        text += "\n\nWhat the targets build was checked, but not compared."
    if shown.returncode:
        annotate("error", f"Not every file was compared. {shown.stderr.strip()[-1000:]}")
        return Part(f"**Not every file was compared.**\n\n{text}", exit_code=_FAILED)
    if counted.returncode:
        annotate("warning", f"Not every file was compared. {counted.stderr.strip()[-1000:]}")
        return Part(text)
    # A file has a heading if anything in it changed, be it only a sitemap or a preference.
    return Part(text, len(json.loads(counted.stdout)), is_news="\n#### " in shown.stdout)


def main() -> int:
    # Out of the environment, which a target's command inherits.
    token = os.environ.pop("INPUT_TOKEN", "")
    comment = text_input("comment").lower()
    if comment not in ("true", "false", ""):
        annotate("error", 'The input "comment" must be true or false.')
        return _FAILED
    paths, payload = list_input("paths"), event()
    pull = payload.get("pull_request")
    is_proposal = bool(pull or "merge_group" in payload)
    base = None
    compared = Part("No file was compared, because this event changes none.")
    try:
        base = find_base(payload, token)
    except NoBase as error:
        reason = f"No file was compared, and every finding counts. {error.reason}"
        annotate("warning" if is_proposal else "notice", f"{reason} {error.detail.strip()}")
        compared = Part(f"**{reason}**\n{_quoted(error.detail)}")
    # First, since a target's command may write into the checkout.
    compared = compare(paths, base) if base else compared
    with tempfile.TemporaryDirectory() as folder:
        checked = check(paths, base if is_proposal else None, Path(folder, "findings.json"))

    summary = f"## robots.txt\n\n{checked.markdown}\n\n{compared.markdown}\n"
    append("GITHUB_STEP_SUMMARY", summary)
    for name, part in (("errors", checked), ("changes", compared)):
        append("GITHUB_OUTPUT", f"{name}={'' if part.total is None else part.total}\n")
    if pull and comment == "true":
        # Jobs that check different sites must not overwrite each other.
        subject = sha256(repr([paths, list_input("targets")]).encode()).hexdigest()[:12]
        marker = f"<!-- robotslint {subject} -->"
        keep_comment(pull["number"], marker, summary, token, checked.is_news or compared.is_news)
    return max(checked.exit_code, compared.exit_code)


if __name__ == "__main__":
    sys.exit(main())
