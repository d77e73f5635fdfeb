"""The language server, through a real client over stdio."""

import asyncio
import functools
import re
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from support import COMMAND, run, write

ALL = "User-agent: *\n"
GOOD = ALL + "Disallow: /admin/\n"


class Editor:
    def __init__(self, encoding):
        self.encoding = encoding
        self.client = LanguageClient("tests", "1")
        self.texts, self.published, self.shown, self.logged = {}, {}, [], []

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.published[params.uri] = list(params.diagnostics)

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def shown(params):
            self.shown.append(params.message)

        @self.client.feature(types.WINDOW_LOG_MESSAGE)
        def logged(params):
            self.logged.append(params.message)

    async def start(self):
        await self.client.start_io(*COMMAND, "server")
        general = types.GeneralClientCapabilities(position_encodings=[self.encoding])
        params = types.InitializeParams(types.ClientCapabilities(general=general))
        assert (
            await self.client.initialize_async(params)
        ).capabilities.position_encoding == self.encoding
        self.client.initialized(types.InitializedParams())

    def open(self, name, text):
        uri = name if name.startswith("untitled:") else Path(name).absolute().as_uri()
        self.texts[uri] = text
        item = types.TextDocumentItem(uri, "robots", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return types.TextDocumentIdentifier(uri)

    def change(self, file, text):
        self.texts[file.uri] = text
        version = types.VersionedTextDocumentIdentifier(2, file.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(version, [change]))

    def save(self, file):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(file))

    async def outline(self, file):
        return await self.client.text_document_document_symbol_async(
            types.DocumentSymbolParams(file)
        )

    async def codes(self, file):
        # The server publishes what is due before it answers a request.
        await self.outline(file)
        return [(d.code, d.range.start.line) for d in self.published[file.uri]]

    async def actions(self, file, line, only=None):
        at = types.Range(types.Position(line, 0), types.Position(line, 0))
        params = types.CodeActionParams(file, at, types.CodeActionContext([], only))
        found = await self.client.text_document_code_action_async(params)
        return {action.title: self.applied(file, action.edit.changes[file.uri]) for action in found}

    async def hover(self, file, line):
        found = await self.client.text_document_hover_async(
            types.HoverParams(file, types.Position(line, 1))
        )
        return found and found.contents.value

    async def complete(self, file, line, character):
        params = types.CompletionParams(file, types.Position(line, character))
        found = await self.client.text_document_completion_async(params)
        return {item.label: self.applied(file, [item.text_edit]) for item in found}

    def offset(self, file, position):
        text = self.texts[file.uri]
        start = [0, *(end.end() for end in re.finditer("\r\n?|\n", text))][position.line]
        codec, size = ("utf-8", 1) if self.encoding == "utf-8" else ("utf-16-le", 2)
        return start + len(text[start:].encode(codec)[: position.character * size].decode(codec))

    def text_in(self, file, span):
        return self.texts[file.uri][self.offset(file, span.start) : self.offset(file, span.end)]

    def applied(self, file, edits):
        text = self.texts[file.uri]
        for edit in sorted(edits, key=lambda edit: edit.range.start)[::-1]:
            start, end = self.offset(file, edit.range.start), self.offset(file, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text


@pytest.fixture
def encoding():
    return "utf-16"


@pytest.fixture
def editor(encoding):
    return Editor(encoding)


def with_server(test):
    @functools.wraps(test)
    def run_test(editor, **others):
        async def session():
            await editor.start()
            try:
                await asyncio.wait_for(test(editor, **others), 120)
            finally:
                await editor.client.shutdown_async(None)
                editor.client.exit(None)
                await editor.client.stop()

        asyncio.run(session())

    return run_test


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@with_server
async def test_positions_and_fixes(editor):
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

    fixed = run("check", "--fix", "-", stdin=text).stdout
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
    params = types.DocumentFormattingParams(file, types.FormattingOptions(2, True))
    edits = await editor.client.text_document_formatting_async(params)
    assert editor.applied(file, edits) == ALL + "Disallow: admin\n"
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
