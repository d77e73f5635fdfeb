"""The linter and test runner for robots.txt. Only the names in `__all__` are public."""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING

from robotslint._core.errors import NotProved, TooLarge
from robotslint._core.version import VERSION as __version__

# Run from a checkout's root, this folder hides the installed one, which alone has grammar/ in it.
__path__ = extend_path(__path__, __name__)

__all__ = [
    "Change",
    "Diagnostic",
    "NotProved",
    "Robots",
    "TooLarge",
    "Verdict",
    "__version__",
    "diff",
    "lint",
    "parse",
]

if TYPE_CHECKING:
    from robotslint._api import Robots, Verdict, diff, lint, parse
    from robotslint._core.diagnostics import Diagnostic
    from robotslint._matching.proofs.compare import Change
else:
    # On first use, so that the command line does not pay for it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module("robotslint._api"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
