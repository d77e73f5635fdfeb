"""What the file does to a built site."""

from collections.abc import Iterable, Iterator

from robotslint._diagnostics import ERROR, WARNING
from robotslint._matching import crawlers
from robotslint._matching.crawlers import GOOGLEBOT
from robotslint._matching.patterns import Rule, allows
from robotslint._matching.ruleset import RuleSet
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._wording import count, listing, quote

_SITEMAP = "<urlset><url><loc>https://example.com/docs/</loc></url></urlset>\n"
_STYLED = '<link rel="stylesheet" href="/theme/site.css">\n'
_NOINDEX = '<meta name="robots" content="noindex">\n'


def _blocking(path: str) -> str:
    return f"User-agent: *\nDisallow: {path}\n"


def _blocked(rules: RuleSet, paths: Iterable[str]) -> dict[Rule, list[str]]:
    by_rule: dict[Rule, list[str]] = {}
    for path in dict.fromkeys(paths):
        blocker = rules.deciding(path)
        if blocker and not blocker.allow:
            by_rule.setdefault(blocker, []).append(path)
    return by_rule


def _examples(paths: list[str]) -> str:
    return listing([quote(path) for path in paths], 3)


@rule(
    "site-page-blocked",
    ERROR,
    Stage.SITE,
    "A URL in the sitemap is blocked (with `--site`).",
    why="""The sitemap asks Google to index the page, and the robots.txt forbids it to look.""",
    bad={"robots.txt": _blocking("/docs/"), "sitemap.xml": _SITEMAP},
    good={"robots.txt": _blocking("/admin/"), "sitemap.xml": _SITEMAP},
)
def site_page_blocked(file: File) -> Iterator[Finding]:
    listed = file.site.listed if file.site else []
    for blocker, paths in _blocked(file.policy.rules_for(GOOGLEBOT), listed).items():
        yield Finding(
            blocker.node.value_span,
            f"Googlebot may not fetch {count(len(paths), 'URL')} that the sitemap lists: "
            f"{_examples(paths)}",
            "narrow this rule, or take those pages out of the sitemap",
            claims=(),
        )


@rule(
    "site-asset-blocked",
    WARNING,
    Stage.SITE,
    "A crawlable page's own CSS, script or share image is blocked (with `--site`).",
    why="""Google needs a page's styles and scripts to render it, and the crawlers that build link
    previews need its `og:image` or `twitter:image`. Files on other hosts are left out, since
    another robots.txt governs them.""",
    bad={"robots.txt": _blocking("/theme/"), "index.html": _STYLED},
    good={"robots.txt": _blocking("/admin/"), "index.html": _STYLED},
)
def site_asset_blocked(file: File) -> Iterator[Finding]:
    if file.site is None:
        return
    # By deciding line: who is shut out, and from which files.
    found: dict[int, tuple[Rule, list[str], dict[str, None]]] = {}
    social = file.policy.classes(crawlers.category("social")).values()
    for names in ([GOOGLEBOT], *social):
        rules = file.policy.rules_for(names[0])
        needed = (
            path
            for page in file.site.pages
            if allows(rules.deciding(page.path))
            for path in (page.assets if names == [GOOGLEBOT] else page.share_images)
        )
        for blocker, paths in _blocked(rules, needed).items():
            _, shut_out, files = found.setdefault(blocker.line, (blocker, [], {}))
            shut_out += names
            files.update(dict.fromkeys(paths))
    for blocker, shut_out, files in found.values():
        if GOOGLEBOT not in shut_out:
            what = f"{listing(shut_out, 3)} may not fetch {count(len(files), 'share image')}"
        else:
            who = GOOGLEBOT + " and link previews" * (len(shut_out) > 1)
            what = f"this rule keeps {who} from {count(len(files), 'file')}"
        yield Finding(
            blocker.node.value_span,
            f"{what} that crawlable pages use: {_examples(list(files))}",
            "narrow this rule, or add an Allow for those files",
            claims=(),
            explains=(blocker.node.value_span,),
        )


@rule(
    "site-noindex-blocked",
    WARNING,
    Stage.SITE,
    "A page that carries noindex is blocked (with `--site`).",
    why="""A crawler that may not fetch a page never sees its noindex, so the URL can stay in search
    results through links to it.""",
    bad={"robots.txt": _blocking("/thanks"), "thanks.html": _NOINDEX},
    good={"robots.txt": _blocking("/admin/"), "thanks.html": _NOINDEX},
)
def site_noindex_blocked(file: File) -> Iterator[Finding]:
    hidden = [page.path for page in file.site.pages if page.noindex] if file.site else []
    for blocker, paths in _blocked(file.policy.rules_for(GOOGLEBOT), hidden).items():
        yield Finding(
            blocker.node.value_span,
            f"Googlebot may not fetch {count(len(paths), 'page')} with noindex, so it never sees "
            f"the tag and may still list {_examples(paths)}",
            "let those pages be crawled: their noindex is what keeps them out of search",
            claims=(),
        )
