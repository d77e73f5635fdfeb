import random

import pytest

import robotslint
from robotslint._matching.readable import readable_path
from robotslint._matching.urls import normalise_path, typed_path


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        (normalise_path("/लेख/मराठी?q=日本"), "/लेख/मराठी?q=日本"),
        ("/caf%C3%A9%20%2F%25", "/café%20%2F%25"),
        ("/%C3%A9%FF", "/é%FF"),
        # A bidi override, a no-break space, a control, an invisible letter, a combining accent.
        *[(normalise_path(f"/e{char}"), None) for char in "\u202e\xa0\x9b\u3164\u0301"],
    ],
)
def test_letters_are_decoded_and_nothing_that_could_mislead(path, shown):
    assert readable_path(path) == (shown or path)


def test_a_readable_path_is_the_same_url():
    rng = random.Random(1)
    parts = [*"a/%éलि़\u200d\u0301 ", "%E0", "%A4", "%FF", "%2F", "%C3", "%A9"]
    for _ in range(3000):
        path = normalise_path("/" + "".join(rng.choices(parts, k=5)))
        shown = readable_path(path)
        assert (typed_path(shown), shown.isprintable()) == (path, True)


@pytest.mark.parametrize(
    ("pattern", "example"),
    [
        ("*facet=", "/page?facet=1"),
        ("/*?*sort=", "/page?sort=1"),
        ("/*&page=", "/page?q=1&page=1"),
        ("/search*?q=", "/search?q=1"),
        ("/*?", "/page?q=1"),
        ("/*?$", "/page?"),
        ("/*.pdf$", "/page.pdf"),
        ("/*/print/", "/page/print/"),
        ("*print", "/page-print"),
    ],
)
def test_examples_look_like_real_urls(pattern, example):
    (change,) = robotslint.diff("", f"User-agent: *\nDisallow: {pattern}")
    assert change.example == example
