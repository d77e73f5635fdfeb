"""Draw findings from a folder of real files, to be read and judged one by one.

usage: python benchmarks/precision.py CORPUS [--seed N] [RULE...]
"""

import argparse
import random
import statistics
from collections import defaultdict
from pathlib import Path

import robotslint
from robotslint._core.wording import shorten

DRAW = 20


def excerpt(diagnostic):
    places = [diagnostic.place, *diagnostic.related[:2]]
    lines = sorted({place.start[0] for place in places})
    return " | ".join(f"{n}: {shorten(diagnostic.place.source.line_text(n))}" for n in lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rules", nargs="*")
    parser.add_argument("--seed", type=int, default=3)
    args = parser.parse_intermixed_args()

    by_rule = defaultdict(list)
    errors, problems = [], []
    for path in sorted(args.corpus.iterdir()):
        # These files were served, so they are read as served files are.
        found = robotslint.lint(path.read_bytes(), "public/robots.txt")
        errors.append(sum(each.severity == "error" for each in found))
        problems.append(sum(each.severity != "note" for each in found))
        for diagnostic in found:
            by_rule[diagnostic.rule].append((path.name, diagnostic))

    for rule in args.rules or sorted(by_rule):
        found = by_rule[rule]
        print(f"== {rule}: {len(found)} findings in {len({name for name, _ in found})} files")
        for name, each in random.Random(args.seed).sample(found, min(DRAW, len(found))):
            print(f"{name} [{excerpt(each)}] {each.severity}: {each.message} -> {each.help}")
    print(
        f"{len(errors)} files: {errors.count(0)} have no error, {problems.count(0)} no warning "
        f"either; warnings and errors in a file: median {statistics.median(problems)}, "
        f"mean {statistics.mean(problems):.1f}"
    )


if __name__ == "__main__":
    main()
