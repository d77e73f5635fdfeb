"""The linter and test runner for robots.txt. Only the names in `__all__` are public."""

from robotslint._api import Robots, Verdict, diff, lint, parse
from robotslint._diagnostics import Diagnostic
from robotslint._errors import NotProved, TooLarge
from robotslint._proofs.compare import Change
from robotslint._version import VERSION as __version__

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
