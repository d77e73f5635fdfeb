"""The workflow that publishes the page."""

import shutil

import pytest
from support import ROOT, on_path, require, run


@pytest.mark.parametrize("command", [["actionlint"], ["zizmor", "--offline"]], ids=lambda c: c[0])
def test_the_workflow_passes_the_linters(command):
    program = shutil.which(command[0], path=on_path()["PATH"])
    require(program, f"{command[0]} is not installed")
    result = run(".github/workflows/pages.yml", cwd=ROOT, command=[program, *command[1:]])
    assert result.returncode == 0, result.stdout + result.stderr
