"""The language server, through a real client over stdio."""

import asyncio
import json
import re
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from server.lsp_client import with_server
from support import commit, git, run, write

ALL = "User-agent: *\n"
GOOD = ALL + "Disallow: /admin/\n"
NEXT = """export default function robots() {
  return { rules: { userAgent: "*", disallow: ["admin/"] } };
}
"""


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@with_server
async def test_positions_and_fixes(editor, encoding):
    text = "\ufeffUser-agent: a, b\r\n# \u2028\f\r\nDisallow: /😀नमस्ते&amp;x\r\n"
    text += "Disallow: /é\r\nDisallow: /é\r\n"
    file = editor.open("robots.txt", text)
    assert await editor.codes(file) == [
        ("agent-list", 0),
        ("html-entity", 2),
        ("duplicate-rule", 4),
    ]
    found = editor.published[file.uri]
    assert [editor.text_in(file, each.range) for each in found] == ["a, b", "&amp;", "/é"]
    assert found[2].related_information[0].location.range.start.line == 3

    write({"copy/robots.txt": text})
    run("check", "--fix", "copy/robots.txt")
    fixed = Path("copy/robots.txt").read_bytes().decode()
    actions = await editor.actions(file, 4)
    assert actions["Remove the duplicate"] == actions["Apply all safe fixes"] == fixed != text
    ((title, unsafe), (_, ignored)) = (await editor.actions(file, 2, ["quickfix"])).items()
    assert re.fullmatch(r'Write "&". This blocks /.* for a\. .*', title)
    assert unsafe == text.replace("&amp;", "&")
    editor.change(file, ignored)
    assert [code for code, _ in await editor.codes(file)] == ["agent-list", "duplicate-rule"]


@with_server
async def test_an_untitled_buffer_is_linted_unasked_formatted_and_cleared(editor):
    file = editor.open("untitled:Untitled-1", "user-agent:*\ndisallow: admin")
    while file.uri not in editor.published:
        await asyncio.sleep(0.02)
    assert await editor.codes(file) == [("path-start", 1)]
    assert await editor.format(file) == ALL + "Disallow: admin\n"
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(file))
    assert await editor.codes(file) == []


@with_server
async def test_each_file_follows_the_others_unsaved_edits(editor):
    write({"public/robots.txt": GOOD, "robots.expect": "/admin/ blocked\n"})
    expect = editor.open("robots.expect", "/admin/ allowed\n/a maybe\n")
    assert await editor.codes(expect) == [(None, 1), ("expectation-failed", 0)]
    robots = editor.open("public/robots.txt", GOOD)
    assert await editor.codes(robots) == [("expectation-failed", 1)]
    assert editor.published[robots.uri][0].related_information[0].location.uri == expect.uri
    editor.change(expect, "/admin/ blocked\n")
    assert await editor.codes(robots) == await editor.codes(expect) == []
    editor.change(robots, ALL)
    assert await editor.codes(expect) == [("expectation-failed", 0)]
    assert editor.shown == []


@with_server
async def test_configuration_is_read_again_and_a_broken_one_shown_once(editor):
    file = editor.open("robots.txt", ALL + "Disallow: admin")
    assert await editor.codes(file) == [("path-start", 1)]
    write({"robotslint.toml": 'ignore = ["path-start"]'})
    editor.save(file)
    assert await editor.codes(file) == []
    write({"robotslint.toml": "ignor = []"})
    for _ in range(3):
        editor.save(file)
        assert await editor.codes(file) == [("path-start", 1)]
    (message,) = editor.shown
    assert '"ignor" is not a setting' in message


@with_server
async def test_hover_definition_completion_and_outline(editor):
    text = GOOD + "\nUser-agent: Googlebot\nDisallow: /*.pdf$\nUser-agent: GP\nDisa"
    robots = editor.open("robots.txt", text)
    expect = editor.open("robots.expect", "/admin/* blocked Bingbot\n/a blo\n/a blocked @ai")
    assert "run by Google, and is in the category `@search`" in await editor.hover(robots, 3)
    assert re.search(r"(?s)`Googlebot-Image`.*blocks.*`/page.pdf`", await editor.hover(robots, 4))
    assert await editor.hover(robots, 2) is None
    assert "blocked for `Bingbot`, by line 2" in await editor.hover(expect, 0)
    params = types.DefinitionParams(expect, types.Position(0, 3))
    (target,) = await editor.client.text_document_definition_async(params)
    assert (target.uri, editor.text_in(robots, target.range)) == (robots.uri, "Disallow: /admin/")

    assert (await editor.complete(robots, 6, 4))["Disallow"] == text + "llow: "
    assert (await editor.complete(robots, 5, 14))["GPTBot"] == text.replace("GP", "GPTBot")
    assert list(await editor.complete(expect, 1, 6)) == ["allowed", "blocked"]
    assert (await editor.complete(expect, 2, 14))["@ai-training"].endswith("blocked @ai-training")
    outline = [(group.name, group.range.end.line) for group in await editor.outline(robots)]
    assert outline == [("*", 1), ("Googlebot", 4), ("GP", 5)]


@with_server
async def test_a_burst_of_edits_is_linted_for_the_last_text(editor):
    text = ALL + "".join(f"Disallow: /section/{n:05}/page\n" for n in range(17_000))
    file = editor.open("robots.txt", text)
    for length in range(1, 31):
        editor.change(file, text + "x" * length)
    while not any(f'"{"x" * 30}"' in d.message for d in editor.published.get(file.uri, [])):
        await asyncio.sleep(0.05)
    assert 1 <= len(editor.logged) <= 3


@with_server
async def test_code_gets_findings_and_nothing_else(editor):
    write({"package.json": '{"dependencies": {"next": "16"}}'})
    file = editor.open("app/robots.ts", NEXT, "typescript")
    assert await editor.codes(file) == [("path-start", 1)]
    assert "admin/" in editor.text_in(file, editor.published[file.uri][0].range)
    assert await editor.format(file) == NEXT
    assert await editor.complete(file, 0, 3) == {}
    assert (await editor.hover(file, 1), list(await editor.outline(file))) == (None, [])
    ignored = (await editor.actions(file, 1))["Ignore path-start here"]
    assert ignored == NEXT.replace("} };", "} }; // robotslint: ignore[path-start]")
    editor.change(file, ignored)
    assert await editor.codes(file) == []
    editor.change(file, NEXT.replace("admin/", "/admin/"))
    assert await editor.codes(file) == []
    assert editor.shown == []


@with_server
async def test_a_file_of_any_name_that_a_client_sends_is_checked(editor):
    file = editor.open("crawl-rules", "user-agent: *\n", "conf")
    assert await editor.format(file) == "User-agent: *\n"


@with_server
async def test_other_files_get_nothing_at_all(editor):
    helpers = "export const isBot = (name: string) => /bot/.test(name);\n"
    for file in (
        editor.open("app/page.tsx", NEXT, "typescriptreact"),
        editor.open("lib/robots.ts", helpers, "typescript"),
        editor.open("lib/other.ts", helpers, ""),
        editor.open("untitled:Untitled-1", helpers, "typescript"),
        editor.open("docs/robots.txt.md", "# About\nSome words.\n", "markdown"),
        editor.open("robotslint.toml", "ignore = []\n", "plaintext"),
    ):
        assert await editor.format(file) == editor.texts[file.uri]
        assert await editor.complete(file, 0, 0) == {}
    assert (editor.published, editor.shown) == ({}, [])


@with_server
async def test_no_program_that_a_repository_names_is_run(editor, repo):
    command = f"\"{Path(sys.executable).as_posix()}\" -c \"open('ran', 'w')\""
    config = f"[targets.site]\ncommand = {json.dumps(command)}\nexpect = 'robots.expect'\n"
    commit({"robotslint.toml": config, "site/robots.txt": GOOD, "robots.expect": "/ blocked\n"})
    git("config", "core.fsmonitor", command)
    expect = editor.open("robots.expect", "/ blocked\n")
    assert await editor.codes(expect) == [("expectation-failed", 0)]
    robots = editor.open("site/robots.txt", ALL)
    assert "1 newly allowed" in await editor.execute("robotslint.diff", robots.uri, None)
    assert not Path("ran").exists()
    git("status")
    assert Path("ran").exists()


@with_server
async def test_a_file_is_known_however_the_client_spells_its_uri(editor):
    def as_vscode_spells(name):
        path = Path(name).absolute().as_posix().lstrip("/")
        return "file:///" + quote(re.sub("^[A-Z]:", lambda drive: drive[0].lower(), path))

    folder = "my site (खाजगी) #1"
    write({f"{folder}/robots.txt": GOOD, f"{folder}/robots.expect": ""})
    expect = editor.open(as_vscode_spells(f"{folder}/robots.expect"), "/admin/ allowed\n")
    assert await editor.codes(expect) == [("expectation-failed", 0)]
    other = editor.published[expect.uri][0].related_information[0].location.uri
    assert Path(to_fs_path(other)).samefile(f"{folder}/robots.txt")
    robots = editor.open(Path(folder, "robots.txt").absolute().as_uri().replace("%28", "("), GOOD)
    assert await editor.codes(robots) == [("expectation-failed", 1)]
    assert editor.published[robots.uri][0].related_information[0].location.uri == expect.uri
    assert editor.published[expect.uri][0].related_information[0].location.uri == robots.uri


@with_server
async def test_preferences_in_hover_and_completion(editor):
    text = ALL + "Content-Signal: search=yes, ai-train=no\nAllow: /\n\nUser-agent: GPTBot\n"
    text += "Content-Usage: /[a](b) train-ai=n\nAllow: /\n\nUser-agent: CCBot\nAllow: /\n"
    file = editor.open("robots.txt", text + "Content-Usage: search=y,tr\n")
    star, line, own = [await editor.hover(file, number) for number in (0, 1, 4)]
    for shown in (star, line):
        assert "`Content-Signal: ai-train=no`: The site asks that its content not be" in shown
    assert "`Content-Usage: /[a](b) train-ai=n`" in own
    assert (own.count("[a](b)"), "Content-Signal" in own) == (1, False)
    assert all("ask, and do not block" in shown for shown in (star, line, own))
    assert "ai-train" not in (await editor.hover(file, 8)).replace("@ai-training", "")

    assert {"Content-Signal", "Content-Usage", "License"} <= set(await editor.complete(file, 3, 0))
    assert {"ai-input=no", "use=reference"} <= set(await editor.complete(file, 1, 16))
    usage = await editor.complete(file, 10, 26)
    assert usage["train-ai=n"].endswith("search=y,train-ai=n\n")
    assert "ai-train=no" not in usage
    assert "@all" in await editor.complete(editor.open("robots.expect", "/* blocked @"), 0, 12)


@with_server
async def test_a_url_is_tested_on_the_unsaved_text(editor):
    write({"robots.txt": ALL})
    file = editor.open("robots.txt", GOOD + "User-agent: Acme\nAllow: /\n")
    answer = await editor.execute("robotslint.test", file.uri, " /admin/a ", "Bingbot, Acme")
    assert re.search(r"blocked +/admin/a +Bingbot +by line 2", answer)
    assert re.search(r"allowed +/admin/a +Acme +by line 4", answer)
    assert "Acme" in await editor.execute("robotslint.test", file.uri, "/", "@all")
    assert "@ai-training" in await editor.execute("robotslint.test", file.uri, "/", "@ai-trainig")
    other = editor.open("notes.md", "", "markdown")
    assert "not a robots.txt" in await editor.execute("robotslint.test", other.uri, "/", "*")


@with_server
async def test_an_edit_is_compared_with_the_commit_or_the_saved_file(editor):
    write({"robots.txt": GOOD + "Disallow: /saved/\n"})
    file = editor.open("robots.txt", GOOD + "Disallow: /saved/\nDisallow: /typed/\n")
    since_saved = await editor.execute("robotslint.diff", file.uri, None)
    assert "the saved file" in since_saved
    assert ("/typed/" in since_saved, "/saved/" in since_saved) == (True, False)
    since_commit = await editor.execute("robotslint.diff", file.uri, GOOD)
    assert all(part in since_commit for part in ("the last commit", "/typed/", "/saved/"))
    new = editor.open("untitled:Untitled-1", GOOD)
    assert "/admin/" in await editor.execute("robotslint.diff", new.uri, None)

    code = editor.open("app/robots.ts", NEXT.replace("admin/", "/typed/"), "typescript")
    answer = await editor.execute("robotslint.diff", code.uri, NEXT.replace("admin/", "/old/"))
    assert all(part in answer for part in ("/typed/", "/old/", "1 newly blocked, 1 newly allowed"))


@with_server
async def test_an_expect_file_of_a_target_says_that_it_is_not_checked_here(editor):
    write({"robotslint.toml": '[targets.live]\ncommand = "exit 1"\nexpect = "live.expect"\n'})
    file = editor.open("live.expect", "/ allowed\n")
    assert await editor.codes(file) == [(None, 0)]
    (notice,) = editor.published[file.uri]
    assert notice.severity == types.DiagnosticSeverity.Information
    assert "check --target live" in notice.message


@with_server
async def test_the_language_follows_the_file_in_hand(editor):
    write({"mr/robotslint.toml": 'language = "mr"\n'})
    for name, is_english in (("mr/robots.txt", False), ("en/robots.txt", True)):
        write({name: ALL + "Disallow: admin/\n"})
        file = editor.open(name, ALL + "Disallow: admin/\n")
        assert (await editor.hover(file, 0)).isascii() == is_english
        (found,) = json.loads(run("check", "--format=json", name).stdout)
        assert editor.published[file.uri][0].message.startswith(found["message"])


@with_server
async def test_what_a_check_left_out_is_a_note_and_no_pop_up(editor):
    write({"robots.expect": "/admin/ blocked @all\n"})
    file = editor.open("robots.txt", GOOD)
    assert (await editor.codes(file), editor.shown) == ([(None, 0)], [])
    assert "@all leaves out" in editor.published[file.uri][0].message
