"""Lining text up in a terminal, where a character may take no cell or two."""

import unicodedata


def width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(char) in ("Mn", "Me")
        else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def padded(text: str, cells: int, *, to_right: bool = False) -> str:
    spaces = " " * (cells - width(text))
    return spaces + text if to_right else text + spaces
