"""Real Neovim, set up with the snippet from the manual."""

import shutil
from pathlib import Path

import pytest
from support import on_path, require, run, snippets, write

# Headless Neovim exits 0 after a Lua error, so the script has to fail by itself.
SCRIPT = """
local function wait_for(codes)
  local function seen()
    return table.concat(vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0)), ",")
  end
  assert(vim.wait(60000, function() return seen() == codes end), "diagnostics: " .. seen())
end
local ok, problem = pcall(function()
%s
end)
if not ok then
  io.stderr:write(tostring(problem))
  vim.cmd("cquit")
end
vim.cmd("qall!")
"""
APPLY_THE_FIX = """
  wait_for("path-start")
  local found = vim.diagnostic.get(0)[1]
  assert(found.lnum == 2 and found.col == 10, vim.inspect(found))
  vim.api.nvim_win_set_cursor(0, { 3, 10 })
  vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.title:find("^Add") end })
  assert(vim.wait(60000, function() return vim.bo.modified end), "the fix was not applied")
  vim.cmd("write")
  wait_for("")
"""


def neovim(name, steps, folder):
    require(shutil.which("nvim"), "Neovim is not installed")
    (init,) = snippets("docs/editors.md", "lua")
    write({"init.lua": init, "steps.lua": SCRIPT % steps})
    homes = {f"XDG_{kind}_HOME": str(folder / "home") for kind in ("CONFIG", "DATA", "STATE")}
    arguments = ("--headless", "-n", "-u", "init.lua", name, "-c", "luafile steps.lua")
    result = run(*arguments, command=["nvim"], env={**homes, **on_path()})
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("name", ["robots.txt", "robots-staging.txt"])
def test_a_finding_is_shown_fixed_and_gone(name, repo):
    write({name: "# 🤖\r\nUser-agent: *\r\nDisallow: café/\r\n"})
    neovim(name, APPLY_THE_FIX, repo)
    assert Path(name).read_bytes().decode() == "# 🤖\r\nUser-agent: *\r\nDisallow: /café/\r\n"


def test_an_expect_file_is_checked_as_it_is_typed(repo):
    write({"robots.txt": "User-agent: *\nDisallow: /admin/\n", "robots.expect": "/cart/ blocked\n"})
    steps = """
      wait_for("expectation-failed")
      vim.api.nvim_buf_set_lines(0, 0, 1, true, { "/admin/ blocked" })
      wait_for("")
    """
    neovim("robots.expect", steps, repo)
