"""robotslint.toml, and [tool.robotslint] in pyproject.toml."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from robotslint._core.diagnostics import WEIGHT, Severity
from robotslint._core.errors import InvalidValue, cannot_read, not_utf8
from robotslint._core.messages import Message, sentences
from robotslint._core.wording import quote, suggestion
from robotslint._lint.rules import rule_named
from robotslint._lint.settings import Settings
from robotslint._matching import crawlers

FILE_NAMES = ("robotslint.toml", "pyproject.toml")
_KEYS = (
    *("select", "ignore", "exclude", "templates", "fail-on"),
    *("max-size", "agents", "severity", "per-file-ignores"),
)


class Config(NamedTuple):
    # Globs start from the folder of the file that holds them.
    folder: Path = Path()
    settings: Settings = Settings()
    exclude: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    per_file_ignores: tuple[tuple[str, frozenset[str]], ...] = ()

    def covers(self, globs: Iterable[str], path: Path) -> bool:
        return any(_matches(glob, path, self.folder) for glob in globs)


def _matches(glob: str, path: Path, folder: Path) -> bool:
    """As in .gitignore, a folder stands for all under it, and a bare name for any depth."""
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

    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        tools = table.get("tool")
        if isinstance(tools, dict) and "robotslint" in tools and (is_pyproject or len(table) == 1):
            return _config(folder, _table("tool.robotslint", tools["robotslint"]))
        return None if is_pyproject else _config(folder, table)
    except UnicodeDecodeError:
        raise not_utf8(name) from None
    except (ValueError, RecursionError) as error:
        raise cannot_read(name, error) from None


def _config(folder: Path, table: Mapping[str, Any]) -> Config:
    for key in table:
        if key not in _KEYS:
            hint = suggestion(key, _KEYS) or Message(
                "The manual's page on configuration lists the settings."
            )
            raise InvalidValue(sentences(Message("{key} is not a setting.", key=quote(key)), hint))
    defaults = Settings()
    max_size = table.get("max-size", defaults.max_size)
    if type(max_size) is not int or max_size < 1:
        raise InvalidValue(Message("max-size must be a number of characters, such as 100000."))
    agents = crawlers.expand(_strings("agents", table.get("agents", list(defaults.agents))))
    if not agents:
        raise InvalidValue(
            Message('"agents" must name a crawler, or no assertion would be checked.')
        )
    settings = Settings(
        select=_rules("select", table["select"]) if "select" in table else None,
        ignore=_rules("ignore", table.get("ignore", [])),
        severity={
            rule_named(name).name: _severity(f"severity.{name}", level)
            for name, level in _table("severity", table.get("severity", {})).items()
        },
        fail_on=_severity("fail-on", table.get("fail-on", defaults.fail_on)),
        max_size=max_size,
        agents=tuple(agents),
    )
    per_file = _table("per-file-ignores", table.get("per-file-ignores", {}))
    return Config(
        folder,
        settings,
        exclude=_strings("exclude", table.get("exclude", [])),
        templates=_strings("templates", table.get("templates", [])),
        per_file_ignores=tuple(
            (glob, _rules(f"per-file-ignores.{glob}", names)) for glob, names in per_file.items()
        ),
    )


def _table(key: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InvalidValue(Message("{key} must be a table, under a line [{key}].", key=key))
    return value


def _strings(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InvalidValue(Message('{key} must be a list of strings, such as ["a", "b"].', key=key))
    return tuple(item.strip() for item in value)


def _rules(key: str, value: object) -> frozenset[str]:
    return frozenset(rule_named(name).name for name in _strings(key, value))


def _severity(key: str, value: object) -> Severity:
    for level in WEIGHT:
        if str(value).strip().lower() == level:
            return level
    problem = Message(
        '{key} must be "error", "warning" or "note", not {value}.', key=key, value=quote(str(value))
    )
    raise InvalidValue(sentences(problem, suggestion(str(value), WEIGHT)))
