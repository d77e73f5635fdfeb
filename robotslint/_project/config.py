"""robotslint.toml, and [tool.robotslint] in pyproject.toml."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from robotslint._core.errors import cannot_read, not_utf8
from robotslint._inputs import filenames
from robotslint._lint.settings import Settings

FILE_NAMES = ("robotslint.toml", "pyproject.toml")


class Target(NamedTuple):
    """One way to get the robots.txt that a site really serves. Its paths are absolute."""

    name: str
    folder: Path
    command: str | None
    env: Mapping[str, str]
    timeout: float
    output: Path | None
    site: Path | None
    expect: Path | None
    sources: tuple[str, ...]
    url: str | None

    @property
    def is_built(self) -> bool:
        return bool(self.command or self.output or self.site)

    @property
    def is_for_staging(self) -> bool:
        return filenames.is_for_staging(self.name)


class Config(NamedTuple):
    # Globs start from the folder of the file that holds them.
    folder: Path = Path()
    settings: Settings = Settings()
    exclude: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    per_file_ignores: tuple[tuple[str, frozenset[str]], ...] = ()
    targets: tuple[Target, ...] = ()
    language: str | None = None

    def covers(self, globs: Iterable[str], path: Path) -> bool:
        return any(_matches(glob, path, self.folder) for glob in globs)


def _matches(glob: str, path: Path, folder: Path) -> bool:
    """As in .gitignore, a folder stands for all under it, and a bare name for any depth."""
    while glob.startswith("../"):
        rest, folder = glob.removeprefix("../"), folder.parent
        glob = rest if rest.startswith("../") else f"/{rest}"
    parts = (path.relative_to(folder) if path.is_relative_to(folder) else path).parts
    glob = glob.rstrip("/")
    if "/" not in glob:
        return any(fnmatchcase(part, glob) for part in parts)
    glob = "/" + glob.removeprefix("./").removeprefix("/")
    return any(
        fnmatchcase("/" + "/".join(parts[:depth]), pattern)
        for depth in range(1, len(parts) + 1)
        for pattern in (glob, glob.replace("/**/", "/"))
    )


def read_config(name: Path, folder: Path, data: bytes) -> Config | None:
    """None for a pyproject.toml that has no table for us."""
    is_pyproject = name.name == "pyproject.toml"
    if is_pyproject and b"robotslint" not in data.replace(b"\0", b""):
        return None
    import tomllib

    from robotslint._project.config_keys import config_from, table_at

    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        tools = table.get("tool")
        if isinstance(tools, dict) and "robotslint" in tools and (is_pyproject or len(table) == 1):
            return config_from(folder, table_at("tool.robotslint", tools["robotslint"]))
        return None if is_pyproject else config_from(folder, table)
    except UnicodeDecodeError:
        raise not_utf8(name) from None
    except (ValueError, RecursionError) as error:
        raise cannot_read(name, error) from None
