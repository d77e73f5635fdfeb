"""Telling a typo from another word."""

import re


def without_separators(name: str) -> str:
    """Lower case, without the separators that people add or leave out."""
    return re.sub(r"[-_ .]", "", name.lower())


def within_edits(left: str, right: str, edits: int) -> bool:
    """Whether that many insertions, deletions, substitutions or swaps make the words equal."""
    if left == right:
        return True
    if edits == 0 or abs(len(left) - len(right)) > edits:
        return False
    while left[:1] == right[:1]:
        left, right = left[1:], right[1:]
    rests = [(left[1:], right), (left, right[1:]), (left[1:], right[1:])]
    if left[:2] == right[1::-1]:
        rests.append((left[2:], right[2:]))
    return any(within_edits(*rest, edits - 1) for rest in rests)
