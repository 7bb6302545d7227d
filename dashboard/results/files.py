"""Writing a file so that a reader, or a failure, finds the old content or the new."""

import errno
import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path

_STANDARD_STREAMS = (1, 2)


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or our own redirected output: something to write to, never to replace or read."""
    with suppress(OSError):
        status = path.stat()
        return not stat.S_ISREG(status.st_mode) or any(os.path.samestat(status, os.fstat(n)) for n in _STANDARD_STREAMS)
    return False


def write_atomically(path: Path, content: bytes) -> None:
    """Links are followed, and a file keeps its permissions. Raises OSError."""
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".endpoints-{secrets.token_hex(8)}.draft")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                _copy_access(target.stat(), draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(old: os.stat_result, draft: Path) -> None:
    # Only root may give a file away, and some file systems have neither owners nor modes.
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(PermissionError):
        draft.chmod(stat.S_IMODE(old.st_mode))
