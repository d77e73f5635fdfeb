import json
import os

import pytest
from support import commit, git, write

OLD = "User-agent: *\nDisallow: /admin/\n"
NEW = "User-agent: *\nDisallow: /shop/\n"


@pytest.fixture
def changes(cli):
    def invoke(*args):
        result = cli("diff", "--format", "json", *args)
        found = [(c["file"], c["after"], c["example"]) for c in json.loads(result.out)]
        assert result.code == bool(found)
        return found

    return invoke


def test_two_files(cli):
    write(
        {"old": OLD + "Sitemap: https://a.example/1", "new": NEW + "Sitemap: https://a.example/2"}
    )
    blocked, _ = json.loads(cli("diff", "old", "new", "--format", "json").out)
    assert blocked == {
        "file": "new",
        "agents": ["*"],
        "before": "allowed",
        "after": "blocked",
        "example": "/shop/",
        "before_rule": None,
        "after_rule": {"line": 2, "text": "Disallow: /shop/"},
    }
    for name in ("text", "markdown"):
        result = cli("diff", "old", "new", "--format", name, "--exit-zero")
        assert result.code == 0
        assert "Sitemap added" in result.out
        assert "Sitemap removed" in result.out
    assert cli("diff", "old", "missing").code == 2


def test_an_edit_that_changes_nothing(cli):
    write({"old": OLD, "new": "# hi\n" + OLD + "Disallow: /admin/x\n"})
    result = cli("diff", "old", "new")
    assert (result.code, "No verdict changes for any crawler or URL." in result.out) == (0, True)


def test_only_the_named_crawlers(changes):
    write({"old": OLD, "new": OLD + "User-agent: GPTBot\nDisallow: /"})
    assert changes("old", "new", "--agent", "Googlebot") == []
    assert changes("old", "new", "--agent", "@ai-training") == [("new", "blocked", "/")]


def test_what_is_not_proved_gives_no_array(cli):
    old = f"User-agent: *\nDisallow: /{'*b' * 30}\nAllow: /{'*a' * 30}{'*' * 9}\n"
    write({"old": old, "new": old + f"Disallow: /{'*b' * 30}*c\n"})
    result = cli("diff", "old", "new", "--format", "json", "--exit-zero")
    assert (result.code, result.out, "could not be proved" in result.err) == (2, "", True)
    assert "No verdict changes" not in cli("diff", "old", "new").out


def test_added_deleted_and_moved_files(repo, changes, cli, monkeypatch):
    moved = OLD + "# a long comment, by which git knows the file again\n"
    commit({"a/robots.txt": OLD, "gone/robots.txt": NEW + "#", "old/robots.txt": moved})
    assert changes() == []
    git("rm", "-q", "gone/robots.txt")
    git("mv", "old", "new")
    write({"a/robots.txt": NEW, "added/robots.txt": OLD})
    assert changes() == [
        ("a/robots.txt", "blocked", "/shop/"),
        ("a/robots.txt", "allowed", "/admin/"),
        ("added/robots.txt", "blocked", "/admin/"),
        ("gone/robots.txt", "allowed", "/shop/"),
    ]
    assert "moved from old/robots.txt" in cli("diff").out
    monkeypatch.chdir("a")
    assert changes("--base", "HEAD", "../gone/robots.txt") == [
        ("../gone/robots.txt", "allowed", "/shop/")
    ]
    assert cli("diff", "--base", "HEAD", "nothing").code == 2


def test_a_move_that_is_not_staged(repo, changes):
    commit({"static/robots.txt": OLD})
    os.rename("static", "public")
    assert changes() == []


def test_promoting_a_staging_file_is_no_mere_move(repo, changes):
    commit({"robots-staging.txt": "User-agent: *\nDisallow: /"})
    git("mv", "robots-staging.txt", "robots.txt")
    assert ("robots.txt", "blocked", "/") in changes()


def test_the_old_side_is_the_merge_base(repo, changes, cli):
    commit({"robots.txt": OLD})
    git("branch", "topic")
    commit({"robots.txt": NEW})
    git("checkout", "-q", "topic")
    commit({"robots.txt": OLD + "Disallow: /new/\n"})
    assert changes("--base", "main") == [("robots.txt", "blocked", "/new/")]
    assert "the merge base of main and HEAD" in cli("diff", "--base", "main").out


def test_before_the_first_commit(repo, changes):
    write({"robots.txt": OLD})
    assert changes() == [("robots.txt", "blocked", "/admin/")]


def test_a_symbolic_link_is_followed_on_both_sides(repo, changes):
    os.symlink("rules", "robots.txt")
    commit({"rules": OLD})
    assert changes() == []
    write({"rules": ""})
    assert changes() == [("robots.txt", "allowed", "/admin/")]


def test_a_dash_never_makes_a_git_option(repo, changes, cli):
    commit({"--output=x/robots.txt": OLD, "-p/robots.txt": OLD})
    write({"-p/robots.txt": ""})
    assert changes("--base", "HEAD", "-p/robots.txt") == [("-p/robots.txt", "allowed", "/admin/")]
    assert changes("--base", "HEAD", "--output=x/robots.txt") == []
    for revision in ("--output=stolen", "--all", "-h"):
        assert "does not know the revision" in cli("diff", f"--base={revision}").err
    assert sorted(os.listdir()) == ["--output=x", "-p", ".git"]


def test_outside_a_repository(cli):
    assert "robotslint diff OLD NEW" in cli("diff").err


def test_a_rule_from_another_branch_is_not_said_to_have_changed_groups(cli):
    code = """export default () => process.env.VERCEL_ENV !== "production"
      ? { rules: { disallow: "/" } }
      : { rules: { userAgent: "GPTBot", disallow: "/" } };"""
    write({"a/app/robots.ts": code, "b/app/robots.ts": code.replace("production", "prod")})
    text = cli("diff", "a/app/robots.ts", "b/app/robots.ts").out
    assert 'Line 2, "Disallow: /", blocks the whole site' in text
