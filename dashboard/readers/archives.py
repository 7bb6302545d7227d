"""Unpacks zip and tar files within limits. Only regular files are written, and only below the given folder."""

import bz2
import gzip
import io
import itertools
import lzma
import mmap
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from dashboard.readers import quotas
from dashboard.readers.documents import Unreadable
from dashboard.readers.tables.grids import is_workbook
from dashboard.readers.walk import BUNDLE_EXTRAS, is_console, is_litter, may_hold_results
from dashboard.results.files import is_disk_full
from dashboard.results.point import Problem

GZIP = b"\x1f\x8b"
ARCHIVE_SUFFIX = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, RuntimeError, IndexError),
)
_OPENERS: dict[bytes, Callable[[Path], Any]] = {GZIP: gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_CHUNK = quotas.MEGABYTE


class OverLimit(Exception):
    """The whole archive is refused. Says which limit was passed."""


@dataclass
class Allowance:
    """What the archives of one call may still add, so that many small ones cannot do what a large one may not."""

    size: int = 0
    members: int = 0
    streamed: int = 0

    def take(self, *, size: int = 0, members: int = 0, streamed: int = 0) -> None:
        self.size, self.members, self.streamed = self.size + size, self.members + members, self.streamed + streamed
        if size and self.size > quotas.MAX_UNPACKED_BYTES:
            raise OverLimit(f"unpacks to more than {quotas.megabytes(quotas.MAX_UNPACKED_BYTES)} of results, the limit")
        if members and self.members > quotas.MAX_MEMBERS:
            raise OverLimit(f"holds more than {quotas.MAX_MEMBERS:,} files and folders, the limit")
        if streamed and self.streamed > quotas.MAX_STREAM_BYTES:
            most = quotas.megabytes(quotas.MAX_STREAM_BYTES)
            raise OverLimit(f"unpacks to more than {most}, the limit for a tar file; leave out the logs, or use zip")


class _Member(NamedTuple):
    name: str
    size: int
    is_folder: bool
    open: Callable[[], IO[bytes] | None] | None  # None for links and devices
    locked: bool = False


def is_archive(path: Path) -> bool:
    try:
        with _decompressed(path) as file:
            start: bytes = file.read(512)
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with path.open("rb") as file:
                named_as_workbook = path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".ods")
                return not named_as_workbook and (_has_too_many_members(file) or not is_workbook(file))
    except DAMAGE:
        return bool(ARCHIVE_SUFFIX.search(path.name))
    return start[257:262] == b"ustar"


def extract(archive: Path, target: Path, allowance: Allowance, problems: list[Problem]) -> None:
    """Members that no reader needs become empty files: the official checker asks only whether they exist.

    Raises OverLimit. Damage costs the members that it reaches, and is added to `problems` under their target paths.
    """
    made = {target}
    target.mkdir(parents=True)
    try:
        for member in _members(archive, allowance):
            parts = [part for part in re.split(r"[/\\]", member.name) if part not in ("", ".")]
            if len(parts) > quotas.MAX_DEPTH:
                raise OverLimit(f"has folders nested more than {quotas.MAX_DEPTH} levels deep, the limit")
            if len(member.name) > quotas.MAX_NAME_LENGTH:
                raise OverLimit(f"has a name of more than {quotas.MAX_NAME_LENGTH:,} characters, the limit")
            if escapes := ".." in parts or (os.name == "nt" and ":" in member.name):
                problems.append(Problem(str(target), f'"{member.name[:200]}" points outside the archive; skipped'))
            if escapes or not parts or any(map(is_litter, parts)):
                allowance.take(members=1)
                continue
            path = target.joinpath(*parts)
            folder = path if member.is_folder else path.parent
            new = list(itertools.takewhile(lambda one: one not in made, itertools.chain([folder], folder.parents)))
            allowance.take(members=max(1, len(new) + (not member.is_folder)))
            made.update(new)
            try:
                if new:
                    folder.mkdir(parents=True, exist_ok=True)
                if not member.is_folder:
                    _write(member, path, _is_needed(parts, member.size), allowance)
            except Unreadable as error:
                problems.append(Problem(str(path), str(error)))
            except DAMAGE as error:
                if is_disk_full(error):
                    raise OverLimit("cannot be unpacked: the disk that holds temporary files is full") from error
                problems.append(Problem(str(path), "cannot be unpacked: it is damaged, or its name cannot be used"))
    except DAMAGE:
        problems.append(Problem(str(target), "the archive is damaged or cut short"))


def gunzip(content: bytes, allowance: Allowance) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(quotas.MAX_FILE_BYTES + 1)
        allowance.take(size=len(content))
    except OverLimit as error:
        raise Unreadable(str(error)) from error
    except DAMAGE as error:
        raise Unreadable("the compressed file is damaged or cut short") from error
    if len(content) > quotas.MAX_FILE_BYTES:
        raise Unreadable(f"unpacks to more than {quotas.megabytes(quotas.MAX_FILE_BYTES)}, the limit for one file")
    return content


def _is_needed(parts: list[str], size: int) -> bool:
    if size > quotas.MEGABYTE and any(part in BUNDLE_EXTRAS for part in parts):
        return False
    # A submission may hold its servers' logs, which must not use up the allowance.
    if is_console(parts[-1]) and any(re.fullmatch(r"(r|point_)\d+|performance|accuracy", part) for part in parts):
        return size <= quotas.MEGABYTE
    return may_hold_results(parts[-1]) or parts[-1].lower().endswith((".yaml", ".yml"))


def _write(member: _Member, path: Path, needed: bool, allowance: Allowance) -> None:
    if not needed:
        path.touch()
        return
    if is_console(path.name) and allowance.size + member.size > quotas.MAX_UNPACKED_BYTES / 2:
        raise Unreadable("is not searched, as the archive's logs are too large; if it holds results, give it by itself")
    if member.locked:
        raise Unreadable("is protected by a password; make an archive without one")
    if member.size > quotas.MAX_FILE_BYTES:
        raise Unreadable(f"is larger than {quotas.megabytes(quotas.MAX_FILE_BYTES)}, the limit for one file")
    allowance.take(size=member.size)
    source = member.open and member.open()
    if not source:
        raise Unreadable("is a link, and links in an archive are not followed")
    # Both libraries stop at the size that the member declares.
    with source:
        content = b"".join(iter(partial(source.read, _CHUNK), b""))
    path.write_bytes(content)


def _members(archive: Path, allowance: Allowance) -> Iterator[_Member]:
    with archive.open("rb") as file:
        if file.read(2) == b"PK":
            if _has_too_many_members(file):
                allowance.take(members=quotas.MAX_MEMBERS + 1)
            with zipfile.ZipFile(file) as book:
                for entry in book.infolist():
                    # The other methods unpack a whole block at once, whatever size the member declares.
                    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise OverLimit("uses a compression method other than Deflate; zip it with default settings")
                    opener = None if stat.S_ISLNK(entry.external_attr >> 16) else partial(book.open, entry)
                    is_folder = entry.filename.endswith(("/", "\\"))
                    yield _Member(entry.filename, entry.file_size, is_folder, opener, bool(entry.flag_bits & 1))
            return
    with _decompressed(archive) as stream, tarfile.open(fileobj=_SmallReads(stream), mode="r:") as tar:  # type: ignore[call-overload]
        position = 0
        while item := tar.next():
            if tar.offset <= position:
                raise tarfile.ReadError("a member has a negative size")
            allowance.take(streamed=tar.offset - position)
            position = tar.offset
            tar.members.clear()  # it would keep every header
            yield _Member(item.name, item.size, item.isdir(), partial(tar.extractfile, item) if item.isreg() else None)


def _decompressed(path: Path) -> Any:
    with path.open("rb") as file:
        start = file.read(6)
    opener = next((opener for magic, opener in _OPENERS.items() if start.startswith(magic)), None)
    return opener(path) if opener else path.open("rb")


def _has_too_many_members(file: IO[bytes]) -> bool:
    """Counts the index's entries unparsed: the zip library would build millions of them before we could refuse."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        position = 0
        for _ in range(quotas.MAX_MEMBERS + 1):
            position = content.find(b"PK\x01\x02", position) + 1
            if not position:
                return False
    return True


class _SmallReads:
    """The tar library reads a long-name header whole, at whatever size the archive claims for it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self.seek, self.tell, self.seekable = stream, stream.seek, stream.tell, stream.seekable

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _CHUNK:
            raise tarfile.ReadError("a header is too large")
        return self._stream.read(size)
