"""`test` and `report` on long lists: time beside Protego, and memory beside a tenth of the input.

usage: benchmarks/.venv/bin/python benchmarks/lists.py CORPUS [time|memory]
"""

import os
import random
import resource
import statistics
import sys
import tempfile
from pathlib import Path

import inputs
from speed import OURS, megabytes, process, write

URLS = 200_000
REAL_FILES = 7
PROTEGO = """import sys
from protego import Protego
robots = Protego.parse(open(sys.argv[1], encoding="utf-8").read())
for url in open(sys.argv[2], encoding="utf-8"):
    robots.can_fetch(url.strip(), "Googlebot")"""
HEADERS = ["Mozilla/5.0 (compatible; Googlebot/2.1)", "GPTBot/1.2", "Mozilla/5.0 Firefox/{}"]


def wildcard_file(share):
    """100 rules, of which that many start with a wildcard, as "/*?sort=" does."""
    forms = ["/*?{}=", "/*/{}/", "/*.{}$", "/*&{}="]
    lines = (f"Disallow: {forms[n % 4].format(inputs.word(n))}\n" for n in range(share))
    return inputs.ALL + inputs.rule_lines(100 - share) + "".join(lines)


def values_of(text):
    lines = (line.partition("#")[0].partition(":") for line in text.splitlines())
    return [value.strip() for key, _, value in lines if key.lower().endswith("allow")]


def urls_for(text, count):
    """A fifth are made from the file's own rules, and the rest are ordinary pages."""
    rng = random.Random(1)
    stems = [value.replace("*", "x") for value in values_of(text) if value.startswith("/")]
    for n in range(count):
        stem = rng.choice(stems).replace(" ", "%20")
        own = stem[:-1] if stem.endswith("$") else f"{stem}{n}"
        page = f"/{rng.choice(inputs.SECTIONS)}/{inputs.word(n % 999)}/a-page-about-{n}"
        yield "https://www.example.com" + (page if n % 5 else own)


def real_files(corpus):
    """The one-group files whose number of rules is nearest to 100."""
    texts = {path.name: path.read_bytes().decode(errors="replace") for path in corpus.iterdir()}
    fitting = [name for name, text in texts.items() if text.lower().count("user-agent") == 1]
    fitting = [name for name in fitting if "user-agent: *" in texts[name].lower()]
    fitting.sort(key=lambda name: (abs(len(values_of(texts[name])) - 100), name))
    return {name: texts[name] for name in fitting[:REAL_FILES]}


def processor_seconds(*jobs, rounds=3):
    """The median for each whole process. They take turns, so that drift touches all alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            job()
            own.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return map(statistics.median, times)


def time(corpus):
    print(f"{URLS:,} URLs, about 100 rules{'wildcards':>22}  Protego    test  report")
    generated = {f"generated, {n} leading wildcards": wildcard_file(n) for n in (0, 25, 50)}
    for name, text in (generated | real_files(corpus)).items():
        write({"robots.txt": text, "urls.txt": "\n".join(urls_for(text, URLS))}, ".")
        theirs, test, report = processor_seconds(
            process(sys.executable, "-c", PROTEGO, "robots.txt", "urls.txt"),
            process(OURS, "test", "robots.txt", "--urls", "urls.txt"),
            process(OURS, "report", "robots.txt", "--urls", "urls.txt"),
        )
        wildcards = sum("*" in value.rstrip("*") for value in values_of(text))
        ratios = f"{test / theirs:7.2f} {report / theirs:7.2f}"
        print(f"{name:46}{wildcards:5} {theirs:6.2f} s {ratios}", flush=True)


def write_inputs(count):
    text = wildcard_file(25)
    urls = list(urls_for(text, count))
    entries = (f"<url><loc>{url.replace('&', '&amp;')}</loc></url>\n" for url in urls)
    requests = (
        f'192.0.2.1 - - [01/Jan/2026:00:00:00 +0000] "GET {url[23:]} HTTP/1.1" 200 1 "-" '
        f'"{HEADERS[n % 3].format(n)}"\n'
        for n, url in enumerate(urls)
    )
    files = {
        "robots.txt": text,
        "urls.txt": "\n".join(urls),
        "Pages.csv": "Top pages,Clicks\n" + "".join(f"{url},{len(url)}\n" for url in urls),
        "sitemap.xml": f"<urlset>{''.join(entries)}</urlset>",
        "access.log": "".join(requests),
    }
    return write(files, str(count))


def memory(corpus):
    folders = [write_inputs(count).resolve() for count in (50_000, 500_000)]
    print(f"{'Peak memory':64} 50,000  500,000")
    for command in [
        "test --urls urls.txt",
        "test --urls sitemap.xml --format csv",
        "test --urls urls.txt --agent @ai-training --format json",
        "report --urls Pages.csv --format html",
        "report --log access.log --format json",
    ]:
        name, option, file, *rest = command.split()
        peaks = []
        for folder in folders:
            arguments = (OURS, name, folder / "robots.txt", option, folder / file, *rest)
            # A run that fails early would look frugal.
            process(*arguments)()
            peaks.append(megabytes(*arguments))
        small, large = peaks
        print(f"{command:64} {small:3.0f} MB   {large:3.0f} MB  {large / small:.2f}", flush=True)


def main(folder, *sections):
    corpus = Path(folder).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for section in (time, memory):
            if not sections or section.__name__ in sections:
                section(corpus)


if __name__ == "__main__":
    main(*sys.argv[1:])
