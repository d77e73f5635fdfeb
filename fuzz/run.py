"""Coverage-guided fuzzing. Needs: pip install -e ".[test]" atheris

usage: python fuzz/run.py robots|expect|template|fixer FOLDER [SECONDS]

FOLDER keeps the inputs found so far, and any that fails.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["robotslint"]):
    import checks

    # The rules and the template reader are imported on first use, which has to be here.
    for seed in checks.seeds():
        checks.template(seed)

WORDS = """User-agent: Disallow: Allow: Sitemap: Crawl-delay: Googlebot CCBot msnbot index.htm
https:// &amp; robotslint:ignore[ ignore-file[ allowed blocked @search {{ }} {% %} {%- -%} <% %>
${ if else end endif for range raw comment"""


def main(target, folder, seconds="600"):
    inputs = Path(folder, target)
    inputs.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(checks.seeds()):
        (inputs / f"seed-{number}").write_bytes(seed)
    words = Path(folder, f"{target}.dict")
    words.write_text("".join(f'"{word}"\n' for word in WORDS.split()))
    options = [f"-max_total_time={seconds}", "-timeout=10", "-max_len=600", f"-dict={words}"]
    options.append(f"-artifact_prefix={inputs}-")
    atheris.Setup([sys.argv[0], *options, str(inputs)], checks.TARGETS[target])
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
