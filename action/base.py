"""The commit that a change is compared with."""

import os
import re
import subprocess
from base64 import b64encode
from typing import Any

# A pull request's own merge commit needs only the first. The last is git's "all of it".
_DEPTHS = (2, 50, 1000, 2**31 - 1)


class NoBase(Exception):
    """Why there is nothing to compare with, and what git said, if anything."""

    def __init__(self, reason: str, detail: str = "") -> None:
        self.reason, self.detail = reason, detail


def _git(*args: str, env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    env = {**os.environ, "GIT_TERMINAL_PROMPT": "0", **(env or {})}
    try:
        return subprocess.run(
            ["git", *args], capture_output=True, encoding="utf-8", errors="replace", env=env
        )
    except OSError as error:
        raise NoBase("git cannot be run.", str(error)) from None


def find_base(event: dict[str, Any], token: str) -> str | None:
    """Fetched if need be. None for an event that changes nothing, such as a schedule."""
    pull = event.get("pull_request")
    base = pull["base"]["sha"] if pull else event.get("merge_group", {}).get("base_sha")
    base = base or event.get("before")
    if base is None:
        return None
    # git would take anything else for an option or a name.
    if not re.fullmatch("[0-9a-f]{40,64}", base) or not base.strip("0"):
        raise NoBase("The event names no earlier commit, as when a push creates a branch.")
    head = _git("rev-parse", "HEAD")
    if head.returncode:
        raise NoBase("The workspace is not a git checkout.", head.stderr)
    if pull:
        # The commit itself names its parents, even where a shallow clone hides them.
        header = _git("cat-file", "commit", "HEAD").stdout.partition("\n\n")[0]
        parents = re.findall(r"(?m)^parent (\w+)", header)
        if parents[1:] == [pull["head"]["sha"]]:
            # GitHub may have merged into a newer base than the event names.
            base = parents[0]
        elif _git("merge-base", "--is-ancestor", "--", pull["head"]["sha"], "HEAD").returncode:
            raise NoBase("The checkout does not hold the commits of this pull request.")
    _fetch_until_related(base, head.stdout.strip(), token)
    return str(base)


def _fetch_until_related(base: str, head: str, token: str) -> None:
    is_shallow = _git("rev-parse", "--is-shallow-repository").stdout.strip() == "true"
    # A depth would cut a whole clone short.
    for options in [[f"--depth={depth}"] for depth in _DEPTHS] if is_shallow else [[]]:
        if _are_related(base, head):
            return
        fetch = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *options, "origin")
        fetched = _git(*fetch, base, head)
        if fetched.returncode and token:
            fetched = _git(*fetch, base, head, env=_credentials(token))
        if fetched.returncode:
            raise NoBase(f"The base commit {base[:7]} could not be fetched.", fetched.stderr)
    if not _are_related(base, head):
        raise NoBase(f"The base commit {base[:7]} has no history in common with the checkout.")


def _are_related(base: str, head: str) -> bool:
    return _git("merge-base", base, head).returncode == 0


def _credentials(token: str) -> dict[str, str]:
    """For GitHub's own host, and in the environment, so that they reach neither disk nor log."""
    basic = b64encode(f"x-access-token:{token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"http.{os.environ['GITHUB_SERVER_URL']}/.extraHeader",
        "GIT_CONFIG_VALUE_0": f"Authorization: Basic {basic}",
    }
