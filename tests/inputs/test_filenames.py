"""The one definition of the names, and the hooks' copy of it."""

import re

import pytest
import yaml
from support import ROOT

from robotslint._inputs import filenames
from robotslint._inputs.filenames import CODE_PATH, EXPECT_NAME, ROBOTS_NAME

HOOKS = {
    hook["id"]: hook
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
}
# Each with its expect file.
TEXT = {
    "robots.txt": "robots.expect",
    "Robots.TXT": "Robots.expect",
    "robots.txt.j2": "robots.expect",
    "robots.text.erb": "robots.expect",
    "robots.njk": "robots.expect",
    "robots-staging.txt": "robots-staging.expect",
    "robots.txt.prod": "robots.prod.expect",
    "robots.txt-staging": "robots-staging.expect",
    "robots.txt.dist": "robots.dist.expect",
    "robots.txt.production.j2": "robots.production.expect",
    "production.robots.txt": "production.robots.expect",
    "example.com.robots.txt": "example.com.robots.expect",
    "staging_robots.txt": "staging_robots.expect",
    "_robots.txt": "_robots.expect",
}
CODE = [
    "app/robots.ts",
    "src/app/robots.js",
    "app/robots.txt/route.tsx",
    "src/pages/robots.txt.mjs",
    "src/routes/robots.txt/+server.ts",
    "app/routes/robots[.]txt.ts",
    "app/routes/robots[.]txt/route.ts",
    "app/routes/[robots.txt].jsx",
    "app/routes/($locale).[robots.txt].tsx",
]
OTHERS = [
    "robots.txt.bak",
    "robots.txt.orig",
    "robots.txt.gz",
    "robots.txt.md",
    "._robots.txt",
    "famous-robots.txt",
    "myrobots.txt",
    "robots.test.ts",
    "robots.d.ts",
    "Robots.tsx",
    "robots.json",
    "app/robots.txt/route.test.ts",
    "app/robots/route.ts",
]


def hooks_for(path):
    return {
        name for name, hook in HOOKS.items() if "files" in hook and re.search(hook["files"], path)
    }


@pytest.mark.parametrize(("name", "expect"), TEXT.items())
def test_text_and_its_expect_file(name, expect):
    assert filenames.is_robots(name)
    assert hooks_for(f"site/{name}") == {"robotslint", "robotslint-fix", "robotslint-fmt"}
    assert filenames.expect_name(f"site/{name}") == expect
    assert filenames.is_robots_expect(expect)
    assert hooks_for(expect) == {"robotslint", "robotslint-fix"}


@pytest.mark.parametrize("path", CODE)
def test_code(path):
    assert filenames.is_source_code(path)
    assert filenames.expect_name(path) == "robots.expect"
    assert hooks_for(path) == {"robotslint", "robotslint-fix"}


@pytest.mark.parametrize("path", OTHERS)
def test_other_files(path):
    assert not filenames.is_robots(path.rpartition("/")[2])
    assert not filenames.is_source_code(path)
    assert not hooks_for(path)


def test_the_hooks_repeat_the_definition():
    everything = f"(^|/)((?i:{ROBOTS_NAME}|{EXPECT_NAME})|{CODE_PATH})$"
    assert HOOKS["robotslint"]["files"] == HOOKS["robotslint-fix"]["files"] == everything
    assert HOOKS["robotslint-fmt"]["files"] == f"(?i)(^|/){ROBOTS_NAME}$"
