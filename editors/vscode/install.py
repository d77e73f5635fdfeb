"""Installs the robotslint that comes with the extension, in an environment of its own."""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("robotslint needs Python 3.11 or later.")

here = Path(__file__).resolve().parent
(wheel,) = (here / "dist").glob("*.whl")
python = here / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
for command in (
    [sys.executable, "-I", "-m", "venv", "--clear", str(here / "venv")],
    [str(python), "-I", "-m", "pip", "install", "--disable-pip-version-check", f"{wheel}[lsp]"],
):
    if subprocess.call(command):
        sys.exit("robotslint was not installed. The lines above say why.")
print('robotslint is installed. If no findings appear, run "robotslint: Restart the server".')
