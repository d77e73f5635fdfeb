"""The translations. A language is one file, locale/LANGUAGE.po."""

from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from robotslint._core.errors import InvalidValue
from robotslint._core.messages import Message, use_translations
from robotslint._core.wording import listing, quote

ENGLISH = "en"
_FOLDER = files("robotslint._core") / "locale"


def languages() -> list[str]:
    names = [each.name for each in _FOLDER.iterdir()] if _FOLDER.is_dir() else []
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def language_named(typed: str) -> str:
    for language in languages():
        if language.lower() == typed.strip().lower():
            return language
    raise InvalidValue(
        Message(
            "There is no translation into {language}. The languages are {languages}.",
            language=quote(typed),
            languages=listing([quote(each) for each in languages()]),
        )
    )


def use_language(typed: str) -> None:
    """A message that the catalogue lacks stays in English."""
    language = language_named(typed)
    if language == ENGLISH:
        use_translations(NullTranslations())
        return
    import polib

    catalogue = polib.pofile((_FOLDER / f"{language}.po").read_text("utf-8"))
    use_translations(GNUTranslations(BytesIO(catalogue.to_binary())))
