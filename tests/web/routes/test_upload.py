import io
import shutil
import tempfile
from pathlib import Path

import pytest

from dashboard.readers import quotas
from dashboard.readers.loader import read_paths
from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.merge import by_curve
from dashboard.results.own import as_own
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.stores.curves import read_entry
from tests.fictional import write_tree
from tests.readers.files import edit, pack
from tests.submission import write_submission

HEADER = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\n"


@pytest.fixture(scope="module")
def client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


@pytest.fixture
def upload(client, tmp_path, monkeypatch):
    """Send (name, content) pairs. Nothing may be left on the server, or show where it lay."""
    scratch = tmp_path / "server" / "scratch"
    scratch.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def send(*files):
        parts = [(io.BytesIO(body.encode() if isinstance(body, str) else body), name) for name, body in files]
        response = client.post("/api/upload", data={"files": parts}, content_type="multipart/form-data")
        assert list(scratch.parent.rglob("*")) == [scratch]
        assert "scratch" not in response.text
        assert "site-packages" not in response.text
        return response

    return send


def curves_in(response):
    return [read_entry(entry) for entry in response.json["curves"]]


def files_of(folder):
    return [(str(path.relative_to(folder.parent)), path.read_bytes()) for path in folder.rglob("*") if path.is_file()]


def test_a_zip_and_a_folder_give_the_command_lines_points_and_the_same_findings(upload, tmp_path):
    folder = tmp_path / "draft"
    (write_submission(folder)[0] / "config.yaml").unlink()
    (zipped,) = curves_in(upload(("draft.zip", pack(folder, tmp_path / "draft.zip").read_bytes())))
    assert [zipped] == curves_in(upload(*files_of(folder)))
    assert zipped.points == as_own(read_paths([folder]).points)
    first = zipped.check.findings[0]
    assert (zipped.check.count("error"), first.rule) == (1, "config-file-present")
    assert first.cases[0].path == "results/fictional_box_1/deepseek-r1/r17/config.yaml"


def test_each_curve_of_a_submission_gets_its_own_findings_and_the_shared_ones(upload, tmp_path):
    folder = tmp_path / "draft"
    system = write_submission(folder)[0].parent.parent
    other = shutil.copytree(system, system.with_name("other_box"))
    for path in other.rglob("system_desc.json"):
        edit(path, lambda description: description.update(system_name="Other box"))
    next(other.rglob("config.yaml")).unlink()
    shutil.rmtree(folder / "src" / "server")
    rules = {c.points[0].system: {f.rule for f in c.check.findings} for c in curves_in(upload(*files_of(folder)))}
    assert "config-file-present" in rules["Other box"] - rules["Fictional Dragon Box 1"]
    assert "src-dir" in rules["Other box"] & rules["Fictional Dragon Box 1"]


def test_a_damaged_point_costs_only_itself_and_its_note_stays_with_the_curve(upload, tmp_path):
    (write_submission(tmp_path / "draft")[3] / "result_summary.json").write_text('{"duration_ns": ')
    (found,) = curves_in(upload(*files_of(tmp_path / "draft")))
    assert len(found.points) == 9
    assert found.notes[0].startswith(
        "draft/results/fictional_box_1/deepseek-r1/r79/result_summary.json: not valid JSON"
    )


def test_the_template_can_be_uploaded_as_it_is(client, upload):
    response = upload(("template.csv", client.get("/files/curve-template.csv").data))
    assert ([len(one.points) for one in curves_in(response)], response.json["problems"]) == ([3], [])


def test_files_of_one_name_are_all_read_and_no_name_leaves_the_folder(upload):
    names = ("a.csv", "a.csv", "../../a.csv", "/c.csv", "C:\\runs\\é.csv")
    response = upload(*((name, f"{HEADER}box {n},fable,1,100,90,50") for n, name in enumerate(names)))
    assert len(curves_in(response)) == len(names)


def test_two_archives_of_one_name_are_both_unpacked(upload, tmp_path):
    archives = []
    for seed in (1, 2):
        write_tree(tmp_path / str(seed), 1, seed)
        archive = shutil.make_archive(tmp_path / f"run{seed}", "zip", tmp_path / str(seed))
        archives.append(("run.zip", Path(archive).read_bytes()))
    assert [len(curve.points) for curve in curves_in(upload(*archives))] == [10, 10]


def test_a_file_that_is_no_result_is_explained_under_its_name(upload):
    response = upload(("holiday.png", b"\x89PNG\r\n\x1a\n" + bytes(64)), ("fine.csv", template_csv()))
    assert len(curves_in(response)) == 1
    assert [problem["path"] for problem in response.json["problems"]] == ["holiday.png"]


def test_more_curves_or_points_than_a_tab_holds_are_left_out_by_name(upload):
    many = "".join(f"box {n},fable,1,100,90,50\n" for n in range(quotas.MAX_CURVES_PER_TAB + 1))
    response = upload(("many.csv", HEADER + many))
    assert len(curves_in(response)) == quotas.MAX_CURVES_PER_TAB
    assert f"holds {quotas.MAX_CURVES_PER_TAB + 1} curves" in response.json["problems"][0]["message"]
    long = "".join(f"long,fable,{n + 2},100,90,50\n" for n in range(quotas.MAX_POINTS_PER_CURVE + 1))
    assert "it has 65 points" in upload(("long.csv", HEADER + long)).json["problems"][0]["message"]


def test_past_a_limit_an_upload_is_refused(upload, monkeypatch):
    assert upload(("events.jsonl", bytes(9 * quotas.MEGABYTE))).status_code == 200
    submissions = upload(*((f"s{n}/results/box/fable/r1/point.yaml", "concurrency: 1") for n in range(31)))
    assert (submissions.status_code, "31 submitted curves" in submissions.text) == (413, True)
    monkeypatch.setattr(quotas, "MAX_UPLOAD_BYTES", 2000)
    monkeypatch.setattr(quotas, "MAX_MEMBERS", 5)
    for files in ([("big.csv", bytes(2001))], [(f"{n}.csv", "") for n in range(6)], [("a/b/c/d/e/f/g.csv", "")]):
        response = upload(*files)
        assert (response.status_code, "may hold at most" in response.json["error"]) == (413, True)


def test_a_request_without_usable_files_gets_400(client, upload):
    cut = b'--x\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\nsystem'
    responses = (
        upload(),
        upload(("n" * 300 + ".csv", "")),
        client.post("/api/upload", json={}),
        client.post("/api/upload", data=cut, content_type="multipart/form-data; boundary=x"),
    )
    assert [response.status_code for response in responses] == [400] * 4


@pytest.mark.slow
def test_every_sample_folder_gives_what_the_command_line_gives(upload, samples):
    read = {}
    for folder in sorted(path.parent for path in samples.rglob("SOURCES.txt")):
        expected = list(by_curve(as_own(read_paths([folder]).points)).values())
        read[folder.name] = [one.points for one in curves_in(upload(*files_of(folder)))]
        assert read[folder.name] == expected[: quotas.MAX_CURVES_PER_TAB], folder
    assert [len(read[name]) for name in ("endpoints_results", "l40s-qwen27b", "glm5-c550", "inferencex")] == [
        15,
        1,
        1,
        3,
    ]


def test_a_long_table_is_read_only_as_far_as_a_tab_holds(upload):
    rows = "".join(f"S{number},m,{load},{load * 50},60,200\n" for load in (1, 2, 4) for number in range(5000))
    answer = upload(("t.csv", HEADER + rows)).json
    assert [len(entry["points"]) for entry in answer["curves"]] == [3] * quotas.MAX_CURVES_PER_TAB
    assert "has 15,000 rows; a tab holds at most" in answer["problems"][0]["message"]
    answer = upload(("t.csv", HEADER + "S,m,1,50,60,200\n" * 15000)).json
    assert not answer["curves"] and "give fewer" in answer["problems"][0]["message"]
