import csv

import pyarrow.parquet as pq
import pytest

from dashboard.readers.catalog import read_catalog
from dashboard.readers.saved import retrieval_dates
from dashboard.results.catalog import BUNDLED_CATALOG, CatalogError, write_catalog
from dashboard.results.systems import system_id
from dashboard.results.table import to_points, to_table
from tests.builders import curve

POINTS = curve("a", (50.123456789, 100), (None, 200), organization='=1+1, "Exämple 昇龍"', power_estimated=False)


@pytest.mark.parametrize("name", ["c.parquet", "c.csv"])
def test_a_catalogue_reads_back_exactly(tmp_path, name):
    write_catalog(to_table(POINTS), tmp_path / name)
    assert to_points(read_catalog(tmp_path / name)) == POINTS
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_text_is_not_saved_as_a_formula(tmp_path):
    write_catalog(to_table(POINTS), tmp_path / "c.csv")
    assert "\"'=1+1" in (tmp_path / "c.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "c.csv").write_text(BUNDLED_CATALOG.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert to_points(read_catalog(tmp_path / "c.csv")) == to_points(read_catalog(BUNDLED_CATALOG))


def edited(tmp_path, separator=",", **cells):
    """The bundled catalogue's first three points, with some columns written another way."""
    with BUNDLED_CATALOG.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[:3]
    lines = [rows[0].keys(), *((row | cells).values() for row in rows)]
    quoted = ([f'"{cell}"' if "," in cell or ";" in cell else cell for cell in line] for line in lines)
    (tmp_path / "c.csv").write_text("\n".join(map(separator.join, quoted)), encoding="utf-8")
    return tmp_path / "c.csv"


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_catalogue_that_a_person_edited_reads_like_the_clean_one(tmp_path, separator):
    words = {"model": "DeepSeek-R1", "offline": "no", "workload": "Single-turn", "availability": "available"}
    path = edited(tmp_path, separator, **words, source_kind="MLPerf", round="1,0", power_estimated="TRUE")
    assert to_points(read_catalog(path)) == to_points(read_catalog(BUNDLED_CATALOG))[:3]


@pytest.mark.parametrize("separator", [",", ";"])
def test_thousands_written_with_a_point_are_not_read_as_a_decimal(tmp_path, separator):
    with pytest.raises(CatalogError, match=r"point 1: system_tps is 6\.794, but its load and speed suggest 6794"):
        read_catalog(edited(tmp_path, separator, system_tps="6.794"))


def test_a_catalogue_cut_within_a_line_says_so(tmp_path):
    path = edited(tmp_path)
    path.write_bytes(path.read_bytes().rpartition(b"TensorRT-LLM,")[0])
    with pytest.raises(CatalogError, match=r"point 3: .* cut short"):
        read_catalog(path)


def test_format_1_needs_only_four_columns_and_its_version(tmp_path):
    (tmp_path / "c.csv").write_text("curve_id,model,concurrency,system_tps,format_version\na,fable,8,100,1\n")
    (point,) = to_points(read_catalog(tmp_path / "c.csv"))
    assert (point.system_tps, point.status, point.ttft_p95_ms) == (100, "unverified", None)


def test_a_newer_format_is_refused_by_name(tmp_path):
    path = tmp_path / "next.parquet"
    write_catalog(to_table(POINTS), path)
    rows = pq.read_table(path)
    assert rows.schema.metadata == {b"format_version": b"1"}
    pq.write_table(rows.replace_schema_metadata({"format_version": "2"}), path)
    with pytest.raises(CatalogError, match=r"next\.parquet.*version 2 is newer"):
        read_catalog(path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.parquet", "PAR1 cut short", "not a usable catalogue"),
        ("c.csv", "", "not a usable catalogue"),
        ("c.csv", "a,b\n1,2", "no header row has the columns curve_id"),
        ("c.csv", "curve_id,model,concurrency,system_tps,format_version\na,m,8,fast,1", "row 2, column .system_tps."),
        ("c.csv", "curve_id,model,concurrency,system_tps,format_version\na,m,8,0,1", "point 1: system_tps"),
        ("c.json", "{}", ".parquet or .csv"),
    ],
)
def test_a_damaged_catalogue_is_refused_with_its_name_and_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(CatalogError, match=f"^{name}: .*{cause}"):
        read_catalog(tmp_path / name)


def test_a_failed_write_leaves_the_old_catalogue(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "c.parquet"
    write_catalog(to_table(POINTS), path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(CatalogError, match="No space left"):
        write_catalog(to_table(POINTS[:1]), path)
    assert to_points(read_catalog(path)) == POINTS
    assert list(tmp_path.iterdir()) == [path]


def test_decomposed_letters_leave_a_systems_id_as_it_was(tmp_path):
    write_catalog(to_table(POINTS), path := tmp_path / "c.csv")
    path.write_bytes(path.read_bytes().replace("ä".encode(), "a\u0308".encode(), 1))
    assert {system_id(point) for point in to_points(read_catalog(path))} == {system_id(POINTS[0])}


@pytest.mark.parametrize("sums", [",96,9000", ",,9000"])
def test_a_row_of_totals_is_no_point(tmp_path, sums):
    clean = to_points(read_catalog(path := edited(tmp_path)))
    text = path.read_text(encoding="utf-8")
    blanks = "," * (text.partition("\n")[0].count(",") - 3)
    path.write_text(f"{text}\nTotal,{sums}{blanks}\n", encoding="utf-8")
    assert to_points(read_catalog(path)) == clean


def dated(tmp_path, days):
    rows = (f"c{number},fable,8,100,1,{day},{day}" for number, day in enumerate(days))
    header = "curve_id,model,concurrency,system_tps,format_version,retrieved,available_by"
    (tmp_path / "c.csv").write_text("\n".join([header, *rows]))
    return read_catalog(tmp_path / "c.csv")


@pytest.mark.parametrize(
    "days",
    [
        ("31/01/2024", "01/02/2024"),
        ("1/31/2024", "2/1/2024"),
        ("31.01.2024", "01.02.2024"),
        ("45322", "2024-02-01 00:00:00"),
    ],
)
def test_dates_that_a_spreadsheet_rewrote_are_the_same_days(tmp_path, days):
    table = dated(tmp_path, days)
    assert list(table["retrieved"]) == list(table["available_by"]) == ["2024-01-31", "2024-02-01"]


def test_a_date_with_two_readings_stays_as_typed_and_no_age_is_claimed(tmp_path):
    table = dated(tmp_path, ("01/02/2024", "2026-12-25"))
    assert list(table["retrieved"]) == ["01/02/2024", "2026-12-25"] and retrieval_dates(table) == []
