"""Starting points for a new file, for `init` and for the page."""

from typing import NamedTuple

from robotslint._core.messages import Message
from robotslint._editing.generator import AGENT, ALLOW, DISALLOW, Request
from robotslint._matching.names import STAR


class Preset(NamedTuple):
    title: Message
    description: Message
    request: Request


PRESETS = {
    "allow-all": Preset(
        Message("Allow all"),
        Message("Every crawler may fetch every page."),
        Request([(DISALLOW, "")]),
    ),
    "staging": Preset(
        Message("Staging site"),
        Message(
            "Crawlers may fetch nothing. Never publish this on the live site, and use a password "
            "to keep a site private."
        ),
        Request([(DISALLOW, "/")]),
    ),
    "wordpress": Preset(
        Message("WordPress"),
        Message("Crawlers stay out of the admin area, apart from the script that pages call."),
        Request([(DISALLOW, "/wp-admin/"), (ALLOW, "/wp-admin/admin-ajax.php")]),
    ),
    "no-ai-training": Preset(
        Message("No AI training"),
        Message("Crawlers that collect AI training data are blocked. Search engines are not."),
        Request([(DISALLOW, "")], blocked=["@ai-training"]),
    ),
}


def with_presets(names: list[str], request: Request) -> Request:
    """What the presets ask for, and then what the user does."""
    requests = [*(PRESETS[name].request for name in names), request]
    lines = [line for each in requests for line in each.lines]
    # A preset's empty rule only stands in for the paths of a * group that has none.
    if names:
        lines = [(AGENT, STAR), *(line for line in lines if line != (DISALLOW, ""))]
    return Request(lines, request.sitemaps, [name for each in requests for name in each.blocked])
