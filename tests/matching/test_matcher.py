import base64
import random

import pytest
from support import corpus, google_allows, json_data

import robotslint
from robotslint._matching.urls import normalise_path, strict_path, typed_path


def test_conformance_suite():
    checked = 0
    for case in json_data("conformance.json"):
        content = base64.b64decode(case["base64"]) if "base64" in case else case["text"]
        robots = robotslint.parse(content)
        for v in case["verdicts"]:
            assert robots.verdict(v["url"], v["agent"], strict=True).allowed == v["allowed"], case
            checked += 1
    assert checked == 400


def test_corpus_round_trips_and_gives_the_recorded_verdicts():
    checked = 0
    for name, content, verdicts in corpus():
        robots = robotslint.parse(content)
        assert bytes(robots) == content, name
        for agent, path, allowed, line in verdicts:
            verdict = robots.verdict("https://example.com" + path, agent, strict=True)
            found = (verdict.allowed, verdict.rule and verdict.rule.line)
            assert found == (allowed, line), (name, agent, path)
            checked += 1
    assert checked == 68_608


KEYS = [
    *[b"User-agent", b"Disallow", b"Allow"] * 5,
    *b"useragent USER-AGENTS user_agent dissallow disalow diasllow disallaw dissalow alow".split(),
    *[b"user agent", b"Allowed", b"Sitemap", b"Crawl-delay", b"", b"\xc5\xbfitemap"],
]
SEPARATORS = [b": "] * 8 + [b":", b" : ", b" ", b"\t", b"\x0b", b" \x0c", b"\x0b ", b" \x0b ", b""]
AGENTS = [b"*", b"*", b"a", b"A", b"b", b"a/1", b"a b", b"* a", b"*a", b"a1", b"1", b"", b"*\x0b"]
PATH_PARTS = [
    *[b"/", b"a", b"b", b"*"] * 4,
    *b"$ % %c3 %A9 ? : # index.htm /index.html \xc3\xa9 \xff \x00".split(),
    *[b" ", b"\x0c", b"\xe2\x80\xa8"],
]
URL_PARTS = [*"/ab" * 4, *"$*%?;#: é", "%C3", "%A9", "%c3", "%FF", "index.html"]
URL_STARTS = ["http://h/"] * 8 + ["http://h", "", "h", "h//", "a://", "a?://", "h#://"]


def generated_file(rng):
    lines = [rng.choice([b""] * 6 + [b"\xef\xbb\xbf", b"\xef\xbb", b"\xef", b"\xef\xbf\xbd"])]
    for _ in range(rng.randint(1, 10)):
        key = rng.choice(KEYS)
        path = rng.choice([b"/", b"/", b""]) + b"".join(rng.choices(PATH_PARTS, k=rng.randrange(5)))
        value = rng.choice(AGENTS) if key.lower().startswith(b"user") else path
        lines += [rng.choice([b"", b"", b" ", b"\x0c"]), key, rng.choice(SEPARATORS), value]
        lines += [rng.choice([b"", b"", b" ", b" # c"]), rng.choice([b"\n", b"\r\n", b"\r"])]
    return b"".join(lines[: -rng.randrange(2) or None])


@pytest.mark.parametrize("seed", range(4))
def test_generated_files_agree_with_googles_matcher(seed):
    rng = random.Random(seed)
    blocked = 0
    for _ in range(2500):
        content = generated_file(rng)
        robots = robotslint.parse(content)
        assert bytes(robots) == content
        for _ in range(10):
            agent = rng.choice(["a", "B", "c", "a1", ""])
            url = rng.choice(URL_STARTS) + "".join(rng.choices(URL_PARTS, k=rng.randrange(5)))
            url = "https://example.com" + url if url.startswith("/") else url
            expected = google_allows(content, agent, url)
            assert robots.verdict(url, agent, strict=True).allowed == expected, (
                content,
                agent,
                url,
            )
            blocked += not expected
    assert blocked > 500


@pytest.mark.parametrize("ending", ["/abc", "/aéé", "/a$b", "/a #b"])
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
@pytest.mark.parametrize("limit", ["line", "file"])
def test_every_byte_around_a_cut_agrees_with_googles_matcher(ending, eol, limit):
    for kept in range(-3, 12):
        if limit == "line":
            padding = " " * (16_663 - len("Disallow: ") - kept)
        else:
            padding = "#" * (512_000 - len(f"User-agent: *{eol}{eol}Disallow: ") - kept) + eol
        content = f"User-agent: *{eol}{padding}Disallow: {ending}{eol}Disallow: /z{eol}".encode()
        robots = robotslint.parse(content)
        assert bytes(robots) == content
        for path in ["/", "/a", "/ab", "/abc", "/a%C3", "/a%C3%A9", "/a$b", "/a$", "/z"]:
            verdict = robots.verdict("https://example.com" + path, "a", strict=True)
            assert verdict.allowed == google_allows(content, "a", path), (kept, path)


@pytest.mark.parametrize(
    ("text", "agent", "url", "default", "strict"),
    [
        ("User-agent: *\nDisallow: /é", "a", "/é", False, True),
        ("User-agent: *\nDisallow: /é", "a", "/%c3%a9", False, True),
        ("User-agent: *\nDisallow: /a b", "a", "/a b", True, False),
        ("User-agent: *\nDisallow: //x", "a", "//x", False, True),
        ("User-agent: MJ12bot\nDisallow: /", "MJ12bot", "/", False, True),
        ("User-agent: AI2Bot\nDisallow: /", "Ai2Bot-Dolma", "/", True, True),
        ("User-agent: Googlebot\nDisallow: /", "Googlebot-Image", "/", False, True),
        ("User-agent: Googlebot\nDisallow: /", "Googlebot/2.1", "/", False, True),
        ("User-agent: msnbot\nDisallow: /", "Bingbot", "/", False, True),
        ("User-agent: *\nDisallow: /", "AdsBot-Google", "/", True, False),
        ("User-agent: *\nDisallow: /", "a", "/robots.txt", False, False),
        ("User-agent: *\nDisallow: /?q", "a", "HTTPS://example.com?q#x", False, False),
    ],
)
def test_how_the_default_differs_from_strict(text, agent, url, default, strict):
    robots = robotslint.parse(text)
    assert robots.verdict(url, agent).allowed is default
    assert robots.verdict(url, agent, strict=True).allowed is strict


@pytest.mark.parametrize(
    ("url", "agent", "advice"),
    [
        ("admin", "a", '"/admin"'),
        ("example.com/a", "a", '"https://example.com/a"'),
        ("ftp://example.com/", "a", "http"),
        ("/", "Mozilla/5.0 (compatible; bingbot/2.0)", '"bingbot"'),
        ("/", "", "name"),
        ("/", "a, b", "one crawler"),
    ],
)
def test_a_bad_url_or_agent_says_what_to_type(url, agent, advice):
    with pytest.raises(ValueError, match=advice):
        robotslint.parse("").verdict(url, agent)


@pytest.mark.parametrize("form", ["https://a{}b/c", "http://a/{}", "https://a/b{}2f", "http://a{}"])
def test_the_shortcut_for_plain_urls_changes_no_path(form):
    for url in (form.format(chr(code)) for code in range(256)):
        assert typed_path(url) == strict_path(normalise_path(url)), url


def test_the_deciding_rule():
    robots = robotslint.parse("User-agent: *\r  disallow : /a # why\rAllow: /a/b\rDisallow:")
    rule = robots.verdict("/a/c").rule
    assert (rule.line, rule.text) == (2, "disallow : /a")
    assert robots.verdict("/a/b").rule.line == 3
    assert robots.verdict("/b").rule is None


def test_many_wildcards_do_not_backtrack():
    robots = robotslint.parse("User-agent: *\nDisallow: /" + "*a" * 5000 + "b")
    assert robots.verdict("/" + "a" * 20_000).allowed
    assert not robots.verdict("/" + "a" * 20_000 + "b").allowed


def test_any_str_parses_and_the_size_limit_holds():
    assert bytes(robotslint.parse("\ud800\udcff")) == b"\xef\xbf\xbd\xff"
    assert len(bytes(robotslint.parse(b"a" * 10 * 2**20))) == 10 * 2**20
    with pytest.raises(robotslint.TooLarge, match="10 MiB"):
        robotslint.parse("é" * (5 * 2**20 + 1))
