"""What crawlers may fetch, as the page shows it."""

from collections import Counter
from itertools import islice

from robotslint._core.messages import Message, Plural
from robotslint._core.wording import crawler_listing, shorten
from robotslint._inputs.document import Document
from robotslint._matching import crawlers
from robotslint._matching.bulk import BulkMatcher
from robotslint._matching.patterns import PathRule, allows
from robotslint._matching.policy import relevant_crawlers
from robotslint._matching.preferences import ONLY_ASKS, Preferences
from robotslint._matching.proofs.access import access_by_crawler
from robotslint._matching.urls import typed_path
from robotslint._web.crawler_order import best_known_first
from robotslint._web.documents import caveats, document_of
from robotslint._web.urls import Urls

_CATEGORIES = ("search", "ai-training", "ai-search", "ai-user", "social")
_LONGEST_SHOWN = 300


def agents_for(document: Document, typed: str) -> list[str]:
    names = crawlers.expand([typed.strip() or crawlers.GOOGLEBOT])
    return crawlers.with_named(names, relevant_crawlers(document.policy))


def _reason(rule: PathRule | None) -> Message:
    if rule is None:
        return Message("No rule matches, so it is allowed.")
    if rule.allow:
        return Message("The rule on line {line} allows it.", line=rule.line)
    return Message("The rule on line {line} blocks it.", line=rule.line)


def verdicts(text: str, urls: Urls, agent: str, only_blocked: bool, most: int) -> dict[str, object]:
    """One verdict for each URL and each set of crawlers that obey the same groups."""
    document = document_of(text)
    policy = document.policy
    agents = agents_for(document, agent)
    paths = [each.path for each in urls.listed]
    classes = [
        (names, BulkMatcher(policy.merged(groups)).deciding(paths))
        for groups, names in policy.group_by_rules(agents).items()
    ]
    blocked = {i for _, rules in classes for i, rule in enumerate(rules) if not allows(rule)}
    weight_name = urls.reader.weight_name if urls.reader else ""
    rows = (
        {
            "url": url,
            "crawlers": crawler_listing(names, 3),
            "allowed": allows(rule),
            "reason": _reason(rule),
            "line": rule and rule.line,
            "rule": rule and shorten(rule.text, _LONGEST_SHOWN),
            "weight": f"{shorten(weight_name)} {weight:,}".lstrip() if weight else None,
        }
        for index, (url, _, weight) in enumerate(urls.listed)
        for names, rules in classes
        if not (allows(rule := rules[index]) and only_blocked)
    )
    shown = list(islice(rows, most + 1))
    summary = Plural(
        "Blocked: {blocked:,} of {count} URL.",
        "Blocked: {blocked:,} of {count} URLs.",
        len(paths),
        blocked=len(blocked),
    )
    guesses = [
        crawlers.did_you_mean(name, right) for name in agents if (right := crawlers.near_miss(name))
    ]
    return {
        "verdicts": shown[:most],
        "hasMore": len(shown) > most,
        "summary": summary if len(paths) > 1 else "",
        "problems": [*guesses, *caveats(document), *urls.problems],
        "remarks": [*urls.remarks, *(crawlers.caveats(agents, policy.named) if paths else [])],
    }


def access(text: str, url: str | None) -> dict[str, object]:
    """For each search, AI and social crawler: how much of the site it may fetch, and one URL."""
    document = document_of(text)
    path = typed_path(url) if url else None
    members = {purpose: best_known_first(purpose) for purpose in _CATEGORIES}
    rules = {name: document.possible_rules(name) for names in members.values() for name in names}
    found = access_by_crawler(rules)
    preferences = Preferences(document.policy)

    def row(name: str, crawler: crawlers.Crawler) -> dict[str, object]:
        asked = [shorten(each.text) for each in preferences.for_crawler(name)]
        return {
            "name": name,
            "operator": crawler.operator,
            "access": found[name].name.lower(),
            "allowed": allows(rules[name][0].deciding(path)) if path else None,
            "remarks": crawler.remarks(),
            "preferences": asked,
        }

    categories = [
        {
            "id": purpose,
            "counts": [
                {"access": kind.name.lower(), "count": count}
                for kind, count in Counter(found[name] for name in names).most_common()
            ],
            "crawlers": [row(*each) for each in names.items()],
        }
        for purpose, names in members.items()
    ]
    return {
        "categories": categories,
        "remarks": [ONLY_ASKS] if preferences else [],
    }
