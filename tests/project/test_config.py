import pytest
from support import write

TEXT = "User-agent: *\nDisallow: admin/\nDisallow: /a/\nDisallow: /a/\n"
START = ("site/robots.txt", 2, "path-start", "error")
TWICE = ("site/robots.txt", 4, "duplicate-rule", "warning")


@pytest.mark.parametrize(
    ("config", "args", "expected"),
    [
        ("", [], [START, TWICE]),
        ('\ufeffselect = ["path-start"]\r\n', [], [START]),
        ('select = ["path-start"]', ["--select", "duplicate-rule"], [TWICE]),
        ('ignore = ["path-start"]', [], [TWICE]),
        ('ignore = ["path-start"]', ["--select", "path-start"], [START]),
        ('ignore = ["path-start"]', ["--ignore", "duplicate-rule,dead-rule"], []),
        ('[severity]\npath-start = "note"', [], [(*START[:3], "note"), TWICE]),
        ('[per-file-ignores]\n"site/*" = ["path-start"]\n"b/*" = ["duplicate-rule"]', [], [TWICE]),
        *[
            (f'exclude = ["{glob}"]', [], [])
            for glob in ("site", "site/", "./site/*", "**/site/*", "*.txt")
        ],
        ('exclude = ["sit", "other/site"]', [], [START, TWICE]),
    ],
)
def test_settings_and_flags(config, args, expected, check):
    write({"site/robots.txt": TEXT, "robotslint.toml": config})
    assert check(*args) == expected


def test_the_nearest_configuration_counts(check):
    write({"site/robots.txt": TEXT, "robotslint.toml": 'ignore = ["path-start"]'})
    write({"site/pyproject.toml": "[tool.other]\nnot even toml"})
    assert check() == [TWICE]
    write({"site/pyproject.toml": '[tool.robotslint]\nignore = ["duplicate-rule"]'})
    assert check() == [START]
    assert check("--config", "robotslint.toml") == [TWICE]


def test_fail_on_and_agents(cli):
    write(
        {"robots.txt": "User-agent: GPTBot\nDisallow: /\nDisallow: /", "robots.expect": "/ blocked"}
    )
    write({"robotslint.toml": 'fail-on = "warning"\nagents = ["GPTBot"]'})
    assert (cli().code, cli("--fail-on", "error").code) == (1, 0)


def test_a_named_file_that_is_excluded_is_said_to_be(cli):
    write({"site/robots.txt": TEXT, "robotslint.toml": 'exclude = ["site"]'})
    result = cli("site/robots.txt")
    assert (result.code, "robots.txt was skipped" in result.out) == (0, True)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('fail_on = "note"', 'Did you mean "fail-on"'),
        ('ignore = ["path-strat"]', 'Did you mean "path-start"'),
        ('ignore = "path-start"', "list of strings"),
        ('[severity]\npath-start = "warn"', 'Did you mean "warning"'),
        ("max-size = true", "number"),
        ("agents = []", "must name a crawler"),
        ("ignore = [", "Invalid"),
        ("a = 1".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_broken_configuration_names_the_cause_once(config, cause, cli):
    write({"a/robots.txt": TEXT, "b/robots.txt": TEXT, "robotslint.toml": config})
    result = cli()
    assert (result.code, result.err.count("robotslint.toml "), cause in result.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Disallow: a # robotslint: ignore[path-start]", []),
        ("#Robotslint:ignore[site-blocked , PATH-START] why\nDisallow: a", ["unused-ignore"]),
        ("# robotslint: ignore[path-start]\n# why\nDisallow: a\nDisallow: b", ["path-start"]),
        ("Disallow: a # robotslint: ignore[path-start]\nDisallow: b", ["path-start"]),
        ("Disallow: a\nDisallow: b\n# robotslint: ignore-file[path-start]", []),
        ("Disallow: a # robotslint: ignore", ["path-start", "unused-ignore"]),
        ("Disallow: a # robotslint: ignore[path-strat]", ["path-start", "unused-ignore"]),
        ("Disallow: http://a.example/b # robotslint: ignore[path-is-url]", []),
        ("Disallow: /a/ # robotslint: ignore[site-page-blocked]", []),
        ("{# robotslint: ignore[path-start] #}\nDisallow: a", []),
    ],
)
def test_ignore_comments(lines, expected, check):
    write({"robots.txt": f"User-agent: *\n{lines}\n"})
    assert [rule for _, _, rule, _ in check()] == expected


def test_turning_a_rule_off_brings_no_lesser_finding_but_cannot_hide_a_blocked_site(check):
    write(
        {"robots.txt": "User-agent: *\nCrawl-delay: 1\nUser-agent: a\nDisallow: /\nAllow: http://a"}
    )
    found = check("--ignore", "path-is-url,joined-groups")
    assert [rule for _, _, rule, _ in found] == ["site-blocked"]
