"""Our reading of code, against Node running it and Next's own serialiser."""

import json
import random
import shutil
from pathlib import Path

from code_samples import NEXT, SAMPLES, lines
from support import require, run

import robotslint
from robotslint._inputs.document import Document
from robotslint._matching.verdicts import agreed_verdict

HERE = Path(__file__).parent
AGENTS = ["*", "Googlebot", "Bingbot", "GPTBot"]
PATHS = ["", "/", "/a", "/a/", "/a/b", "/*.pdf$", "/b?x=", "/é", "a", "/a # why", "/b\nAllow: /a/"]
URLS = ["/", "/a", "/a/", "/a/b/c", "/x.pdf", "/a/x.pdf?y", "/b", "/b?x=1", "/%C3%A9"]


def served(modules):
    """What each module gives in production."""
    require(shutil.which("node"), "Node.js is not installed")
    require((HERE / "node_modules").is_dir(), "run npm ci in tests/frameworks")
    result = run(HERE / "serve.cjs", stdin=json.dumps(modules), command=["node"])
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def random_metadata(rng):
    def one_or_many(values):
        return rng.choice([rng.choice(values), rng.sample(values, rng.randrange(4)), None])

    def some(**properties):
        chosen = [item for item in properties.items() if rng.random() < 0.7]
        return dict(rng.sample(chosen, len(chosen)))

    def rule():
        return some(
            userAgent=one_or_many([*AGENTS, ""]),
            allow=one_or_many(PATHS),
            disallow=one_or_many(PATHS),
            crawlDelay=rng.choice([0, 1, 2.5]),
            other=some(Disallow=one_or_many(PATHS), Noindex=rng.choice([0, "/a"])),
        )

    return {
        "rules": rng.choice([rule(), [rule() for _ in range(rng.randrange(5))]]),
        **some(host="example.com", sitemap=one_or_many(["", "https://a.org/1", "https://a.org/2"])),
    }


def test_random_objects_give_the_same_text_and_verdicts():
    rng = random.Random(11)
    objects = [random_metadata(rng) for _ in range(300)]
    modules = [f"export default () => ({json.dumps(each, indent=1)})" for each in objects]
    verdicts = set()
    for code, text in zip(modules, served(modules), strict=True):
        document, theirs = Document.named(NEXT, code), robotslint.parse(text)
        assert str(document.production_policy.tree) == text, code
        for agent in AGENTS[1:]:
            for url in URLS:
                allowed, _ = agreed_verdict(document.possible_rules(agent), url)
                assert allowed == theirs.verdict(url, agent).allowed, (code, agent, url)
                verdicts.add(allowed)
    assert verdicts == {True, False}


def test_the_samples_give_what_we_expect_when_they_are_run():
    texts = served([code for _, code, _ in SAMPLES])
    assert list(map(lines, texts)) == [expected for *_, expected in SAMPLES]
