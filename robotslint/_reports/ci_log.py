"""Keeping users' text from being obeyed by a CI log."""

import re


def escape_ci_commands(text: str) -> str:
    """Break up GitHub's workflow commands: "##[" anywhere, and "::" at the start of a line."""
    text = text.replace("##[", "##\\[")
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1\\:", text) if "::" in text else text
