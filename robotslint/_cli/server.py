"""robotslint server"""

from argparse import SUPPRESS, Namespace
from importlib.util import find_spec

from robotslint._cli.arguments import Parser
from robotslint._core.errors import Failure
from robotslint._core.messages import Message


def configure(parser: Parser) -> None:
    # Some clients add this to every server's command.
    parser.add_argument("--stdio", action="store_true", help=SUPPRESS)


def run(args: Namespace) -> int:
    if find_spec("pygls") is None:
        raise Failure(
            Message(
                "The language server needs the extra robotslint[lsp]. In a checkout of "
                'robotslint, run: pip install ".[lsp]"'
            )
        )
    from robotslint._server.protocol import create_server

    create_server().start_io()
    return 0
