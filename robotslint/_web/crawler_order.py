"""The order in which the page lists crawlers, since it shows only the first few at once."""

from robotslint._matching import crawlers
from robotslint._matching.crawlers import Crawler

_BEST_KNOWN = (
    *("Googlebot", "bingbot", "DuckDuckBot"),
    *("GPTBot", "ClaudeBot", "Google-Extended", "CCBot"),
    *("OAI-SearchBot", "PerplexityBot", "Claude-SearchBot"),
    *("ChatGPT-User", "Claude-User", "Perplexity-User"),
    *("facebookexternalhit", "Twitterbot", "LinkedInBot"),
    *("AdsBot-Google", "Mediapartners-Google", "AhrefsBot", "SemrushBot"),
)


def best_known_first(purpose: str) -> dict[str, Crawler]:
    names = crawlers.category(purpose)
    ordered = [*(name for name in _BEST_KNOWN if name in names), *names]
    return {name: crawler for name in ordered if (crawler := crawlers.known(name))}
