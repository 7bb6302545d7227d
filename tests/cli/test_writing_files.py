import os
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from dashboard.cli import import_
from dashboard.readers import refresh
from dashboard.readers.catalog import read_catalog
from dashboard.readers.repository import Repository
from dashboard.results import catalog
from dashboard.results.files import write_atomically
from tests.fictional import write_tree
from tests.full_disk import files_limited_to
from tests.repository import FIRST


@pytest.mark.parametrize("call", [("export", "--max-ttft", 400, "-o", "out.csv"), ("history", "-o", "out.json")])
def test_a_full_disk_leaves_the_good_file_and_says_so(run, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    assert run(*call).exit_code == 0
    good = Path(call[-1]).read_bytes()
    with files_limited_to(100):
        result = run(*call)
    assert result.exit_code == 1
    assert f"{call[-1]}: cannot be written: File too large. The file that was there is unchanged." in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [good]


def test_a_link_and_its_files_permissions_stay(tmp_path):
    file, link = tmp_path / "private.csv", tmp_path / "latest.csv"
    link.symlink_to(file.name)
    write_atomically(link, b"old")
    file.chmod(0o640)
    write_atomically(link, b"new")
    assert link.is_symlink() and file.read_bytes() == b"new" and stat.S_IMODE(file.stat().st_mode) == 0o640


def test_a_read_only_file_is_not_replaced(run, tmp_path, monkeypatch):
    (tmp_path / "final.csv").write_text("signed")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write to any file
    assert "it is read-only" in run("export", "--max-ttft", 400, "-o", tmp_path / "final.csv").stderr
    assert (tmp_path / "final.csv").read_text() == "signed"


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"rows")
    assert os.read(reader, 10) == b"rows" and pipe.is_fifo()
    os.close(reader)


def test_redirected_output_is_added_to(run, capfd, tmp_path):
    os.write(1, b"before\n")
    (tmp_path / "out.json").symlink_to("/dev/stdout")
    assert run("history", "-o", tmp_path / "out.json").exit_code == 0
    assert capfd.readouterr().out.startswith('before\n{\n  "format_version": 1')


def overlapping(monkeypatch, module, *tasks):
    """Run these at once. Each waits a moment before writing, until the other has read too, if that can happen."""
    both_read = threading.Barrier(len(tasks))

    def write(*arguments):
        with suppress(threading.BrokenBarrierError):
            both_read.wait(1)
        catalog.write_catalog(*arguments)

    monkeypatch.setattr(module, "write_catalog", write)
    with ThreadPoolExecutor() as pool:
        return [future.result() for future in [pool.submit(task) for task in tasks]]


def test_two_imports_at_once_keep_both_curves_even_through_a_link(tmp_path, monkeypatch):
    (tmp_path / "link.csv").symlink_to("c.csv")

    def importing(seed, name):
        (folder,) = write_tree(tmp_path / name[0], 1, seed)
        (tmp_path / name[0] / folder).rename(tmp_path / name[0] / f"Maker {seed}")
        arguments = [str(tmp_path / name[0]), "--catalog", str(tmp_path / name)]
        return lambda: import_.command.main(arguments, standalone_mode=False)

    overlapping(monkeypatch, import_, importing(0, "c.csv"), importing(5, "link.csv"))
    assert read_catalog(tmp_path / "c.csv")["curve_id"].nunique() == 2


def test_of_two_checks_at_once_the_second_starts_from_the_firsts_results(saved, repo, monkeypatch):
    fetched = refresh.fetch(Repository(str(repo.path)))
    outcomes = overlapping(monkeypatch, refresh, *[lambda: refresh.refresh_saved(fetched, (), list)] * 2)
    assert sorted(origin for _, origin in outcomes) == ["bundled", "saved"]


def test_a_refresh_gives_up_on_a_catalogue_that_stays_locked(run, repo, tmp_path, monkeypatch):
    repo.publish(FIRST)
    monkeypatch.setattr(catalog, "_LOCK_PATIENCE_S", 0)
    with ThreadPoolExecutor(1) as other_writer:
        lock = catalog.locked(tmp_path / "c.csv")
        other_writer.submit(lock.__enter__).result()
        result = run("refresh", "--repo", repo.path, "--catalog", tmp_path / "c.csv")
        other_writer.submit(lock.__exit__, None, None, None).result()
    assert "c.csv: another import or refresh is still writing it" in result.stderr
    assert result.exit_code == 1 and not (tmp_path / "c.csv").exists()
