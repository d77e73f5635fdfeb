"""A real client of the language server, over stdio."""

import asyncio
import inspect
import re
from pathlib import Path

from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.lsp.client import LanguageClient
from support import COMMAND

MODERN = {
    "hover": {"contentFormat": ["markdown", "plaintext"]},
    "codeAction": {
        "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
        "isPreferredSupport": True,
    },
    "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
}


class Editor:
    def __init__(self, encoding):
        self.encoding = encoding
        self.client = LanguageClient("tests", "1")
        self.texts, self.published, self.shown, self.logged = {}, {}, [], []

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.published[params.uri] = list(params.diagnostics)
            self.version = params.version

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params):
            for uri, edits in params.edit.changes.items():
                self.texts[uri] = self.applied(types.TextDocumentIdentifier(uri), edits)
            return types.ApplyWorkspaceEditResult(True)

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def shown(params):
            self.shown.append(params.message)

        @self.client.feature(types.WINDOW_LOG_MESSAGE)
        def logged(params):
            self.logged.append(params.message)

    async def start(self, capabilities):
        await self.client.start_io(*COMMAND, "server")
        declared = {**capabilities, "general": {"positionEncodings": [self.encoding]}}
        params = types.InitializeParams(
            get_converter().structure(declared, types.ClientCapabilities)
        )
        self.offered = (await self.client.initialize_async(params)).capabilities
        assert self.offered.position_encoding == self.encoding
        self.client.initialized(types.InitializedParams())

    def open(self, name, text, language="robots"):
        uri = name if name.startswith(("untitled:", "file:")) else Path(name).absolute().as_uri()
        self.texts[uri] = text
        item = types.TextDocumentItem(uri, language, 1, text)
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

    async def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command, list(arguments))
        return await self.client.workspace_execute_command_async(params)

    async def format(self, file):
        params = types.DocumentFormattingParams(file, types.FormattingOptions(2, True))
        return self.applied(file, await self.client.text_document_formatting_async(params))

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


def with_server(test):
    """Gives the test an `editor`. The test's own parameters stay pytest's to fill."""

    def run_test(**others):
        async def session():
            editor = Editor(others.get("encoding", "utf-16"))
            await editor.start(others.get("capabilities", {"textDocument": MODERN}))
            try:
                await asyncio.wait_for(test(editor, **others), 120)
            finally:
                await editor.client.shutdown_async(None)
                editor.client.exit(None)
                await editor.client.stop()

        asyncio.run(session())

    _, *parameters = inspect.signature(test).parameters.values()
    run_test.__signature__ = inspect.Signature(parameters)
    return run_test
