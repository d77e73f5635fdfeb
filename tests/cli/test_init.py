import os
import random
import select
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, findings, google_allows, write

import robotslint


def test_the_default(cli):
    result = cli("init")
    assert result.out == "User-agent: *\nDisallow: /admin\n"
    assert "id: robotslint" in result.err


def test_paths_belong_to_the_agent_before_them(cli):
    args = "--disallow /a/ --agent one --agent two --disallow /b/ --allow /b/c"
    args += " --agent * --disallow /d/"
    assert cli("init", *args.split(), "--sitemap", "https://example.com/s.xml").out == (
        "User-agent: *\nDisallow: /a/\nDisallow: /d/\n\nUser-agent: one\nDisallow:\n\n"
        "User-agent: two\nDisallow: /b/\nAllow: /b/c\n\nSitemap: https://example.com/s.xml\n"
    )


@pytest.mark.parametrize(
    ("option", "value", "line"),
    [
        ("--disallow", "admin", "Disallow: admin"),
        ("--sitemap", "/s.xml", "Sitemap: /s.xml"),
        ("--agent", "a b", "User-agent: a b"),
    ],
)
def test_an_error_is_refused_with_checks_message(option, value, line, cli):
    (diagnostic,) = robotslint.lint(f"User-agent: *\nAllow: /\n{line}")
    result = cli("init", option, value)
    assert (result.code, result.out, diagnostic.message in result.err) == (2, "", True)


@pytest.mark.parametrize("option", ["--agent", "--allow", "--disallow", "--sitemap", "--block"])
@pytest.mark.parametrize(
    "ending", ["\nDisallow: /", "\rDisallow: /", " # robotslint: ignore-file[a]"]
)
def test_a_value_cannot_smuggle_in_a_line_or_a_comment(option, ending, cli):
    start = {"--agent": "a", "--block": "a", "--sitemap": "https://example.com/s"}.get(
        option, "/a/"
    )
    result = cli("init", option, start + ending)
    assert (result.code, result.out) == (2, "")


def test_files_are_not_overwritten_without_force(cli, check):
    args = ["init", "--disallow", "/", "--block", "@ai-training"]
    args += ["--output", "robots.txt", "--expect", "robots.expect"]
    write({"robots.expect": "mine"})
    assert (cli(*args).code, os.listdir()) == (2, ["robots.expect"])
    assert cli(*args, "--force").code == 0
    assert "/*  blocked  @ai-training" in Path("robots.expect").read_text()
    assert check() == []
    os.remove("robots.expect")
    assert cli().code == 0


def test_whatever_is_accepted_has_no_error_and_the_verdicts_asked_for(cli):
    rng = random.Random(5)
    paths = ["/", "/a", "/a/", "/a/b", "/*b$", "/é", "*b", "", "/a$b", "a", "/a b", "/a#b"]
    accepted = 0
    for _ in range(400):
        args, asked, agent = [], {}, "*"
        for _ in range(rng.randint(1, 5)):
            if rng.random() < 0.3:
                agent = rng.choice(["*", "one", "two", "Googlebot"])
                args += ["--agent", agent]
                asked.setdefault(agent, [])
            else:
                key, path = (
                    rng.choice(["Allow", "Disallow"]),
                    rng.choice(paths[: rng.choice([8, 12])]),
                )
                args += [f"--{key.lower()}", path]
                asked.setdefault(agent, []).append(f"{key}: {path}")
        if rng.random() < 0.3:
            args += ["--block", "GPTBot"]
            asked["GPTBot"] = ["Disallow: /"]
        result = cli(
            "init", *args, "--output", "robots.txt", "--expect", "robots.expect", "--force"
        )
        if result.code:
            continue
        accepted += 1
        assert cli("check").code == 0, args
        written = Path("robots.txt").read_bytes()
        assert [d for d in robotslint.lint(written) if d.severity == "error"] == [], args
        for agent in ["one", "two", "Googlebot", "GPTBot", "other"]:
            alone = "\n".join(["User-agent: *", *asked.get(agent, asked.get("*", []))])
            for url in ["/", "/a", "/a/b", "/ab", "/a/bc", "/%C3%A9"]:
                assert google_allows(written, agent, url) == google_allows(alone, agent, url), args
    assert 200 < accepted < 400


def interview(dialogue):
    """Answer each question on a real pseudo-terminal once it has been asked."""
    if os.name == "nt":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    ours, theirs = os.openpty()
    process = subprocess.Popen([*COMMAND, "init"], stdin=theirs, stdout=theirs, stderr=theirs)
    screen = seen = ""
    for question, answer in dialogue:
        while question not in screen[len(seen) :]:
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 4096).decode()
        seen = screen[: screen.index(question, len(seen)) + len(question)]
        os.write(ours, answer.encode())
    code = process.wait(60)
    os.close(ours)
    os.close(theirs)
    return code, screen


def test_the_questions(cli):
    code, screen = interview(
        [
            ("Which paths", "cart\n"),
            ("Which paths", "/cart/ /admin/\n"),
            ("sitemap", "https://example.com/s.xml\n"),
            ("AI training", "y\n"),
            ("Write robots.txt", "\n"),
            ("robots.expect", "\n"),
            ("id: robotslint", ""),
        ]
    )
    assert code == 0
    assert "path-start" in screen
    text = Path("robots.txt").read_text()
    assert text.replace("\n", "\r\n") in screen
    assert text.startswith("User-agent: *\nDisallow: /cart/\nDisallow: /admin/\n")
    assert "User-agent: GPTBot" in text
    assert cli("robots.expect").code == 0


def test_the_questions_overwrite_nothing_by_default():
    write({"robots.txt": "mine"})
    questions = ["Which paths", "sitemap", "AI training", "Overwrite"]
    assert interview([*((question, "\n") for question in questions), ("Nothing was", "")])[0] == 0
    assert interview([("Which paths", "\x04"), ("nothing was written", "")])[0] == 2
    assert Path("robots.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("presets", "googlebot", "gptbot"),
    [
        (["allow-all"], [True, True, True], True),
        (["staging"], [False, False, False], False),
        (["WordPress"], [True, False, True], True),
        (["no-ai-training"], [True, True, True], False),
        (["no-ai-training", "wordpress"], [True, False, True], False),
    ],
)
def test_presets_do_what_they_say_and_draw_no_finding(presets, googlebot, gptbot, cli, check):
    options = [word for preset in presets for word in ("--preset", preset)]
    assert cli("init", *options, "--output", "robots.txt", "--expect", "robots.expect").code == 0
    text = Path("robots.txt").read_text()
    paths = ["/admin", "/wp-admin/edit.php", "/wp-admin/admin-ajax.php"]
    assert [google_allows(text, "Googlebot", path) for path in paths] == googlebot
    assert google_allows(text, "GPTBot", "/") is gptbot
    assert check() == findings(text) == []


def test_other_options_add_to_a_preset(cli):
    result = cli("init", "--preset", "allow-all", "--disallow", "/cart/")
    assert result.out == "User-agent: *\nDisallow: /cart/\n"


def test_a_group_for_all_names_the_crawlers_that_ignore_the_star(cli):
    text = cli("init", "--agent", "@all", "--disallow", "/").out
    assert not robotslint.parse(text).verdict("/", "AdsBot-Google").allowed
    assert findings(text) == []


def test_force_writes_both_files_or_neither(cli):
    write({"robots.txt": "# old\n", "robots.expect/in-the-way": ""})
    result = cli("init", "--force", "--output", "robots.txt", "--expect", "robots.expect")
    assert (result.code, Path("robots.txt").read_text()) == (2, "# old\n")
    assert "Wrote" not in result.err
