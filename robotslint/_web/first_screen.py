"""What the page shows before the engine has loaded. The build writes it out as JSON."""

from robotslint._core.catalogues import languages
from robotslint._core.limits import FILE_BYTES, SITEMAP_BYTES
from robotslint._core.version import VERSION
from robotslint._editing.generator import Request, generate
from robotslint._editing.presets import PRESETS
from robotslint._matching import crawlers
from robotslint._web.crawler_order import best_known_first
from robotslint._web.forms import read_form
from robotslint._web.texts import CATEGORY_NAMES, TEXTS


def _file(request: Request) -> dict[str, object]:
    text = generate(request).source.text
    return {"text": text, **read_form(text)}


def starting_data() -> dict[str, object]:
    """What is the same in every language."""
    return {
        "version": VERSION,
        "languages": languages(),
        "mostBytes": FILE_BYTES,
        "mostListBytes": SITEMAP_BYTES,
        "defaultAgent": crawlers.GOOGLEBOT,
        "file": _file(Request()),
        "presets": {name: _file(preset.request) for name, preset in PRESETS.items()},
        "crawlers": [
            {"name": name, "operator": crawler.operator, "category": purpose}
            for purpose in crawlers.PURPOSES
            for name, crawler in best_known_first(purpose).items()
        ],
    }


def texts() -> dict[str, object]:
    """The texts, in the current language."""
    return {
        "page": {key: str(message) for key, message in TEXTS.items()},
        "presets": {
            name: {"title": str(preset.title), "description": str(preset.description)}
            for name, preset in PRESETS.items()
        },
        "categories": {
            purpose: {"title": str(CATEGORY_NAMES[purpose]), "description": str(description)}
            for purpose, description in crawlers.PURPOSES.items()
        },
    }
