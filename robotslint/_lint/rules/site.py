"""What the file does to a built site."""

from collections.abc import Iterable, Iterator

from robotslint._core.diagnostics import ERROR, WARNING
from robotslint._core.messages import Message, Plural
from robotslint._core.wording import listing, quote
from robotslint._lint.model import File, Finding, Stage, rule
from robotslint._matching import crawlers
from robotslint._matching.crawlers import GOOGLEBOT
from robotslint._matching.patterns import PathRule, allows
from robotslint._matching.ruleset import RuleSet

_SITEMAP = "<urlset><url><loc>https://example.com/docs/</loc></url></urlset>\n"
_STYLED = '<link rel="stylesheet" href="/theme/site.css">\n'
_NOINDEX = '<meta name="robots" content="noindex">\n'


def _blocking(path: str) -> str:
    return f"User-agent: *\nDisallow: {path}\n"


def _blocked(rules: RuleSet, paths: Iterable[str]) -> dict[PathRule, list[str]]:
    by_rule: dict[PathRule, list[str]] = {}
    for path in dict.fromkeys(paths):
        blocker = rules.deciding(path)
        if blocker and not blocker.allow:
            by_rule.setdefault(blocker, []).append(path)
    return by_rule


def _examples(paths: list[str]) -> Message:
    return listing([quote(path) for path in paths], 3)


@rule(
    "site-page-blocked",
    ERROR,
    Stage.SITE,
    order=10,
    summary=Message("A URL in the sitemap is blocked (with `--site`)."),
    why=Message(
        "The sitemap asks Google to index the page, and the robots.txt forbids it to look."
    ),
    bad={"robots.txt": _blocking("/docs/"), "sitemap.xml": _SITEMAP},
    good={"robots.txt": _blocking("/admin/"), "sitemap.xml": _SITEMAP},
    silent=[
        {
            "robots.txt": "User-agent: *\nDisallow: /docs/old/\nUser-agent: GPTBot\nDisallow: /",
            "sitemap.xml": "https://example.com/docs/",
        }
    ],
)
def site_page_blocked(file: File) -> Iterator[Finding]:
    listed = file.site.listed if file.site else []
    for blocker, paths in _blocked(file.policy.rules_for(GOOGLEBOT), listed).items():
        yield Finding(
            blocker.node.value_span,
            Plural(
                "Googlebot may not fetch {count} URL that the sitemap lists: {paths}.",
                "Googlebot may not fetch {count} URLs that the sitemap lists: {paths}.",
                len(paths),
                paths=_examples(paths),
            ),
            Message("Narrow this rule, or take those pages out of the sitemap."),
            suppresses=(),
        )


@rule(
    "site-asset-blocked",
    WARNING,
    Stage.SITE,
    order=20,
    summary=Message(
        "A crawlable page's own CSS, script or share image is blocked (with `--site`)."
    ),
    why=Message(
        "Google needs a page's styles and scripts to render it, and the crawlers that build link "
        "previews need its `og:image` or `twitter:image`. Files on other hosts are left out, "
        "since another robots.txt applies to them."
    ),
    bad={"robots.txt": _blocking("/theme/"), "index.html": _STYLED},
    good={"robots.txt": _blocking("/admin/"), "index.html": _STYLED},
    silent=[
        {
            "robots.txt": "User-agent: *\nDisallow: /admin/",
            "admin/index.html": '<script src="own.js"></script>',
        }
    ],
)
def site_asset_blocked(file: File) -> Iterator[Finding]:
    if file.site is None:
        return
    # By deciding line: who is shut out, and from which files.
    found: dict[int, tuple[PathRule, list[str], dict[str, None]]] = {}
    social = file.policy.group_by_rules(crawlers.category("social")).values()
    for names in ([GOOGLEBOT], *social):
        rules = file.policy.rules_for(names[0])
        needed = (
            path
            for page in file.site.pages
            if allows(rules.deciding(page.path))
            for path in (page.assets if names == [GOOGLEBOT] else page.share_images)
        )
        for blocker, paths in _blocked(rules, needed).items():
            _, agents, files = found.setdefault(blocker.line, (blocker, [], {}))
            agents += names
            files.update(dict.fromkeys(paths))
    for blocker, agents, files in found.values():
        values = {"crawlers": listing(agents, 3), "paths": _examples(list(files))}
        yield Finding(
            blocker.node.value_span,
            Plural(
                "{crawlers} may not fetch {count} file that your pages need: {paths}.",
                "{crawlers} may not fetch {count} files that your pages need: {paths}.",
                len(files),
                **values,
            )
            if GOOGLEBOT in agents
            else Plural(
                "{crawlers} may not fetch {count} image that link previews of your pages use: "
                "{paths}.",
                "{crawlers} may not fetch {count} images that link previews of your pages use: "
                "{paths}.",
                len(files),
                **values,
            ),
            Message("Narrow this rule, or add an Allow for those files."),
            suppresses=(),
            consequences=(blocker.node.value_span,),
        )


@rule(
    "site-noindex-blocked",
    WARNING,
    Stage.SITE,
    order=30,
    summary=Message("A page that carries noindex is blocked (with `--site`)."),
    why=Message(
        "A crawler that may not fetch a page never sees its noindex, so the URL can stay in "
        "search results through links to it."
    ),
    bad={"robots.txt": _blocking("/thanks"), "thanks.html": _NOINDEX},
    good={"robots.txt": _blocking("/admin/"), "thanks.html": _NOINDEX},
    silent=[
        {
            "robots.txt": "User-agent: *\nDisallow: /a.html",
            "a.html": '<meta name="robots" content="max-image-preview: none">',
        }
    ],
)
def site_noindex_blocked(file: File) -> Iterator[Finding]:
    hidden = file.site.noindex_by_tag if file.site else []
    for blocker, paths in _blocked(file.policy.rules_for(GOOGLEBOT), hidden).items():
        yield Finding(
            blocker.node.value_span,
            Plural(
                "Google may still list {paths}, because Googlebot may not fetch the page and so "
                "never sees its noindex.",
                "Google may still list {paths}, because Googlebot may not fetch these {count} "
                "pages and so never sees their noindex.",
                len(paths),
                paths=_examples(paths),
            ),
            Message(
                "Let crawlers fetch those pages. It is their noindex that keeps them out of search."
            ),
            suppresses=(),
        )
