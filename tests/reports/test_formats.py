import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt
from support import json_data, posix_only, write

BAD = "User-agent: *\nDisallow: admin/\n"
MANY = BAD + "Disallow: /a/\nDisallow: /a/\nDisallow: *.pdf\nDisallow: [a](1){0}\n"


def test_text_shows_the_source_and_counts_the_rest(cli):
    write({"robots.txt": "User-agent: *\n" + "".join(f"Disallow:\t界{n}\n" for n in range(9))})
    lines = cli().out.splitlines()
    assert lines[1:5] == [
        " --> robots.txt:2:11",
        "  |",
        "2 | Disallow:    界0",
        "  |              ^^^",
    ]
    assert "4 more path-start findings in robots.txt are not shown." in lines
    assert lines[-1] == "Checked 1 file and 0 assertions: 9 errors."


def test_colour(cli, monkeypatch):
    write({"robots.txt": BAD})
    assert "\x1b[" in cli("--color", "always").out
    assert "\x1b[" not in cli().out
    monkeypatch.setattr("robotslint._cli.terminal.is_terminal", lambda stream: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in cli().out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in cli().out


def test_concise_reads_stdin(cli):
    result = cli("check", "-", "--stdin-filename", "a/robots.txt", "--format", "concise", stdin=BAD)
    assert re.fullmatch(r"a[/\\]robots.txt:2:11: error\[path-start\] .*\n", result.out)


def test_json_counts_characters_and_no_bom(cli):
    write({"robots.txt": "\ufeffUser-agent: 😀 b\rDisallow: /a/"})
    (finding,) = json.loads(cli("--format", "json").out)
    assert finding.pop("message")
    assert finding.pop("help")
    assert finding == {
        "file": "robots.txt",
        "line": 1,
        "column": 13,
        "end_line": 1,
        "end_column": 16,
        "rule": "agent-space",
        "severity": "error",
        "related": [],
        "fix": None,
    }


def test_output_goes_to_a_file_and_text_to_the_terminal(cli):
    write({"robots.txt": BAD})
    assert "error[path-start]" in cli("--format", "json", "--output", "out.json").out
    assert json.loads(Path("out.json").read_text())[0]["rule"] == "path-start"
    assert cli("--output", "no/such/folder").code == 2


@posix_only
def test_github_commands(cli):
    write({"a,b:c/robots.txt": "User-agent: *\nDisallow: *%20\nDisallow: a\n"})
    error, notice = cli("--format", "github").out.splitlines()
    assert error.startswith(
        "::error file=a%2Cb%3Ac/robots.txt,line=3,endLine=3,col=11,endColumn=12,title=path-start::"
        "a,b:c/robots.txt:3:11: "
    )
    assert notice.startswith("::notice ")
    assert "/*%2520" in notice


def test_gitlab_fingerprints_are_distinct_and_survive_a_move(cli):
    def report(text):
        write({"robots.txt": text})
        return json.loads(cli("--format", "gitlab").out)

    before, after = report(BAD + "Disallow: admin/"), report("\n" + BAD + "Disallow: admin/")
    assert before[0]["location"] == {"path": "robots.txt", "lines": {"begin": 2}}
    assert (before[0]["check_name"], before[0]["severity"]) == ("path-start", "major")
    prints = [item["fingerprint"] for item in before]
    assert prints == [item["fingerprint"] for item in after]
    assert len(set(prints)) == 2


def sarif_run(text):
    """The one run of a log, once it has met the schema and GitHub's own demands."""
    log = json.loads(text)
    checker = jsonschema.Draft202012Validator.FORMAT_CHECKER
    assert not checker.conforms("a b", "uri-reference")
    schema = json_data("sarif-schema-2.1.0.json")
    jsonschema.Draft202012Validator(schema, format_checker=checker).validate(log)
    assert log["$schema"]
    assert not re.search(r"security-severity|partialFingerprints|: -1\b|: null", text)
    (run,) = log["runs"]
    assert (run["columnKind"], run["newlineSequences"]) == (
        "unicodeCodePoints",
        ["\r\n", "\r", "\n"],
    )
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
        assert rule["help"]["markdown"]
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["level"] in ("error", "warning", "note")
        (location,) = result["locations"]
        region = location["physicalLocation"]["region"]
        assert set(region) == {"startLine", "startColumn", "endLine", "endColumn"}
        links = re.findall(r"(?<!\\)\]\((\d+)\)", result["message"]["text"])
        assert links == [str(other["id"]) for other in result.get("relatedLocations", [])]
        assert not re.search("[{}]", re.sub(r"\{\{|\}\}", "", result["message"]["text"]))
    return run


def uris(run):
    places = (result["locations"][0]["physicalLocation"] for result in run["results"])
    return {place["artifactLocation"]["uri"] for place in places}


def test_sarif_with_no_findings(cli):
    write({"robots.txt": ""})
    assert sarif_run(cli("--format", "sarif").out)["results"] == []


def test_sarif_with_many_findings_and_awkward_names(repo, cli, monkeypatch):
    odd = os.fsdecode(b"web/\xff/robot.txt")
    write(
        {"web/my site/नमस्ते/robots.txt": MANY, "robots.expect": "/a/ allowed\n/b blocked", odd: ""}
    )
    write({"real/target.txt": BAD})
    os.symlink("../real/target.txt", "web/robots-eu.txt")
    monkeypatch.chdir("web")
    run = sarif_run(cli("--format", "sarif").out)
    assert {unquote(uri, errors="surrogateescape") for uri in uris(run)} == {
        *("web/my site/नमस्ते/robots.txt", "robots.expect", "real/target.txt", odd)
    }
    by_rule = {result["ruleId"]: result for result in run["results"]}
    assert by_rule["duplicate-rule"]["level"] == "warning"
    (replacement,) = by_rule["duplicate-rule"]["fixes"][0]["artifactChanges"][0]["replacements"]
    assert replacement["deletedRegion"] == {
        "startLine": 4,
        "startColumn": 1,
        "endLine": 5,
        "endColumn": 1,
    }


def test_sarif_keeps_the_most_severe_past_githubs_limit(cli):
    write({"robots.txt": "User-agent: *\n" + "A: b\n" * 25_000 + "junk\n"})
    result = cli("--format", "sarif")
    results = json.loads(result.out)["runs"][0]["results"]
    assert (len(results), results[0]["ruleId"]) == (25_000, "invalid-line")
    assert "25,000 most severe" in result.err


HOSTILE = "\x1b]0;x\x07\x9b\u202e\u2028%0A`|<b>"
HOSTILE_NAME = f"::error::\n::warning::##[error]{HOSTILE}/robots.txt"
hostile_names = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")


def assert_inert(text, commands_allowed=False):
    assert all(char.isprintable() or char == "\n" for char in text), ascii(text)
    assert "##[" not in text
    for line in text.split("\n"):
        is_ours = commands_allowed and re.match("::(error|warning|notice) file=", line)
        assert is_ours or not line.lstrip().startswith("::"), line


@pytest.mark.parametrize(
    ("args", "code", "escaped"),
    [
        *[
            (["check", "--format", name], 1, r"\x1b]0;x\x07")
            for name in ("text", "concise", "github")
        ],
        (["check", "--format", "json"], 1, r"\u001b]0;x\u0007"),
        (["check", "--format", "gitlab"], 1, r"\u001b]0;x\u0007"),
        (["check", "--format", "sarif"], 1, "%1B%5D0%3Bx%07"),
        (["diff", os.devnull, "--format", "text"], 1, r"\x1b]0;x\x07"),
        (["diff", os.devnull, "--format", "json"], 1, r"\u001b]0;x\u0007"),
        (["diff", os.devnull, "--format", "markdown"], 1, r"\x1b]0;x\x07"),
        (["check", "--diff", "--unsafe-fixes"], 1, r"-user-agent: a\x1b]0;x\x07"),
        (["check", "--fix", "--unsafe-fixes"], 1, r"fixes to ::error::\n::warning::##\[error]\x1b"),
        (["fmt", "--diff"], 1, r"+User-agent: a\x1b]0;x\x07"),
        (["rule"], 2, r'\x1b]0;x\x07\u009b\u202e\u2028%0A`|<b>/robots.txt" is not a rule'),
        (["check", "--expect"], 2, r'robots.txt:1: "::error::x" is neither a path'),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
@hostile_names
def test_users_text_stays_text(args, code, escaped, cli):
    path = HOSTILE.replace("\x1b", "").replace("\x07", "")
    text = (
        f"::error::x\nuser-agent: a{HOSTILE}\ndisallow: /{path} ##[error]\nDisallow: b##[group]\n"
    )
    write({HOSTILE_NAME: text + "User-agent: c\nDisallow: /d/\n"})
    result = cli(*args, HOSTILE_NAME)
    assert (result.code, escaped in result.out + result.err) == (code, True), result
    assert_inert(result.out, commands_allowed="github" in args)
    assert_inert(result.err)


def test_a_path_in_a_snapshot_stays_text(cli):
    write({"robots.txt": "User-agent: *\nDisallow: /\u202e\u2028a\n"})
    result = cli("snapshot", "robots.txt")
    assert (result.code, "/%E2%80%AE%E2%80%A8a  blocked" in result.out) == (0, True)
    assert_inert(result.out)


@hostile_names
def test_the_name_in_a_caveat_of_crawlers_stays_text(cli):
    write({HOSTILE_NAME: "<html>"})
    result = cli("crawlers", HOSTILE_NAME)
    assert (result.code, r"##\[error]\x1b]0;x\x07" in result.out) == (0, True)
    assert_inert(result.out)


@pytest.mark.parametrize(
    ("name", "escaped"), [("text", r"##\[a]\x1b]0"), ("json", r"##\u005ba]\u001b]0")]
)
def test_a_tested_url_stays_text(name, escaped, cli):
    write({"robots.txt": "User-agent: *\nDisallow: /"})
    result = cli("test", "robots.txt", f"/\n::error::##[a]{HOSTILE}", "--format", name)
    assert (result.code, escaped in result.out) == (1, True)
    assert_inert(result.out)


@hostile_names
def test_json_keeps_a_hostile_name_whole(cli):
    write({HOSTILE_NAME: BAD})
    assert json.loads(cli("--format", "json").out)[0]["file"] == HOSTILE_NAME


@hostile_names
def test_markdown_keeps_rules_and_names_as_text(cli):
    rule = "Disallow: /``a`|<img/src=x>[b](c)@d*e*`"
    write({"<i>`.txt": f"User-agent: <u>\n{rule}\nSitemap: <script>"})
    html = (
        MarkdownIt()
        .enable("table")
        .render(cli("diff", os.devnull, "<i>`.txt", "--format", "markdown").out)
    )
    assert set(re.findall(r"<(\w+)", html)) == {"h3", "h4", "p", "ul", "li", "code"}
    assert f"<code>{rule.replace('<', '&lt;').replace('>', '&gt;')}</code>" in html
