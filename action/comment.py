"""One comment on a pull request, kept up to date through GitHub's REST API."""

import json
import os
from http.client import HTTPException
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from workflow import annotate

_PAGE_SIZE = 100
_TIMEOUT_SECONDS = 30


def keep_comment(number: int, marker: str, text: str, token: str, may_create: bool) -> None:
    """Never fails the step, since the job summary has the same text."""
    issues = f"/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    body = {"body": f"{marker}\n{text}"}
    try:
        if ours := _find(f"{issues}/{number}/comments", marker, token):
            _call("PATCH", f"{issues}/comments/{ours}", token, body)
        elif may_create:
            _call("POST", f"{issues}/{number}/comments", token, body)
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code in (403, 404):
            annotate(
                "notice",
                'No comment was written, because the token lacks "pull-requests: write", as it '
                "always does for a fork. The job summary has the same text.",
            )
        else:
            annotate("warning", f"No comment was written. The job summary has the text. {error}")


def _find(comments: str, marker: str, token: str) -> int | None:
    for page in count(1):
        listed = _call("GET", f"{comments}?per_page={_PAGE_SIZE}&page={page}", token)
        for comment in listed:
            if comment.get("body", "").startswith(marker) and _is_us(comment["user"], token):
                return int(comment["id"])
        if len(listed) < _PAGE_SIZE:
            break
    return None


def _is_us(user: dict[str, Any] | None, token: str) -> bool:
    """Anyone can paste the marker into a comment of their own."""
    if not user or user["type"] == "Bot":
        return bool(user)
    try:
        return bool(_call("GET", "/user", token)["id"] == user["id"])
    except HTTPError:
        # Only a person's token has a user.
        return False


def _call(method: str, path: str, token: str, body: dict[str, str] | None = None) -> Any:
    headers = {
        "Accept": "application/vnd.github+json",
        "Content-Type": "application/json",
        "User-Agent": "robotslint",
    }
    data = json.dumps(body).encode() if body else None
    request = Request(os.environ["GITHUB_API_URL"] + path, data, headers, method=method)
    request.add_unredirected_header("Authorization", f"Bearer {token}")
    with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        return json.load(response)
