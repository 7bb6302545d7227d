import pytest

from dashboard.readers import quotas
from dashboard.readers.tables.reader import MILLISECONDS, Wanted, read_table
from tests.readers.files import workbook

COLUMNS = [
    Wanted("name", aliases=("application",), required=True),
    Wanted("users", "whole", required=True),
    Wanted("wait_p95_ms", "number", units=MILLISECONDS),
]
CLEAN = "name,users,wait_p95_ms\nCafé,8,210.5\nDesk,1024,1450\n"
ROWS = [("Café", 8, 210.5), ("Desk", 1024, 1450.0)]


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, "t.csv", COLUMNS, **options)


def values(table):
    return [tuple(row.values.values()) for row in table.rows]


def messages(table):
    return [str(problem) for problem in table.problems]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", "    "),
        CLEAN.replace("é", "e\u0301"),
        f"Our applications, 2027\n\n{CLEAN}\n,,\nTotal,1032,\n\nSource: finance",
        f"```csv\n{CLEAN}```",
        "sep=;\nName;Users;Wait P95 (ms)\nCafé;8;210,5\nDesk;1.024;1.450\n",
        "name;users;wait_p95_ms\nCafé;8;210,5\nDesk;1\u00a0024;1\u202f450\n",
        'name, users, wait_p95_ms\nCafé, 8.0, 2.105E2\nDesk, "1,024", "1,450"\n',
        "APPLICATION ,Users,P95 wait [s]\nCafé,8,0.2105\nDesk,1024,1.45\n",
        "name,users,wait p95\n,,seconds\nCafé,8,0.2105\nDesk,1024,1.45\n",
        "name,users,wait_p95_ms\nCafé,8,210.5 ms\nDesk,１０２４,1.45s\n",
        "name,users,Wait (s),\n,,P50,P95\nCafé,8,0.1,0.2105\nDesk,1024,1,1.45\n",
        "| name | users | wait_p95_ms |\n|---|--:|--:|\n| Café | 8 | 210.5 |\n| Desk | 1,024 | 1,450 |\n",
        "name,users,wait_p95_ms\nCafé,8,210.5\nname,users,wait_p95_ms\nDesk,1024,1450\n",
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(content):
    table = read(content)
    assert (values(table), table.problems) == (ROWS, [])


def test_a_figure_that_nothing_settles_is_reported_and_not_guessed():
    table = read('name,users,wait_p95_ms\nA,8,"1,024"\nB,9,300\n')
    assert values(table) == [("B", 9, 300)]
    assert 't.csv: row 2, column "wait_p95_ms": "1,024" could be 1024 or 1.024' in messages(table)[0]


@pytest.mark.parametrize(("other", "meaning"), [("2.5", 1024), ("2,5", 1.024), ("1,000,000", 1024)])
def test_any_other_figure_in_the_file_settles_the_decimal_mark(other, meaning):
    assert values(read(f"name;users;wait_p95_ms;cost\nA;8;1,024;{other}\n")) == [("A", 8, meaning)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("X,8,NaN", '"NaN" is not a number'),
        ("X,8,#DIV/0!", "is not a number"),
        ("X,8,about 5", "is not a number"),
        ("X,8x,5", "is not a number"),
        ("X,8.5,5", "not a whole number"),
        ("X,,5", 'column "users": is empty'),
        ("X,1,024,5", "more cells than the header"),
    ],
)
def test_a_bad_row_costs_only_itself(row, cause):
    table = read(f"{CLEAN}{row}\n")
    assert values(table) == ROWS
    [message] = messages(table)
    assert message.startswith("t.csv: row 4") and cause in message


def test_a_stray_quotation_mark_does_not_swallow_later_rows():
    assert [row["users"] for row in read('users,name\n1,"A\n2,B\n3,C\n').rows] == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("name,users\n", "has a header but no rows"),
        ("name,wait_p95_ms\nA,3\n", "no header row has the column users (found name and wait_p95_ms)"),
        ("name,users,Wait P95 (min)\nA,3,4\n", 'the unit "min" is not understood'),
        ("name,users\n" + "A,1\n" * (quotas.MAX_ROWS + 1), "more than 50,000 rows"),
        ("name,users" + ",x" * quotas.MAX_COLUMNS, "more than 500 columns"),
        (b"PK\x03\x04 cut short", "the workbook is damaged"),
    ],
    ids=range(7),
)
def test_a_file_without_usable_rows_says_why(content, cause):
    table = read(content)
    assert not table.rows and cause in messages(table)[0]


def test_our_own_formula_guard_is_undone():
    assert read("name,users\n'=SUM(A1),3\n").rows[0]["name"] == "=SUM(A1)"


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns():
    header = ["Name", "Users", "Wait P95 (s)"]
    table = read(workbook(Cover=[["Hello"]], Data=[[], ["Title"], header, ["Café", 8, 0.2105], ["Desk", "1024", 1.45]]))
    assert (values(table), table.sheet, [row.number for row in table.rows]) == (ROWS, "Data", [4, 5])


def test_a_preferred_sheet_wins_only_if_it_has_rows():
    header = ["name", "users"]
    content = workbook(One=[header, ["A", 1]], Two=[header, ["B", 2]], Blank=[header])
    assert read(content, prefer=["Blank", "two"]).sheet == "Two"


def test_a_cell_merged_downwards_holds_for_each_of_its_rows():
    content = workbook(lambda sheet: sheet.merge_cells("A2:A3"), Data=[["name", "users"], ["A", 1], [None, 2]])
    assert values(read(content)) == [("A", 1, None), ("A", 2, None)]


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused_without_exhausting_memory():
    content = workbook(lambda sheet: sheet.cell(1_048_576, 16_384, "x"), Data=[["name", "users"], ["A", 1]])
    assert "50,000 rows or 500 columns" in messages(read(content))[0]
