"""The fuzzer's checks, on its seeds and on seeded mixtures of their lines."""

import random
import runpy
from importlib.util import find_spec

import pytest
from support import ROOT, require

TARGETS = ["robots", "expect", "template", "fixer"]


@pytest.fixture(scope="module")
def checks():
    require(find_spec("jwm"), "jwm.robotstxt has no wheel for this platform")
    return runpy.run_path(str(ROOT / "fuzz" / "checks.py"))


def test_fmt_does_not_turn_a_stray_bom_into_the_files_own(cli):
    text = "\n\ufeffUser-agent: a\nAllow: /a/\nUser-agent: b\n"
    result = cli("fmt", "-", stdin=text)
    assert (result.code, result.out) == (0, text)
    assert "byte order mark" in result.err


@pytest.mark.parametrize("target", TARGETS)
def test_seeds_and_mixtures_of_their_lines(target, checks):
    seeds = checks["seeds"]()
    lines = [line for seed in seeds for line in seed.split(b"\n") if len(line) < 100]
    rng = random.Random(1)
    mixtures = [b"\n".join(rng.choices(lines, k=rng.randint(2, 12))) for _ in range(200)]
    for data in seeds + mixtures:
        # Each check asserts for itself.
        checks["TARGETS"][target](data)
