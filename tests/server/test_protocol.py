"""What the protocol asks of any server: its life cycle, and sending only what was declared."""

import json
import subprocess
import sys

import pytest
from lsprotocol import types
from server.lsp_client import MODERN, with_server
from support import COMMAND, run

TEXT = "User-agent: *\nDisallow: /a\nDisallow: /a\n"
INITIALIZE = {"id": 1, "method": "initialize", "params": {"processId": None, "capabilities": {}}}
SHUTDOWN, EXIT = {"id": 2, "method": "shutdown"}, {"method": "exit"}
OUTLINE = {
    "id": 3,
    "method": "textDocument/documentSymbol",
    "params": {"textDocument": {"uri": "untitled:a"}},
}


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages]
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


@pytest.mark.parametrize(
    ("messages", "code", "error"),
    [
        ([INITIALIZE, SHUTDOWN, OUTLINE, EXIT], 0, '"code": -32600'),
        ([OUTLINE, INITIALIZE, EXIT], 1, '"code": -32002'),
        # The VS Code extension tries a program by this.
        ([], 0, ""),
    ],
)
def test_the_exit_code_and_requests_out_of_turn(messages, code, error):
    result = run("server", "--stdio", "--clientProcessId=999999999", stdin=framed(*messages))
    assert (result.returncode, error in result.stdout) == (code, True)


@pytest.mark.parametrize("by_flag", [True, False])
def test_it_ends_with_the_editor(by_flag):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", "input()"], **pipes) as editor:
        flags = ["--clientProcessId", str(editor.pid)] if by_flag else []
        params = {"processId": None if by_flag else editor.pid, "capabilities": {}}
        with subprocess.Popen([*COMMAND, "server", *flags], **pipes) as server:
            server.stdin.write(framed({**INITIALIZE, "params": params}))
            server.stdin.flush()
            assert server.stdout.readline().startswith(b"Content-Length")
            assert server.poll() is None
            editor.communicate(b"\n")
            assert server.wait(60) == 1


async def actions_at(editor, file, line):
    at = types.Range(types.Position(line, 0), types.Position(line, 0))
    params = types.CodeActionParams(file, at, types.CodeActionContext([]))
    return list(await editor.client.text_document_code_action_async(params))


@pytest.mark.parametrize(
    "capabilities", [{}, {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}]
)
@with_server
async def test_a_plain_client_gets_nothing_newer(editor, capabilities):
    file = editor.open("robots.txt", TEXT)
    (symbol,) = await editor.outline(file)
    assert isinstance(symbol, types.SymbolInformation)
    assert (editor.published[file.uri][0].related_information, editor.version) == (None, None)
    params = types.HoverParams(file, types.Position(1, 1))
    hover = (await editor.client.text_document_hover_async(params)).contents
    assert (hover.kind, '"/a"' in hover.value, "`" in hover.value) == ("plaintext", True, False)
    assert editor.offered.code_action_provider is True
    assert await actions_at(editor, file, 2) == []


@pytest.mark.parametrize("capabilities", [{"workspace": {"applyEdit": True}}])
@with_server
async def test_without_literals_a_fix_is_a_command(editor, capabilities):
    file = editor.open("robots.txt", TEXT)
    fix, *_ = await actions_at(editor, file, 2)
    assert isinstance(fix, types.Command)
    await editor.execute(fix.command, *fix.arguments)
    assert editor.texts[file.uri] == "User-agent: *\nDisallow: /a\n"


@pytest.mark.parametrize("capabilities", [{"textDocument": MODERN}])
@with_server
async def test_a_modern_client_gets_it_all(editor, capabilities):
    file = editor.open("robots.txt", TEXT)
    fix, *_ = await actions_at(editor, file, 2)
    assert (fix.is_preferred, editor.version) == (True, 1)
    assert "quickfix" in editor.offered.code_action_provider.code_action_kinds
