"""Where frameworks look for the source of a robots.txt, and what else is there."""

import os
from collections.abc import Iterator
from pathlib import Path

from robotslint._inputs import filenames

# For each folder of static files, the folders whose code or template makes the same URL.
_GENERATING_FOLDERS = {
    "public": ("app", "src/app", "pages", "src/pages", "app/routes", "src/routes", "server/routes"),
    "static": ("src/routes", "layouts"),
}
# As in src/routes/robots.txt/+server.ts.
_DEEPEST_SOURCE = 4


def rivals(path: Path) -> list[Path]:
    """The other files that, by their names, make the robots.txt of the same site."""
    for site in path.parents[:_DEEPEST_SOURCE]:
        for static, folders in _GENERATING_FOLDERS.items():
            places = [site / folder for folder in (static, *folders)]
            if path.parent in places or path.parent.parent in places:
                found = [each for place in places for each in _sources_in(place, site)]
                if path in found and found[1:]:
                    return [each for each in found if not _is_same_file(each, path)]
    return []


def _sources_in(folder: Path, site: Path) -> Iterator[Path]:
    for name in _names_in(folder):
        if "robots" not in name:
            continue
        entry = folder / name
        for path in [entry / inner for inner in _names_in(entry)] or [entry]:
            inside = path.relative_to(site).as_posix()
            if filenames.is_source_code(inside):
                is_source = folder.name not in (*_GENERATING_FOLDERS, "layouts") and (
                    folder.name == "app" or not filenames.is_metadata_name(inside)
                )
            else:
                is_source = path.name == "robots.txt" and folder.name in (
                    *_GENERATING_FOLDERS,
                    "app",
                    "layouts",
                )
            if is_source and path.is_file():
                yield path


def _names_in(folder: Path) -> list[str]:
    return sorted(os.listdir(folder)) if os.access(folder, os.R_OK) and folder.is_dir() else []


def _is_same_file(first: Path, second: Path) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def proper_place(path: Path, top: Path) -> Path | None:
    """Where a robots.ts of Next.js must be moved, if it is not served from where it is.

    None if the app has a source in the right place, which may import this one.
    """
    if path.parent.name == "app":
        return None
    site = path.parents[path.parent.name in ("src", "pages", "public")]
    inside = [folder for folder in path.parents if folder.is_relative_to(top) and folder != top]
    apps = [folder for folder in inside if folder.name == "app" and not _is_package(folder)]
    if apps and not any(_is_package(each) for each in inside if each.is_relative_to(apps[-1])):
        app = apps[-1]
    elif _is_package(site):
        app = site / ("src/app" if (site / "src/app").is_dir() else "app")
    else:
        return None
    is_served = any(
        filenames.is_source_code(each.as_posix()) for each in _sources_in(app, app.parent)
    )
    return None if is_served else app / path.name


def _is_package(folder: Path) -> bool:
    return (folder / "package.json").exists()
