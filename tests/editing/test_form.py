"""The form and the text are two views of one file."""

import random

import pytest
from support import corpus

from robotslint._core.errors import Failure
from robotslint._core.source import decode
from robotslint._editing.form import (
    MOST_FIELDS,
    Field,
    Form,
    FormGroup,
    has_other_lines,
    read_form,
    write_form,
)
from robotslint._editing.values import as_served

FILE = """\
# Top
User-agent: *
Crawl-delay: 5
  disallow:/a  # why
Host: example.com

User-agent: GPTBot
Disallow: /

Sitemap: https://example.com/1.xml
"""


def edited(text, edit):
    document = as_served(text)
    form = read_form(document)
    edit(form)
    return write_form(document.policy, form).text


def new_group(*fields):
    made = [Field(-number, *field) for number, field in enumerate(fields, 1)]
    agents = [field for field in made if field.key == "User-agent"]
    return FormGroup(agents, made[len(agents) :])


def set_rule(form, **changes):
    form.groups[0].rules[1] = form.groups[0].rules[1]._replace(**changes)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda form: set_rule(form, value="/b"), "disallow:/a", "Disallow: /b"),
        (lambda form: set_rule(form, key="Allow"), "disallow:/a", "Allow: /a"),
        (lambda form: form.groups[0].rules.pop(), "  disallow:/a  ", "Disallow:\n"),
        (lambda form: form.groups[0].rules.pop(0), "Crawl-delay: 5\n", ""),
        (
            lambda form: form.groups[0].rules.append(Field(-1, "Allow", "/c")),
            "Host",
            "Allow: /c\nHost",
        ),
        (lambda form: form.groups[0].rules.append(Field(-1, "Allow", " ")), "", ""),
        (lambda form: form.groups[1].agents.clear(), "User-agent: GPTBot", "User-agent:"),
        (lambda form: form.groups.pop(), "User-agent: GPTBot\nDisallow: /\n\n", ""),
        (
            lambda form: form.groups.append(new_group(("User-agent", "CCBot"))),
            "Sitemap",
            "User-agent: CCBot\nDisallow:\n\nSitemap",
        ),
        (
            lambda form: form.sitemaps.append(Field(-1, "Sitemap", "x")),
            "xml\n",
            "xml\nSitemap: x\n",
        ),
        (lambda form: form.sitemaps.clear(), "\nSitemap: https://example.com/1.xml\n", ""),
    ],
)
def test_an_edit_changes_only_its_own_lines(edit, old, new, bom, newline):
    def saved(text):
        return bom + text.replace("\n", newline)

    assert edited(saved(FILE), edit) == saved(FILE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "start"), [("", ""), ("# No end", "# No end\n\n"), ("Allow: /\n", "Allow: /\n\n")]
)
def test_a_first_group_follows_what_is_there(text, start):
    group = new_group(("User-agent", "*"), ("Disallow", "/a"))
    assert edited(text, lambda form: form.groups.append(group)) == (
        start + "User-agent: *\nDisallow: /a\n"
    )


def test_a_setting_stays_in_its_group():
    text = "User-agent: a\nCrawl-delay: 1\nUser-agent: b\nDisallow: /\n"
    assert edited(text, lambda form: form.groups[0].agents.pop(0)) == (
        "User-agent: b\nCrawl-delay: 1\nDisallow: /\n"
    )


def test_other_lines_are_pointed_out():
    assert has_other_lines(as_served(FILE).policy)
    assert not has_other_lines(as_served("User-agent: *\nCrawl-delay: 1\n\nAllow: /\n").policy)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("<!doctype html><html>", "HTML page"),
        ("User-agent: *\n" + "Allow: /\n" * MOST_FIELDS, "too long"),
        ("User-agent: *\n" + "# comment\n" * 60_000, "too long"),
    ],
    ids=["page", "fields", "bytes"],
)
def test_a_file_that_no_form_can_hold_is_refused(text, reason):
    with pytest.raises(Failure, match=reason):
        read_form(as_served(text))


def real_forms():
    for name, content, _ in corpus()[::8]:
        document = as_served(decode(content))
        try:
            yield name, document, read_form(document)
        except Failure:
            continue


def test_an_untouched_form_gives_back_every_byte():
    forms = list(real_forms())
    assert len(forms) > 200
    for name, document, form in forms:
        assert write_form(document.policy, form).text == document.source.text, name


def test_the_text_says_what_the_edited_form_does():
    chance = random.Random(1)
    ids = iter(range(-1, -1_000_000, -1))

    def shaken(fields, key):
        kept = [f if chance.random() < 0.8 else f._replace(value="/new") for f in fields]
        kept = [field for field in kept if chance.random() < 0.8]
        return [*kept, Field(next(ids), key, "/added")]

    def content(form):
        return [[f[1:] for f in (*group.agents, *group.rules)] for group in form.groups]

    for name, document, form in real_forms():
        groups = [group for group in form.groups if chance.random() < 0.7]
        wanted = Form(
            [
                FormGroup(shaken(group.agents, "User-agent"), shaken(group.rules, "Allow"))
                for group in [*groups, FormGroup([], [])]
            ],
            shaken(form.sitemaps, "Sitemap"),
        )
        if len(wanted.fields()) > MOST_FIELDS:
            continue
        text, lines = write_form(document.policy, wanted)
        after = as_served(text)
        assert content(read_form(after)) == content(wanted), name
        for field in wanted.fields():
            assert after.policy.tree.lines[lines[field.id] - 1].value == field.value, name
        comments = [
            sorted(line.comment for line in each.policy.tree.lines if line.comment)
            for each in (document, after)
        ]
        assert comments[0] == comments[1], name
