"""Temporary folders that do not outlast a killed process for long.

Each is locked while it is in use. The system frees the lock of a process that dies, however it dies.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

_PREFIX = "endpoints-scratch-"
_LOCK, _FILES = "lock", "files"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    remove_leftovers()
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as holder,
        _locked(Path(holder)),
    ):
        # Made only under the lock, so that a folder that is just being set up is not taken for a leftover.
        (files := Path(holder, _FILES)).mkdir()
        try:
            yield files
        finally:
            shutil.rmtree(files, ignore_errors=True)


def remove_leftovers() -> None:
    """Remove this user's scratch folders that no process holds."""
    with suppress(OSError):
        for holder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):  # which includes the Timeout of a lock that is held
                if _is_ours(holder) and (holder / _FILES).exists():
                    with _locked(holder):
                        shutil.rmtree(holder / _FILES, ignore_errors=True)
                    shutil.rmtree(holder)


def _locked(holder: Path) -> AbstractContextManager[object]:
    from filelock import FileLock  # not needed to start

    return FileLock(holder / _LOCK, blocking=False)


def _is_ours(holder: Path) -> bool:
    return not holder.is_symlink() and (sys.platform == "win32" or holder.lstat().st_uid == os.getuid())
