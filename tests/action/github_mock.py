"""GitHub on loopback: the REST API for issue comments as its manual gives it, and git over HTTP."""

import json
import os
import re
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

from support import commit, git

TOKEN = "token-of-the-test"
BOT = {"id": 1, "login": "github-actions[bot]", "type": "Bot"}
FORBIDDEN = 403, {"message": "Resource not accessible by integration"}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        headers = {"Content-Type": "application/json"}
        if url.path == "/robots.txt":
            status, headers, data = 200, {"Content-Type": "text/plain"}, self.server.served.encode()
        elif url.path.startswith("/origin/"):
            status, headers, data = self.serve_git(url, body)
        else:
            status, value = self.serve_api(url, body)
            data = json.dumps(value).encode()
        self.send_response(status)
        for header in {**headers, "Content-Length": len(data)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = answer

    def serve_api(self, url, body):
        github, comments = self.server, self.server.comments
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}
        route = f"{self.command} {url.path.removeprefix('/repos/owner/site/issues')}"
        if route == "GET /user":
            return FORBIDDEN if github.user is BOT else (200, github.user)
        if route == "GET /7/comments":
            query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
            size = min(query.get("per_page", 30), 100)
            return 200, comments[(query.get("page", 1) - 1) * size :][:size]
        if not github.may_write:
            return FORBIDDEN
        text = json.loads(body)["body"]
        if len(text) > 65_536:
            return 422, {"message": "Validation Failed"}
        if route == "POST /7/comments":
            comments.append({"id": len(comments) + 1, "user": github.user, "body": text})
            return 201, comments[-1]
        if match := re.fullmatch(r"PATCH /comments/(\d+)", route):
            comments[int(match[1]) - 1]["body"] = text
            return 200, comments[int(match[1]) - 1]
        return 404, {"message": "Not Found"}

    def serve_git(self, url, body):
        """A private repository."""
        basic = b64encode(f"x-access-token:{TOKEN}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {basic}":
            return 401, {"WWW-Authenticate": 'Basic realm="GitHub"'}, b""
        env = {
            **os.environ,
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
        }
        cgi = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True)
        head, _, data = cgi.stdout.partition(b"\r\n\r\n")
        return 200, dict(line.split(": ", 1) for line in head.decode().splitlines()), data

    def log_message(self, *args):
        pass


@contextmanager
def github_mock(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as github:
        github.root, github.url = root, f"http://127.0.0.1:{github.server_port}"
        github.comments, github.user, github.may_write = [], BOT, True
        Thread(target=github.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield github
        finally:
            github.shutdown()


def pull_request(base_files, change, later_on_main=None, ref="merged", commits=1):
    """Makes origin/, and site/ with one commit of it as actions/checkout does. Gives the event."""
    git("init", "-q", "-b", "main", "origin")
    commit(base_files, "origin")
    base = git("rev-parse", "HEAD", cwd="origin")
    git("switch", "-qc", "topic", cwd="origin")
    for number in range(commits):
        commit({} if number else change, "origin")
    head = git("rev-parse", "HEAD", cwd="origin")
    git("switch", "-q", "main", cwd="origin")
    commit(later_on_main, "origin")
    git("switch", "-qc", "merged", cwd="origin")
    git("merge", "-q", "--no-ff", "-m", "Merge", "topic", cwd="origin")
    git("clone", "-q", "--depth=1", f"--branch={ref}", Path("origin").absolute().as_uri(), "site")
    sides = {"base": {"sha": base, "ref": "main"}, "head": {"sha": head, "ref": "a$(touch ran)"}}
    return {"number": 7, "pull_request": {"number": 7, **sides}}
