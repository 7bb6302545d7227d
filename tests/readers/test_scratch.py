import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from dashboard.readers import git
from dashboard.readers.inputs import unpacked
from dashboard.readers.scratch import remove_leftovers, scratch_folder
from tests.readers.files import pack

HOLDER = """
import runpy, sys
with runpy.run_path(sys.argv[1])["scratch_folder"]() as folder:
    (folder / "visitor.csv").write_text("private")
    print(folder / "visitor.csv", flush=True)
    input()
"""


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def test_a_killed_process_files_go_and_a_live_ones_stay(temporary):
    call = [sys.executable, "-c", HOLDER, sys.modules[scratch_folder.__module__].__file__]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        theirs = Path(other.stdout.readline().strip())
        with scratch_folder() as ours:
            remove_leftovers()
            assert theirs.read_text() == "private" and ours.is_dir()
        other.kill()
    assert theirs.exists()
    with scratch_folder():
        assert not theirs.exists()
    assert not list(temporary.iterdir())


def test_a_link_that_is_named_like_a_leftover_is_not_followed(temporary, tmp_path):
    (tmp_path / "work" / "files").mkdir(parents=True)
    (temporary / "endpoints-scratch-link").symlink_to(tmp_path / "work")
    remove_leftovers()
    assert [path.name for path in (tmp_path / "work").iterdir()] == ["files"]


def test_a_terminated_refresh_removes_its_clone(run, repo, temporary, tmp_path, monkeypatch):
    def terminate(_):
        assert list(temporary.rglob("HEAD")) and callable(signal.getsignal(signal.SIGTERM))
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr(git.Clone, "default_branch", terminate)
    result = run("refresh", "--repo", repo.path, "--catalog", tmp_path / "c.csv")
    assert result.exit_code == 1 and "Aborted" in result.stderr
    assert not list(temporary.iterdir())


def test_an_archive_is_unpacked_where_leftovers_are_looked_for(tree, temporary, tmp_path):
    with unpacked([pack(tree, tmp_path / "tree.zip")]):
        assert list(temporary.glob("endpoints-scratch-*/files/**/point.yaml"))
