"""The fuzzer's checks, on its seeds and on seeded mixtures of their lines."""

import random
import runpy
from importlib.util import find_spec

import pytest
from support import ROOT, require

from robotslint._core.errors import Failure

TARGETS = ["robots", "expect", "template", "fixer"]


@pytest.fixture(scope="module")
def checks():
    require(find_spec("jwm"), "jwm.robotstxt has no wheel for this platform")
    return runpy.run_path(str(ROOT / "fuzz" / "checks.py"))


@pytest.mark.parametrize("target", TARGETS)
def test_seeds_and_mixtures_of_their_lines(target, checks):
    seeds = checks["seeds"]()
    lines = [line for seed in seeds for line in seed.split(b"\n") if len(line) < 100]
    rng = random.Random(1)
    mixtures = [b"\n".join(rng.choices(lines, k=rng.randint(2, 12))) for _ in range(200)]
    for data in seeds + mixtures:
        # Each check asserts for itself.
        checks["TARGETS"][target](data)


@pytest.mark.parametrize("command", ["formatted", "block"])
def test_the_check_of_edits_fails_if_a_command_always_refuses(command, checks, monkeypatch):
    def refuse(*_):
        raise Failure("No.")

    monkeypatch.setitem(checks["fixer"].__globals__, command, refuse)
    with pytest.raises(AssertionError, match="refused"):
        checks["fixer"](b"User-agent: *\nDisallow: /a/\n")
