"""The user's paths with their archives unpacked, and the user's own name for every file in them."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dashboard.readers.archives import ARCHIVE_SUFFIX, Allowance, OverLimit, extract, is_archive
from dashboard.readers.memo import forget
from dashboard.readers.scratch import scratch_folder
from dashboard.readers.walk import is_litter
from dashboard.results.point import Problem


class Root(NamedTuple):
    path: Path  # an absolute file or folder
    name: str  # what the user calls it


@dataclass
class Unpacked:
    roots: list[Root] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # under real paths; `for_user` renames them
    allowance: Allowance = field(default_factory=Allowance)
    _names: dict[str, str] = field(default_factory=dict)
    _fences: list[Path] = field(default_factory=list)  # our own folders, whose names mean nothing

    @property
    def folders(self) -> list[Path]:
        """The folders that were given, and those that archives were unpacked into."""
        return [root.path for root in self.roots if root.path.is_dir()]

    def name(self, path: str | os.PathLike[str]) -> str:
        """A real path as the user knows it, such as "bundle.zip/results/box/r4/point.yaml"."""
        path = Path(path)
        for folder in (path, *path.parents):
            if (name := self._names.get(str(folder))) is not None:
                rest = path.relative_to(folder).parts
                return "/".join((name.rstrip("/"), *rest) if name not in ("", ".") else rest) or name or "your files"
        return path.name if any(fence.is_relative_to(path) for fence in self._fences) else str(path)

    def scrub(self, text: str) -> str:
        """Text, such as a message of the official checker, with the user's names in place of real paths."""
        if not self._names:
            return text
        known = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        return re.sub(rf"({known})([/\\]?)", lambda match: (name := self._names[match[1]]) and name + match[2], text)

    def for_user(self, problems: Iterable[Problem]) -> list[Problem]:
        return list(dict.fromkeys(problem._replace(path=self.name(problem.path)) for problem in problems))

    def lineage(self, folder: str) -> tuple[str, ...]:
        """The names of a folder and of those above it, as far as they are the user's."""
        path = Path(folder)
        for fence in self._fences:
            if path.is_relative_to(fence):
                return path.relative_to(fence).parts
            if fence.is_relative_to(path):
                return ()
        return path.parts[1:]


def unpacked(paths: Iterable[str | os.PathLike[str]]) -> contextlib.AbstractContextManager[Unpacked]:
    """Archives among the paths go to a temporary folder, which is removed on leaving."""
    return _unpacked([Root(Path(os.path.realpath(path)), os.fspath(path)) for path in paths], Unpacked())


def unpacked_upload(folder: str | os.PathLike[str]) -> contextlib.AbstractContextManager[Unpacked]:
    """The same for a folder of files saved under the user's names for them. The folder's own path is never shown."""
    base = Path(folder).resolve()
    roots = [_uploaded_root(path) for path in sorted(base.iterdir()) if not is_litter(path.name)]
    return _unpacked(roots, Unpacked(_names={str(base): ""}, _fences=[base]))


def _uploaded_root(path: Path) -> Root:
    """A second archive of the same name is saved in a folder of its own, where it would not be unpacked."""
    inside = list(path.iterdir()) if path.is_dir() else []
    if len(inside) == 1 and inside[0].is_file() and is_archive(inside[0]):
        return Root(inside[0], f"{path.name}/{inside[0].name}")
    return Root(path, path.name)


@contextlib.contextmanager
def _unpacked(given: list[Root], inputs: Unpacked) -> Iterator[Unpacked]:
    fences: list[Path] = []
    with contextlib.ExitStack() as stack:
        stack.callback(forget)
        for root in {root.path: root for root in given}.values():
            inputs._names[str(root.path)] = root.name
            if not os.path.exists(root.path):  # noqa: PTH110 (Path.exists raises on some names)
                inputs.problems.append(Problem(str(root.path), "no such file or folder"))
            elif root.path.is_file() and is_archive(root.path):
                _add_archive(root, inputs, fences, stack)
            elif root.path.is_file() or root.path.is_dir():
                inputs.roots.append(root)
            else:
                inputs.problems.append(Problem(str(root.path), "is not a regular file; save it to one first"))
        yield inputs


def _add_archive(root: Root, inputs: Unpacked, fences: list[Path], stack: contextlib.ExitStack) -> None:
    def new_fence() -> Path:
        fence = stack.enter_context(scratch_folder()).resolve()
        fences.append(fence)
        inputs._fences.insert(0, fence)
        inputs._names[str(fence)] = root.name
        return fence

    staging = (fences[0] if fences else new_fence()) / f".{len(inputs._names)}"
    inputs._names[str(staging)] = root.name
    try:
        extract(root.path, staging, inputs.allowance, inputs.problems)
    except OverLimit as error:
        inputs.problems.append(Problem(str(staging), str(error)))
        return
    # An archive stands for one folder: the only one in it, or else one that is named like the archive.
    inside = list(staging.iterdir())
    if len(inside) == 1 and inside[0].is_dir() and inside[0].name != "results":
        source, folder, name = inside[0], inside[0].name, f"{root.name}/{inside[0].name}"
    else:
        source, folder, name = staging, ARCHIVE_SUFFIX.sub("", root.path.name).strip(".") or "archive", root.name
    # Side by side, archives of one run each form a curve.
    target = (new_fence() if (fences[0] / folder).exists() else fences[0]) / folder
    source.rename(target)
    inputs._names[str(target)] = name
    inputs.roots.append(Root(target, name))
