"""Files out of a git repository. There is never a checkout, so no hook, filter, link or submodule can act."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from dashboard.readers.scratch import scratch_folder
from dashboard.results.text import printable

_PATIENCE_S = 900
_REGULAR_FILE = ("100644", "100755")
_SETTINGS = (
    *("protocol.ext.allow=never", f"core.hooksPath={os.devnull}", "gc.auto=0", "maintenance.auto=false"),
    *("http.lowSpeedLimit=1", "http.lowSpeedTime=120"),  # a connection that has gone silent
)
# Set when we run inside a hook of another repository, to which they would turn every command.
_ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
_SIGN_IN = re.compile(r"(?<=://)[^/\s]*@")


class GitError(Exception):
    """What git could not do, in its own words."""


class TrackedFile(NamedTuple):
    path: str
    blob: str


def without_sign_in(text: str) -> str:
    """Addresses without the name and token that may stand before their host."""
    return _SIGN_IN.sub("", text)


class Clone:
    """The tip of every branch, at first without any file's content."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def branches(self) -> list[str]:
        return self._text("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").splitlines()

    def default_branch(self) -> str | None:
        current = self._text("branch", "--show-current").strip()
        return current if current in self.branches() else None

    def files(self, branch: str) -> list[TrackedFile]:
        """Regular files only."""
        entries = self._text("ls-tree", "-r", "-z", f"refs/heads/{branch}").split("\0")[:-1]
        described = ((*about.split(), path) for about, _, path in (entry.partition("\t") for entry in entries))
        return [TrackedFile(path, blob) for mode, _, blob, path in described if mode in _REGULAR_FILE]

    def fetch(self, blobs: Sequence[str]) -> dict[str, int]:
        """Download these in one request, and return their sizes. Left to itself, git would ask for them one by one."""
        held = self._sizes()
        if missing := sorted(set(blobs) - held.keys()):
            options = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
            self._run("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", *options, "origin", lines=missing)
            held = self._sizes()
        if set(blobs) - held.keys():
            raise GitError("the repository did not send every file")
        return held

    def contents(self, blobs: Sequence[str]) -> Iterator[bytes]:
        with tempfile.TemporaryFile() as stream:
            self._run("cat-file", "--batch", lines=blobs, output=stream.fileno())
            stream.seek(0)
            for _ in blobs:
                yield stream.read(int(stream.readline().split()[-1]))
                stream.read(1)

    def _sizes(self) -> dict[str, int]:
        listing = self._text("cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objectsize)")
        return {name: int(size) for name, size in map(str.split, listing.splitlines())}

    def _text(self, *arguments: str) -> str:
        return self._run(*arguments).decode(errors="replace")

    def _run(self, *arguments: str, lines: Sequence[str] = (), output: int = subprocess.PIPE) -> bytes:
        return _git("--git-dir", str(self._folder), *arguments, lines=lines, output=output)


@contextmanager
def cloned(address: str) -> Iterator[Clone]:
    with scratch_folder() as folder:
        options = ("--bare", "--no-local", "--depth=1", "--no-single-branch", "--no-tags", "--filter=blob:none")
        _git("clone", "--quiet", "--template=", "--origin=origin", *options, "--", address, str(folder))
        yield Clone(folder)


def _git(*arguments: str, lines: Sequence[str] = (), output: int = subprocess.PIPE) -> bytes:
    environment = {name: value for name, value in os.environ.items() if name not in _ELSEWHERE}
    try:
        done = subprocess.run(
            ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            stdout=output,
            stderr=subprocess.PIPE,
            env=environment | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"},
            timeout=_PATIENCE_S,
        )
    except OSError as error:
        raise GitError(f"git could not be started ({error.strerror}); is it installed?") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git did not finish within {_PATIENCE_S // 60} minutes") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in said if line.startswith("fatal: ")), said[-1] if said else "it gave no reason")
        raise GitError(f"git failed: {printable(without_sign_in(cause.removeprefix('fatal: ')))}")
    return done.stdout
