import io
import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from support import git, write

from robotslint._cli import main
from robotslint._core.source import encode
from robotslint._lint.model import Stage
from robotslint._reports.rule_help import files_of


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test works in an empty folder, with no git or pre-commit settings from outside."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "PRE_COMMIT", "NO_COLOR")) and not name.startswith("GIT_SSL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "robotslint tests")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "tests@example.com")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def repo(tmp_path):
    git("init", "-q", "-b", "main")
    return tmp_path


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Run the command line in this process."""

    def invoke(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main([str(arg) for arg in args])
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(code=code, out=out.decode(), err=err.decode())

    return invoke


@pytest.fixture
def check(cli):
    """The findings of `check`, as file, line, rule and severity."""

    def invoke(*args, **options):
        result = cli("check", "--format", "json", *args, **options)
        assert result.code in (0, 1), result.err
        return [
            (f["file"].replace(os.sep, "/"), f["line"], f["rule"], f["severity"])
            for f in json.loads(result.out)
        ]

    return invoke


@pytest.fixture
def serve():
    """Start a server on loopback, and return its URL.

    A route is (status, headers, body), or a function that answers through the request handler.
    """
    servers = []

    def start(routes, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                route = routes.get(self.path, (404, {}, b""))
                if callable(route):
                    route = route(self)
                if route:
                    status, headers, body = route
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body.encode() if isinstance(body, str) else body)

            def log_message(self, *args):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # A client that hangs up is part of several tests.
        server.handle_error = lambda *args: None
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def check_example(cli, serve):
    """Run `check` on a rule's example: files, standard input, or responses by their path."""

    def response(text):
        head, _, body = text.partition("\n\n")
        status, *headers = head.splitlines()
        return int(status[:3]), dict(line.split(": ") for line in headers), body

    def invoke(rule, example, *args):
        parts = files_of(example)
        if "-" in parts:
            return cli("check", "-", *args, stdin=parts["-"])
        if "/robots.txt" in parts:
            return cli("check", serve({path: response(parts[path]) for path in parts}), *args)
        write({name: encode(text) for name, text in parts.items()})
        return cli("check", ".", *["--site", "."] * (rule.stage is Stage.SITE), *args)

    return invoke
