"""The page's questions and their answers. web/tests drives the page itself."""

import base64
import json
import re

import pytest
from support import ROOT, write

from robotslint._core.catalogues import languages, use_language
from robotslint._core.limits import FILE_BYTES
from robotslint._web import findings
from robotslint._web.first_screen import starting_data, texts
from robotslint._web.session import Session
from robotslint._web.texts import TEXTS

SHOP = "User-agent: *\nDisallow: /cart\nAllow: /cart/help\n\nUser-agent: GPTBot\nDisallow: /\n"


@pytest.fixture
def ask():
    session = Session()

    def ask(method, data=b"", **args):
        reply = json.loads(session.answer(json.dumps({"method": method, "args": args}), data))
        return reply.get("result", reply)

    yield ask
    use_language("en")


def verdicts(ask, urls, agent="Googlebot", text=SHOP, only_blocked=False, most=50):
    return ask("test", text=text, urls=urls, agent=agent, only_blocked=only_blocked, most=most)


def keep(ask, data, url_column=""):
    return ask("keep_list", data, name="Pages.csv", url_column=url_column, weight_column="")


def test_bytes_that_are_not_utf8_come_back(ask):
    data = b"User-agent: *\r\nDisallow: /caf\xe9\n"
    assert base64.b64decode(ask("encode", text=ask("decode", data, name="robots.txt"))) == data


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("\ufeffSitemap: x", [1, 10]),
        ("#\r\nSitemap: x", [2, 9]),
        ("#\U0001f600\nSitemap: x", [2, 9]),
    ],
)
def test_positions_are_the_editors(ask, text, start):
    found = {each["rule"]: each for each in ask("check", text=text)["findings"]}
    assert start in [each["start"] for each in found.values()]


def test_a_character_of_two_utf16_units_counts_twice(ask):
    (finding, *_) = ask("check", text="User-agent: *\nDisallow: \U0001f600/\n")["findings"]
    assert (finding["start"], finding["end"]) == ([2, 10], [2, 13])


def test_errors_come_first_and_the_rest_are_counted(ask, monkeypatch):
    monkeypatch.setattr(findings, "MOST_FINDINGS", 1)
    answer = ask("check", text="User-agent: *\nDisallow: /a/\nDisallow: /a/\nDisallow: b/\n")
    assert [each["rule"] for each in answer["findings"]] == ["path-start"]
    assert answer["remarks"] == ["1 more finding is not shown."]
    assert [each["text"] for each in answer["counts"]] == ["1 error", "1 warning"]


def test_an_unsafe_fix_says_what_it_changed(ask):
    text = "User-agent: *\nDisallow: /a\nDisallow: /a\nDisallow: b/\n"
    fixes = ask("fixes", text=text)
    assert [fix["safe"] for fix in fixes.values()] == [False, True]
    fixed = ask("fix", text=text, finding=int(next(iter(fixes))))
    assert fixed["text"] == text.replace("b/", "/b/")
    assert "blocks every URL that starts with /b/" in fixed["effects"][0]
    assert ask("fix", text=text, finding=None)["text"] == text.replace("Disallow: /a\n", "", 1)


def test_a_text_past_the_limit_is_refused(ask):
    assert "limit of 10 MiB" in ask("check", text="é" * (FILE_BYTES // 2 + 1))["refusal"]


def test_a_hash_in_a_field_is_explained(ask):
    form = ask("read_form", text=SHOP)["form"]
    form["groups"][0]["rules"][0]["value"] = "/a#b"
    notes = ask("write_form", base=SHOP, form=form)["notes"]
    assert list(notes["problems"]) == ["2"]


def test_each_url_gets_one_of_three_answers(ask):
    answer = verdicts(ask, "/cart/pay\r\n\n  https://example.com/cart/help \n/blog\nblog")
    assert [(each["allowed"], each["line"], each["reason"]) for each in answer["verdicts"]] == [
        (False, 2, "The rule on line 2 blocks it."),
        (True, 3, "The rule on line 3 allows it."),
        (True, None, "No rule matches, so it is allowed."),
    ]
    assert answer["summary"] == "Blocked: 1 of 3 URLs."
    assert 'Write it like "/blog"' in answer["problems"][0]


@pytest.mark.parametrize("first", ["example.com/cart", "cart", "www.example.com"])
def test_a_mistyped_first_url_is_not_taken_for_a_header(ask, first):
    for urls in (first, f"{first}\n/blog"):
        assert f'"{first}"' in verdicts(ask, urls)["problems"][0]


def test_a_category_gets_an_answer_for_each_set_of_rules(ask):
    answer = verdicts(ask, "/blog", "@ai-training", only_blocked=True)
    assert [each["crawlers"] for each in answer["verdicts"]] == ["GPTBot"]


def test_what_makes_an_answer_doubtful_is_said(ask):
    assert 'Did you mean "Googlebot"' in verdicts(ask, "/", "Goglebot")["problems"][0]
    assert "HTML page" in verdicts(ask, "/", text="<html><body>")["problems"][0]
    assert "User-Agent header" in verdicts(ask, "/", "Mozilla/5.0 (Googlebot)")["refusal"]


def test_a_dropped_list_is_kept_until_another_replaces_it(ask):
    assert keep(ask, b"Top pages,Clicks\nhttps://a.example/cart,1200\nhttps://a.example/,1\n") == 2
    answer = verdicts(ask, "", most=1)
    assert ([each["weight"] for each in answer["verdicts"]], answer["hasMore"]) == (
        ["Clicks 1,200"],
        True,
    )
    ambiguous = b"From,To\n/cart,/b\n"
    assert "--url-column" in keep(ask, ambiguous)["refusal"]
    assert verdicts(ask, "")["verdicts"] == []
    assert keep(ask, ambiguous, url_column="To") == 1


def test_the_table_has_search_ai_and_social_crawlers(ask):
    categories = ask("access", text=SHOP, url="/blog")["categories"]
    rows = {
        row["name"]: (row["access"], row["allowed"]) for c in categories for row in c["crawlers"]
    }
    assert rows["GPTBot"] == ("blocked", False)
    assert rows["Googlebot"] == rows["Twitterbot"] == ("partly_blocked", True)


def test_a_comparison_gives_causes_and_what_is_at_stake(ask):
    keep(ask, b"Page,Clicks\n/blog,3\n/,1\n")
    new = SHOP.replace("Disallow: /cart", "Disallow: /b") + "Sitemap: https://a.example/s.xml\n"
    answer = ask("compare", old=SHOP, text=new, urls="")
    assert [cause["kind"] for cause in answer["causes"]] == ["blocked", "allowed", "note"]
    assert "75%" in answer["summary"][0]


@pytest.mark.parametrize(
    "agent", ["Googlebot", "@ai-training", "@search", "@all", "*", "A Bot", ""]
)
def test_the_expect_file_holds_until_a_verdict_changes(ask, cli, agent):
    urls = '/cart\n/cart/help\n/a b\n/पान\n/price$\n/x#y\n/cart/*\n/"q"\n/100%'
    answer = ask("expect_file", text=SHOP, urls=urls, agent=agent)
    assert "/पान" in answer["text"]
    assert "1 URL is left out" in answer["remarks"][-1]
    write({"robots.txt": SHOP, "robots.expect": answer["text"]})
    assert cli("check", "robots.txt").code == 0
    write({"robots.txt": SHOP.replace("Allow: /cart/help\n", "")})
    assert cli("check", "robots.txt").code == 1


def test_the_page_starts_with_a_file_and_presets_that_draw_no_finding(ask):
    start = starting_data()
    assert start["file"]["text"] == "User-agent: *\nDisallow: /admin\n"
    for preset in (start["file"], *start["presets"].values()):
        assert ask("check", text=preset["text"])["findings"] == []


@pytest.mark.parametrize("language", languages())
def test_each_language_keeps_the_code_and_the_placeholders_of_the_page(ask, language):
    def marked(page):
        return {key: sorted(re.findall(r"`[^`]*`|\{\w+\}", text)) for key, text in page.items()}

    english = marked(texts()["page"])
    ask("language", code=language)
    assert marked(texts()["page"]) == english


def test_every_text_is_used_by_the_page():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "web/src").rglob("*.ts*"))
    keys = {re.sub("(?<!reset)(Question|Answer)$", "", key) for key in TEXTS}
    assert [key for key in keys if f'"{key}"' not in source] == []
