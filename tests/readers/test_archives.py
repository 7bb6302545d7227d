import gzip
import io
import json
import shutil
import stat
import tarfile
import tempfile
import zipfile

import pytest

from dashboard.readers import memo, quotas
from dashboard.readers.inputs import unpacked, unpacked_upload
from dashboard.readers.loader import read_paths, read_unpacked
from tests.readers.files import curves_at, figures, inferencex, pack, runs_of, save, summary, vllm


def read_upload(folder):
    with unpacked_upload(folder) as inputs:
        return read_unpacked(inputs)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where temporary folders go."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in members.items():
            book.writestr(name, content)
    return path


@pytest.mark.parametrize("name", ["bundle.zip", "bundle.tar.gz"])
@pytest.mark.parametrize("contents_only", [False, True])
@pytest.mark.parametrize("level", range(6))
def test_an_archive_of_any_level_of_a_bundle_gives_the_same_points(tree, tmp_path, level, contents_only, name):
    [clean], _ = curves_at(tree)
    [curve], problems = curves_at(pack(runs_of(tree)[0].parents[level], tmp_path / name, contents_only=contents_only))
    assert (figures(curve), curve[0].system, problems) == (figures(clean), clean[0].system, "")
    assert curve[0].power_kw == (clean[0].power_kw if level else None)


def test_archives_of_one_run_each_form_one_curve(tree, tmp_path):
    archives = [pack(run, tmp_path / f"{run.name}.zip") for run in runs_of(tree)]
    assert figures(curves_at(*archives)[0][0]) == figures(curves_at(tree)[0][0])


def test_an_archives_name_is_never_taken_for_the_submitter(tmp_path):
    save(tmp_path / "1.0.0.fable.set.1/results/box/fable/r8/result_summary.json", summary(8))
    [[point]], _ = curves_at(pack(tmp_path / "1.0.0.fable.set.1", tmp_path / "download.zip"))
    assert (point.result_id, point.organization) == ("1.0.0.fable.set.1", None)


def test_loose_files_dropped_together_form_a_curve(tree, tmp_path):
    upload = tmp_path / "private-upload"
    for tag, run in zip(("", " (1)", " (2)"), runs_of(tree), strict=False):
        for path in run.iterdir():
            save(upload / f"{path.stem}{tag}{path.suffix}", path.read_bytes())
    shutil.copy(next(tree.rglob("system_power.json")), upload)
    points, problems = read_upload(upload)
    clean = read_paths([tree]).points[:3]
    assert (figures(points), points[0].power_kw, problems) == (figures(clean), clean[0].power_kw, [])
    assert len({point.curve_id for point in points}) == 1


def test_an_upload_shows_no_server_path_and_leaves_nothing_behind(tree, tmp_path, scratch):
    upload = tmp_path / "private-upload"
    save(runs_of(tree)[0] / "result_summary.json", "{")
    pack(runs_of(tree)[0].parent, upload / "my bundle.zip")
    for name, content in {
        "result_summary.json": summary(8),
        "a.json": vllm(4),
        "b.json": vllm(8),
        "c.pdf": "%PDF",
    }.items():
        save(upload / name, content)
    save(tmp_path / "system_desc_id.json", {"system_name": "private-neighbour"})
    loaded = read_upload(upload)
    assert len(loaded.points) == 12 and not list(scratch.iterdir())
    assert f"my bundle.zip/Fable-70B/{runs_of(tree)[0].name}/result_summary.json" in dict(loaded.problems)
    for secret in ("private", "scratch", "endpoints-", tmp_path.name):
        assert secret not in repr(loaded)


def test_nothing_of_an_upload_stays_in_the_readers_caches(tree):
    assert read_upload(tree).points
    assert {clear.__self__.cache_info().currsize for clear in memo._clearers} == {0}


def test_the_checker_can_share_the_extraction_and_members_that_we_skip_are_empty(tree, tmp_path):
    bundle = runs_of(tree)[0].parents[3]
    save(bundle / "src/server/serve.py", "code")
    save(runs_of(tree)[0] / "events.jsonl", "prompt " * 1000)
    save(runs_of(tree)[0] / "config.yaml", {"type": "online"})
    (bundle / "docs").mkdir()
    with unpacked_upload(pack(bundle, tmp_path / "upload/b.zip").parent) as inputs:
        [folder] = inputs.folders
        assert (folder / "docs").is_dir() and next(folder.rglob("config.yaml")).read_text() == "type: online\n"
        assert [next(folder.rglob(name)).stat().st_size for name in ("serve.py", "events.jsonl")] == [0, 0]
        assert inputs.scrub(f"no {folder}/src/x") == f"no b.zip/{bundle.name}/src/x"
        assert len(read_unpacked(inputs).points) == 10
    assert not folder.exists()


def test_nothing_is_written_outside_the_temporary_folder_or_followed_as_a_link(tmp_path, scratch):
    secret = save(tmp_path / "secret.json", vllm(4))
    link = zipfile.ZipInfo("link.json")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    members = {"../../up.json": "{}", "..\\..\\back.json": "{}", f"{tmp_path}/absolute.json": "{}", link: str(secret)}
    with tarfile.open(tmp_path / "t.tar", "w") as tar:
        for name, kind in (
            ("soft.json", tarfile.SYMTYPE),
            ("hard.json", tarfile.LNKTYPE),
            ("p.json", tarfile.FIFOTYPE),
        ):
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, str(secret)
            tar.addfile(member)
    with unpacked([zipped(tmp_path / "z.zip", members), tmp_path / "t.tar"]) as inputs:
        points, problems = read_unpacked(inputs)
        assert [path.name for path in scratch.rglob("*.json")] == ["absolute.json"]
    assert not points and [path.name for path in tmp_path.glob("*.json")] == ["secret.json"]
    assert str(problems).count("points outside") == 2 and str(problems).count("is a link") == 4


@pytest.mark.parametrize("name", ["b.zip", "b.tar.gz"])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_MEMBERS", 20, "more than 20 files"), ("MAX_UNPACKED_BYTES", 9000, "unpacks to"), ("MAX_DEPTH", 4, "nested")],
)
def test_an_archive_past_a_limit_is_refused_whole(tree, tmp_path, monkeypatch, limit, value, cause, name):
    monkeypatch.setattr(quotas, limit, value)
    curves, problems = curves_at(archive := pack(tree, tmp_path / name))
    assert not curves and problems.startswith(f"{archive}: ") and cause in problems


def test_a_log_does_not_count_towards_the_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_UNPACKED_BYTES", 9000)
    members = {"run/events.jsonl": "x" * 10**6, "run/result_summary.json": json.dumps(summary(8))}
    assert len(curves_at(zipped(tmp_path / "b.zip", members))[0]) == 1


@pytest.mark.parametrize(
    ("kind", "cause"), [(tarfile.REGTYPE, "limit for a tar"), (tarfile.GNUTYPE_LONGNAME, "damaged")]
)
def test_a_tar_is_refused_on_the_size_that_a_header_claims(tmp_path, kind, cause):
    member = tarfile.TarInfo("events.jsonl")
    member.size, member.type = quotas.MAX_STREAM_BYTES + 1, kind
    assert cause in curves_at(save(tmp_path / "b.tgz", gzip.compress(member.tobuf(tarfile.GNU_FORMAT))))[1]


def test_a_tar_that_is_cut_short_keeps_what_arrived(tree, tmp_path):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as tar:
        tar.add(tree, "tree")
    [curve], problems = curves_at(save(tmp_path / "b.tar", out.getvalue()[: out.tell() // 2 + 100]))
    assert 2 < len(curve) < 10 and ("cut short" in problems or "damaged" in problems)


def test_a_zip_that_is_cut_short_says_so(tree, tmp_path):
    archive = pack(tree, tmp_path / "b.zip")
    assert "b.zip: the archive is damaged or cut short" in curves_at(save(archive, archive.read_bytes()[:3000]))[1]


def test_gzipped_json_is_read_whatever_its_name_and_within_the_limit(tmp_path, monkeypatch):
    path = save(tmp_path / "download", gzip.compress(json.dumps([inferencex()]).encode() + b" " * 9000))
    assert curves_at(path)[0][0][0].system_tps == 400
    monkeypatch.setattr(quotas, "MAX_FILE_BYTES", 5000)
    assert "the limit for one file" in curves_at(path)[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("point.yaml", "concurrency: 4", "has no results without the run's result_summary.json"),
        ("notes.json", {"a": 1}, "is not a result of MLPerf Endpoints"),
        ("log.txt", "MLPerf Results Summary", "is from MLPerf Inference"),
        ("out.txt", "==== Serving Benchmark Result ====", "cut short"),
        ("page.xls", "<html><table>", "save the table as .xlsx or .csv"),
        ("absent.csv", None, "no such file or folder"),
    ],
)
def test_a_file_that_holds_no_curve_is_explained(tmp_path, name, content, cause):
    curves, problems = curves_at(tmp_path / name if content is None else save(tmp_path / name, content))
    assert not curves and problems.startswith(f"{tmp_path / name}: ") and cause in problems
