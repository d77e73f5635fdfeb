import json
import re

import pytest
from support import write

BAD = "User-agent: *\nDisallow: admin/\n"
DEVANAGARI = re.compile("[\u0900-\u097f]")


@pytest.mark.parametrize(
    "args",
    [
        "--lang mr",
        "check --lang=MR robots.txt",
        "--lang mr test robots.txt /",
        "diff robots.txt other.txt --lang mr",
        "missing.txt --lang mr",
        "--help --lang mr",
    ],
)
def test_the_option(args, cli):
    write({"robots.txt": BAD, "other.txt": "User-agent: *\nDisallow: /a/\n"})
    result = cli(*args.split())
    assert DEVANAGARI.search(result.out + result.err)
    assert not DEVANAGARI.search(cli().out)


def test_the_setting_and_the_option_that_overrides_it(cli):
    write({"site/robots.txt": BAD, "site/robotslint.toml": 'language = "mr"'})
    for path in ("site", "site/robots.txt"):
        assert DEVANAGARI.search(cli(path).out)
        assert not DEVANAGARI.search(cli(path, "--lang", "en").out)


def test_only_the_sentences_of_json_change(cli):
    write({"robots.txt": BAD})
    english, marathi = (
        json.loads(cli("--format", "json", "--lang", each).out)[0] for each in ("en", "mr")
    )
    assert list(english) == list(marathi)
    assert {key for key in english if english[key] != marathi[key]} == {"message", "help"}


def test_an_unknown_language_is_refused_with_the_known_ones(cli):
    result = cli("rule", "--lang", "../xx")
    assert (result.code, '"mr"' in result.err) == (2, True)
