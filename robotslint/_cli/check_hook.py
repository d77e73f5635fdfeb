"""What `check --hook` looks at. pre-commit passes no deleted file, and no link to a changed one."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from robotslint._cli.inputs import Inputs, Location
from robotslint._core.messages import Message
from robotslint._core.wording import quote
from robotslint._inputs import filenames
from robotslint._project import files
from robotslint._project.config import FILE_NAMES, Target
from robotslint._project.git import Repository
from robotslint._project.search import files_under
from robotslint._project.targets import no_targets, target_named


def touched_files(passed: Sequence[Location], inputs: Inputs) -> list[Location]:
    project = inputs.project
    chosen = list(passed)
    touched = _touched()
    if touched:
        ours = [
            path
            for path in files_under(Path())
            if filenames.is_robots_expect(path.name) or filenames.is_robots(path.name)
        ]
        changed = {files.absolute(path) for path in touched}
        chosen += [path for path in ours if not changed.isdisjoint(_link_targets(path))]
        for path in touched:
            if not os.path.lexists(path) and not project.is_excluded(path):
                chosen += _after_deletion(path, ours, inputs)
    if not chosen and not inputs.notices:
        inputs.notices.append(Message("This change touches no robots.txt and no expect file."))
    return chosen


def _after_deletion(path: Path, ours: list[Path], inputs: Inputs) -> list[Path]:
    """The expect files whose assertions may now be about nothing."""
    if "node_modules" in path.parts:
        return []
    if filenames.is_robots_expect(path.name):
        inputs.notices.append(
            Message("{file} was removed, so its assertions are no longer checked.", file=path)
        )
    elif filenames.is_robots(path.name) or filenames.is_source_code(path.as_posix()):
        inputs.notices.append(
            Message(
                "{file} was removed. Crawlers may fetch everything on a site that has no "
                "robots.txt.",
                file=path,
            )
        )
        return [each for each in ours if each == inputs.project.expect_file(path)]
    return []


def _link_targets(path: Path) -> Iterator[Path]:
    """Each file that a symbolic link leads through."""
    seen: set[Path] = set()
    while path.is_symlink() and path not in seen:
        seen.add(path)
        following = path.parent / os.readlink(path)
        yield files.absolute(following)
        path = Path(os.path.realpath(following.parent), following.name)
        yield path


def touched_targets(passed: Sequence[Location], names: list[str], inputs: Inputs) -> list[Target]:
    """The targets whose sources or expect file the change touches."""
    paths = [*(path for path in passed if isinstance(path, Path)), *_touched()]
    touched = {files.absolute(path) for path in paths}
    configs = {inputs.config.folder: inputs.config}
    root = files.repository_root(Path())
    for name in Repository(root).files(untracked=False) if root else ():
        if root and name.rpartition("/")[2] in FILE_NAMES and (root / name).is_file():
            config = inputs.project.config(files.relative(root / name))
            configs.setdefault(config.folder, config)
    known = [(config, target) for config in configs.values() for target in config.targets]
    if names:
        known = [(inputs.config, target_named(inputs.config, name)) for name in names]
    if not known:
        inputs.notices += no_targets().messages
    chosen = []
    for config, target in known:
        name = quote(target.name)
        near = (path for path in touched if path.is_relative_to(config.folder))
        outside = [glob for glob in target.sources if glob.startswith("../")]
        if (
            (target.is_built and target.expect in touched)
            or any(config.covers(target.sources, path) for path in near)
            or any(config.covers(outside, path) for path in touched)
        ):
            chosen.append(target)
        elif target.sources:
            inputs.notices.append(
                Message(
                    "The target {name} was not checked, because its sources did not change.",
                    name=name,
                )
            )
        else:
            inputs.notices.append(
                Message(
                    'The target {name} was not checked, because it has no "sources".', name=name
                )
            )
    return chosen


def _touched() -> list[Path]:
    root = files.repository_root(Path())
    return [files.relative(root / name) for name in Repository(root).touched()] if root else []
