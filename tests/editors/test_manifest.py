"""The extension's manifest agrees with the program."""

import json
import re
from fnmatch import fnmatchcase

import pytest
from support import ROOT

from robotslint._core.version import VERSION
from robotslint._inputs import filenames
from robotslint._syntax.directives import PURPOSES

EXTENSION = ROOT / "editors" / "vscode"


def read(name):
    return json.loads((EXTENSION / name).read_text("utf-8"))


def expanded(glob):
    braces = re.search(r"\{(.*?)\}", glob)
    if not braces:
        return [glob]
    globs = [glob.replace(braces[0], choice, 1) for choice in braces[1].split(",")]
    return [each for shorter in globs for each in expanded(shorter)]


def matches(globs, path):
    return any(fnmatchcase(path, each) for glob in globs for each in expanded(glob))


def language_of(path):
    for language in read("package.json")["contributes"]["languages"]:
        globs = [*language.get("filenames", []), *language.get("filenamePatterns", [])]
        if matches(globs, path.rpartition("/")[2]):
            return language["id"]
    return "other" if matches(read("src/other-languages.json"), f"site/{path}") else None


def test_the_version_is_the_programs():
    assert read("package.json")["version"] == VERSION


def test_every_name_that_the_program_checks_reaches_the_server():
    copies, templates = filenames._COPY.split("|"), filenames._TEMPLATE.split("|")
    stems = ["robots", "_robots", "robots-eu", "production.robots", "staging-robots"]
    plain = [f"{stem}.txt{end}" for stem in stems for end in ("", *(f".{c}" for c in copies))]
    templated = [f"robots{middle}.{end}" for middle in ("", ".txt") for end in templates]
    assert all(map(filenames.is_robots, plain + templated))
    assert set(map(language_of, plain)) == {"robots"}
    assert set(map(language_of, templated)) == {"other"}
    assert {language_of(f"{stem}.expect") for stem in stems} == {"robotsexpect"}


@pytest.mark.parametrize(
    "path",
    [
        *("app/robots.ts", "app/robots.txt/route.js", "src/pages/robots.txt.ts"),
        *("routes/robots.txt/+server.ts", "routes/robots[.]txt.tsx", "routes/[robots.txt].ts"),
        *("app/page.tsx", "app/robots.test.ts", "lib/useRobots.ts", "robots/route.ts"),
    ],
)
def test_code_keeps_its_language(path):
    assert language_of(path) == ("other" if filenames.is_source_code(path) else None)


def test_every_directive_is_highlighted():
    patterns = [each["match"] for each in read("syntaxes/robots.json")["patterns"]]
    assert [name for name in PURPOSES if not any(re.match(p, f"{name}: x") for p in patterns)] == []
