"""What the commands share: their help, where they take curves from, their streams and their exit codes."""

import re

import pytest

from tests.release.curves import ACME, CATALOG, MINE, POINTS, V1
from tests.release.plans import APPLICATIONS
from tests.release.surfaces import assert_holds, csv_rows

_SOURCES = "--catalog --no-published --strict"
_FILTERS = "--round --status --availability --division --submitter --accelerator --accelerators --precision --framework"
_READING = (
    f"{_SOURCES} {_FILTERS} --hide --prices --model --workload --max-ttft --ttft-percentile --min-interactivity "
    "--rank-by --estimate --fastest"
)
_PLANNING = "-o --output --requests-per-user --headroom --spares --title --prepared-by --paper"
FLAGS = {
    "serve": f"{_SOURCES} --host --port --no-browser --demo",
    "points": f"{_SOURCES} --format",
    "capacity": f"{_READING} --format",
    "export": (
        f"{_READING} {_PLANNING} --notices --include-other --contents --chart --size --highlight --x-scale --y-scale "
        "--ttft-scale --offline --users --tokens-per-s --purchase-by --margin"
    ),
    "plan": f"{_SOURCES} {_FILTERS} {_PLANNING} --hide --prices --format",
    "check": _SOURCES,
    "import": "--catalog --status --basis --source --retrieved --obtained --strict",
    "refresh": "--catalog --repo --strict",
    "history": "--notes -o --output --per-accelerator --format --strict",
}


@pytest.fixture(params=["points", "capacity", "plan", "export"])
def listing(request, run, tmp_path):
    """Runs a command that takes curves. Returns its result, and the CSV that it printed or wrote."""

    def call(*arguments):
        file = tmp_path / "out.csv"
        file.unlink(missing_ok=True)
        if request.param == "export":
            result = run("export", *arguments, "-o", file)
            return result, file.read_text(encoding="utf-8") if file.exists() else ""
        first = [APPLICATIONS] if request.param == "plan" else []
        result = run(request.param, *first, *arguments, "--format", "csv")
        return result, result.stdout

    return call


@pytest.mark.parametrize("command", FLAGS)
@pytest.mark.parametrize("flag", ["--help", "-h"])
def test_help_lists_each_command_and_its_flags(printed, command, flag):
    assert command in printed(flag).split()
    assert set(FLAGS[command].split()) <= set(re.findall(r"-[\w-]+", printed(command, flag)))


def test_the_version_is_printed(printed):
    assert re.search(r"version \d+\.\d+", printed("--version"))


def test_points_are_listed_as_csv(printed):
    assert_holds(csv_rows(printed("points", "--catalog", CATALOG, "--format", "csv")), POINTS)


@pytest.mark.parametrize(
    ("command", "shown"),
    [(["points"], "12,345"), (["capacity"], "10,000 tokens/s"), (["plan", APPLICATIONS], "16 systems")],
)
def test_a_table_is_the_default_format(printed, command, shown):
    table = printed(*command, "--catalog", CATALOG, "--format", "table")
    assert shown in table
    assert printed(*command, "--catalog", CATALOG) == table


def test_paths_are_shown_beside_the_catalogue_unless_it_is_left_out(listing):
    _, both = listing(V1 / "my-curve.csv", "--catalog", CATALOG)
    _, alone = listing(V1 / "my-curve.csv", "--catalog", CATALOG, "--no-published")
    assert (ACME in both, MINE in both) == (True, True)
    assert (ACME in alone, MINE in alone) == (False, True)


def test_the_environment_names_a_catalogue_and_the_flag_overrules_it(listing, twelve, monkeypatch):
    assert ACME not in listing()[1]
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(CATALOG))
    assert ACME in listing()[1]
    assert "local-makera" in listing("--catalog", twelve)[1]


def test_a_problem_goes_to_standard_error_and_fails_only_under_strict(listing, damaged):
    result, listed = listing(damaged, "--catalog", CATALOG)
    assert (result.exit_code, "lots" in result.stderr, "lots" in listed, ACME in listed) == (0, True, False, True)
    result, listed = listing(damaged, "--catalog", CATALOG, "--strict")
    assert (result.exit_code, listed) == (1, "")


@pytest.mark.parametrize("command", [["points"], ["capacity"], ["plan", APPLICATIONS]])
def test_json_lists_each_problem_with_its_path_and_message(data, damaged, command):
    (problem,) = data(*command, damaged, "--catalog", CATALOG)["problems"]
    assert problem["path"].endswith("damaged.csv")
    assert "lots" in problem["message"]


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (1, "points absent"),
        (1, "points --catalog absent.csv"),
        (1, "capacity absent"),
        (1, "capacity --prices absent"),
        (1, "export absent -o out.csv"),
        (1, "plan absent"),
        (1, "check absent"),
        (1, "import absent --catalog out.csv"),
        (1, "history absent"),
        (2, "no-such-command"),
        (2, "points --no-such-flag"),
        (2, "points --format nonsense"),
        (2, "capacity --max-ttft nonsense"),
        (2, "capacity --model nonsense"),
        (2, "export -o out.nonsense"),
        (2, "plan absent -o out.nonsense"),
        (2, "check"),
        (2, "import absent --catalog out.nonsense"),
        (2, "history --format nonsense"),
    ],
)
def test_nothing_readable_exits_with_1_and_a_wrong_call_with_2(run, tmp_path, monkeypatch, code, call):
    monkeypatch.chdir(tmp_path)
    result = run(*call.split())
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (code, "", [])
    assert result.stderr
