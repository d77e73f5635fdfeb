"""Each translation fits the English that it stands for. One that is missing is no fault."""

import re
import string

import polib
import pytest
from babel.messages.extract import extract_from_dir
from support import ROOT

from robotslint._core import catalogues
from robotslint._core.catalogues import ENGLISH, use_language
from robotslint._core.messages import Message, Plural, current_language

FILES = sorted((ROOT / "robotslint" / "_core" / "locale").glob("*.po"))
# What a reader types or looks for: code, options, and lines of a robots.txt or commands in quotes.
LITERAL = re.compile(r'`[^`]+`|(?<![\w-])--[a-z][a-z-]+|"(?:[A-Z][\w-]+:|robotslint )[^"]*"')


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def catalogue(path):
    return polib.pofile(str(path), encoding="utf-8")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language(ENGLISH)


@pytest.fixture(scope="module")
def extracted():
    found = extract_from_dir(
        ROOT / "robotslint",
        keywords={"Message": None, "Plural": (1, 2)},
        directory_filter=lambda folder: not folder.endswith("__pycache__"),
    )
    return {(text, "") if isinstance(text, str) else text for _, _, text, _, _ in found}


def placeholders(text):
    return {tuple(field) for _, *field in string.Formatter().parse(text) if field[0] is not None}


def translations(entry):
    return [text for text in (entry.msgstr, *entry.msgstr_plural.values()) if text]


def unlike_the_english(catalogue, parts):
    """The translations whose parts are those of no English form."""
    return [
        text
        for entry in catalogue
        for text in translations(entry)
        if parts(text) not in (parts(entry.msgid), parts(entry.msgid_plural or entry.msgid))
    ]


def test_every_language_is_checked():
    assert catalogues.languages() == [ENGLISH, *(each.stem for each in FILES)]
    assert "mr" in catalogues.languages()


def test_the_header_names_the_language(path):
    use_language(path.stem)
    assert current_language() == path.stem


def test_placeholders_keep_their_names_and_formats(catalogue):
    assert unlike_the_english(catalogue, placeholders) == []


def test_code_options_and_lines_to_type_are_kept(catalogue):
    assert unlike_the_english(catalogue, lambda text: set(LITERAL.findall(text))) == []


def test_a_plural_has_all_the_forms_of_its_language_or_none(catalogue):
    forms = int(re.search(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[1])
    for entry in catalogue:
        assert len(translations(entry)) in (0, forms if entry.msgid_plural else 1), entry.msgid


def test_no_entry_is_obsolete_fuzzy_or_repeated(catalogue, extracted):
    """After a message is reworded, update the catalogue as docs/translating.md says."""
    keys = [(entry.msgid, entry.msgid_plural) for entry in catalogue]
    assert [key for key in keys if key not in extracted] == []
    assert [entry.msgid for entry in catalogue if entry.obsolete or entry.fuzzy] == []
    assert len(keys) == len(set(keys))


def test_no_entry_has_a_source_location(catalogue):
    assert [entry.msgid for entry in catalogue if entry.occurrences] == []


def test_no_translation_has_a_character_that_the_terminal_output_escapes(catalogue):
    def hidden(text):
        return {char for char in text if not char.isprintable()}

    assert unlike_the_english(catalogue, hidden) == []


def test_every_message_is_shown_in_its_translation(path, catalogue):
    use_language(path.stem)
    for entry in catalogue.translated_entries():
        english = entry.msgid + entry.msgid_plural
        values = {name: 7 if spec else f"<{name}>" for name, spec, _ in placeholders(english)}
        if not entry.msgid_plural:
            assert str(Message(entry.msgid, **values)) == entry.msgstr.format_map(values)
            continue
        values.pop("count", None)
        for count in (0, 1, 2, 5, 21, 1000):
            forms = [text.format(count=f"{count:,}", **values) for text in translations(entry)]
            assert str(Plural(entry.msgid, entry.msgid_plural, count, **values)) in forms


def test_a_missing_or_empty_entry_stays_in_english(path, catalogue, monkeypatch, tmp_path):
    catalogue[:] = [
        polib.POEntry(msgid="kept", msgstr="translated"),
        polib.POEntry(msgid="empty", msgstr=""),
        polib.POEntry(msgid="one", msgid_plural="many", msgstr_plural={0: "", 1: ""}),
    ]
    catalogue.save(str(tmp_path / path.name))
    monkeypatch.setattr(catalogues, "_FOLDER", tmp_path)
    use_language(path.stem)
    messages = [Message("kept"), Message("empty"), Message("missing"), Plural("one", "many", 2)]
    assert list(map(str, messages)) == ["translated", "empty", "missing", "many"]
