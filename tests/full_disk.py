from contextlib import contextmanager

import pytest


@contextmanager
def files_limited_to(size):
    """Stands for a full disk: a write beyond this size fails partway."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
