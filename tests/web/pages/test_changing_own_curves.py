import io
import json

import pytest

from dashboard.analysis.own.acceptance import Acceptance
from dashboard.analysis.own.contract import Contract
from dashboard.analysis.query.parameters import Query
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.editing import Refused, Request
from dashboard.web.pages.your_curve.changes import applied
from dashboard.web.site import Site
from dashboard.web.stores.curves import Tab, read_tab, to_store
from dashboard.web.visit import Visit
from tests.builders import curve, results_of, store_of
from tests.readers.files import summary, vllm
from tests.release.curves import MINE, V1
from tests.web.tab import Tab as Page

EMPTY = Tab([])
TYPED = {"system": "Rig", "accelerator": "Dragon", "accelerators": "4", "availability": "Preview"}
HEADER = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms"


@pytest.fixture(scope="module")
def client():
    return create_app(Site(to_table(curve("bought", (50, 100), (20, 400))))).test_client()


def do(tab, does, subject=None, **content):
    """The tab after a round trip through the browser's storage, and what was said."""
    tab, said = applied(tab, Request(does=does, subject=subject, content=content))
    tab, problems = read_tab(json.loads(json.dumps(to_store(tab))))
    assert problems == []
    return tab, said


def rename(tab, index=0, **typed):
    one = tab.curves[index]
    return do(tab, "correct", one.id, **{"model": one.points[0].model} | TYPED | typed)[0]


@pytest.fixture
def give(client):
    def give(tab, files, replacing=None):
        sent = [(io.BytesIO(text.encode()), name) for name, text in files.items()]
        curves = client.post("/api/upload", data={"files": sent}).json["curves"]
        return do(tab, "add", None if replacing is None else tab.curves[replacing].id, curves=curves)

    return give


def table(*rows, more=""):
    return {"t.csv": "\n".join([HEADER + more, *(row + ",50,100" for row in rows)])}


def runs(*loads, folder="", **changes):
    return {f"{folder}c{load}.json": json.dumps(vllm(load, **changes)) for load in loads}


def ids(tab):
    return [one.id for one in tab.curves]


def loads(tab):
    return [[point.concurrency for point in one.points] for one in tab.curves]


def throughputs(tab):
    return [one.points[0].system_tps for one in tab.curves]


def test_a_released_tab_keeps_its_ids_through_a_correction_and_a_replacement(give):
    stored = json.loads((V1 / "stores.json").read_text(encoding="utf-8"))
    left = stored["sessionStorage"]['{"stored":"curves"}']
    tab = read_tab(left)[0]
    assert (left["version"], ids(tab)[0]) == (1, MINE)
    assert ids(give(rename(tab), table("New,m,8,300"), 0)[0]) == ids(tab)


def test_a_replacement_keeps_what_was_typed_and_nothing_else(give):
    first = give(EMPTY, table("Box,served-name,8,300"))[0]
    tab = give(rename(first, model="DeepSeek R1"), table("Box 2,served-name,8,350"), 0)[0]
    assert (ids(tab), throughputs(tab)) == (ids(first), [350])
    assert list(tab.curves[0].details.values()) == ["Rig", "deepseek-r1", "Dragon", 4, "Preview"]
    assert give(first, table("Box 2,m,8,350"), 0)[0].curves[0].name == "Box 2"


def test_files_that_contradict_what_was_typed_are_named_and_never_get_another_models_name(give):
    tab = rename(give(EMPTY, table("Box,served-name,8,300"))[0], model="DeepSeek R1")
    tab, said = give(tab, {"t.csv": f"{HEADER},accelerators\nBox,gpt-oss-120b,8,350,50,100,16"}, 0)
    assert (tab.curves[0].points[0].model, tab.curves[0].points[0].accelerators) == ("gpt-oss-120b", 4)
    assert "Its model is now GPT-OSS 120B" in said and "the files say accelerator count 16" in said


def test_the_same_files_do_not_double_a_renamed_curve_nor_overwrite_a_replaced_one(give):
    files = table("Box,m,8,300")
    renamed = rename(give(EMPTY, files)[0])
    assert give(renamed, files)[0] == renamed
    tab = give(give(renamed, table("Box,m,8,350"), 0)[0], files)[0]
    assert (throughputs(tab), ids(tab)[0]) == ([350, 300], ids(renamed)[0])


@pytest.mark.parametrize("pressed", [0, 1])
@pytest.mark.parametrize("rows", [("A,x,8,301", "A,y,8,401"), ("A,y,8,401", "A,x,8,301"), ("B,y,8,401", "B,x,8,301")])
def test_two_curves_replace_two(give, pressed, rows):
    before = rename(give(EMPTY, table("A,x,8,300", "A,y,8,400"))[0], 1)
    tab, said = give(before, table(*rows), pressed)
    assert (ids(tab), throughputs(tab), tab.curves[1].name) == (ids(before), [301, 401], "Rig")
    assert (tab.shown, said) == (ids(tab)[pressed], "Replaced 2 curves (2 points).")


@pytest.mark.parametrize("pressed", [0, 1])
def test_curves_that_are_described_alike_are_replaced_in_their_order(give, pressed):
    def both(gain):
        return {f"{n}.csv": table(f"A,x,8,{tps + gain}")["t.csv"] for n, tps in enumerate((300, 400))}

    assert throughputs(give(give(EMPTY, both(0))[0], both(1), pressed)[0]) == [301, 401]


def test_a_new_system_in_a_replacement_takes_no_other_systems_id(give):
    before = give(EMPTY, table("A,x,8,300", "B,x,8,400"))[0]
    assert throughputs(give(before, table("A,x,8,301", "C,x,8,500"), 0)[0]) == [301, 400, 500]


def test_a_price_stays_through_renaming_and_replacing(client, give):
    first = give(EMPTY, table("Box,fable,8,300"))[0]
    prices = {"version": 1, "quotes": {ids(first)[0]: {"price": "61.37"}}}
    stored = to_store(give(rename(first), table("Box,fable,8,600"), 0)[0])
    with client.application.test_request_context():
        visit = Visit.of_route("model=fable", {"curves": stored, "prices": prices})
    (mine,) = (one for one in visit.curves if one.is_own)
    assert (mine.head.system, mine.peak_tps, visit.rates.quotes[mine.id].price) == ("Rig", 600, 61.37)


def test_a_table_gets_a_verdict_against_a_partly_used_system(give):
    published = curve("bought", (50, 100), accelerators=48, accelerators_used=32, dataset="prompts")
    text = f"{HEADER},source_kind,accelerators,dataset\nBox,fable,1,100,50,100,mlperf,48,prompts"
    bought, mine = results_of(published, give(EMPTY, {"t.csv": text})[0].curves[0].points).of_model("fable").curves
    assert Acceptance(mine, Contract(bought, Query.parse({}))).at_requirement.verdict == "pass"


def test_a_replacement_spares_other_curves(give):
    before = give(give(EMPTY, table("A,x,8,300"))[0], table("B,y,8,400"))[0]
    assert throughputs(give(before, table("A,x,8,301", "C,y,8,500"), 0)[0]) == [301, 400, 500]
    assert throughputs(give(before, table("B,y,8,401"), 0)[0]) == [401, 400]
    tab, said = give(before, table("B,y,8,400"), 0)
    assert throughputs(tab) == [300, 400] and "so A stays" in said
    with pytest.raises(Refused, match="no longer in this tab"):
        do(before, "add", "own-gone", curves=store_of(curve("C", (5, 5)))["curves"])


def test_a_renamed_curve_comes_back_from_a_saved_file_under_its_id(client, give):
    tab = rename(give(EMPTY, table("Box,m,8,300"))[0])
    saved = client.post("/export/plan/curves.csv", json=to_store(tab)).text
    assert ids(give(EMPTY, {"curves.csv": saved})[0]) == ids(tab) == ids(give(tab, {"curves.csv": saved})[0])


@pytest.mark.parametrize("later", [runs(8), runs(8, folder="c8/"), runs(4, 8, 16, folder="copy/")])
def test_one_more_run_joins_a_renamed_sweep_once(give, later):
    before = rename(give(EMPTY, runs(4, 16, folder="tp2/"))[0], model="DeepSeek R1")
    tab, said = give(before, later)
    assert (ids(tab), loads(tab), said) == (ids(before), [[4, 8, 16]], "Added 1 run to Rig (3 points).")
    assert {(p.system, p.model, p.accelerators_used) for p in tab.curves[0].points} == {("Rig", "deepseek-r1", 4)}
    assert give(tab, later)[0] == tab == give(tab, runs(4, 16, folder="tp2/"))[0]


def test_one_more_run_of_the_client_joins_too(give):
    def run(load):
        settings = {"load_pattern": {"type": "concurrency", "target_concurrency": load}}
        config = {"model_params": {"name": "fable"}, "settings": settings}
        return {f"c{load}/result_summary.json": json.dumps(summary(load)), f"c{load}/config.yaml": json.dumps(config)}

    assert loads(give(give(EMPTY, run(4) | run(16))[0], run(8))[0]) == [[4, 8, 16]]


@pytest.mark.parametrize(
    "later",
    [
        runs(8, model_id="other"),
        runs(8, label="tp4"),
        runs(8, dataset_name="sharegpt"),
        runs(8, total_input_tokens=80_000),
        runs(8, 32, folder="tp4/"),
        runs(4, 32, output_throughput=900),
        runs(4, output_throughput=900),
    ],
)
def test_other_runs_leave_a_sweep_as_it_is(give, later):
    before = give(EMPTY, runs(4, 16, folder="tp2/"))[0]
    tab = give(before, later)[0]
    assert (tab.curves[0], len(tab.curves)) == (before.curves[0], 2)


def test_a_repeat_says_why_it_stands_apart(give):
    said = give(give(EMPTY, runs(4, 16, folder="tp2/"))[0], runs(4, output_throughput=900))[1]
    assert said.endswith("tp2 already has a run at concurrency 4, so this is shown apart.")


def test_of_two_like_sweeps_a_run_joins_the_one_on_view_or_none(give):
    tab = give(EMPTY, runs(4, 16, folder="tp2/") | runs(4, 16, folder="tp4/", output_throughput=900))[0]
    assert loads(give(tab._replace(shown=ids(tab)[1]), runs(8))[0]) == [[4, 16], [4, 8, 16]]
    tab, said = give(tab._replace(shown=None), runs(8))
    assert loads(tab) == [[4, 16], [4, 16], [8]] and "could belong to tp2 or tp4" in said


def test_a_joined_run_can_be_kept_apart_without_the_sweeps_details(give):
    before = rename(give(EMPTY, runs(4, 16))[0])
    tab = do(give(before, runs(8))[0], "part", ids(before)[0])[0]
    sweep, run = tab.curves
    assert (sweep.points, run.name, run.details["accelerators"]) == (before.curves[0].points, "vLLM run", None)


def test_a_tables_workload_follows_its_corrected_model_and_a_load_tests_does_not(give):
    kimi = give(EMPTY, table("Box,Kimi K3,8,300"))[0]
    tabs = (kimi, rename(kimi, model="GPT-OSS 120B"), rename(give(EMPTY, runs(4))[0], model="Kimi K3"))
    assert [tab.curves[0].points[0].workload for tab in tabs] == ["agentic", "single-turn", "single-turn"]


@pytest.mark.parametrize(("kind", "count", "used"), [("mlperf", 48, None), ("mlperf", 8, 8), ("other", 48, 48)])
def test_a_tables_count_is_the_systems_as_a_typed_one_is(give, kind, count, used):
    tab = give(EMPTY, {"t.csv": f"{HEADER},source_kind,accelerators\nBox,m,8,300,50,100,{kind},{count}"})[0]
    typed = rename(rename(tab, accelerators="2"), accelerators=str(count))
    assert [one.curves[0].points[0].accelerators_used for one in (tab, typed)] == [used, used]


def test_a_removed_curve_leaves_the_link(client):
    stored = store_of([*curve("A", (5, 5)), *curve("B", (5, 5))])
    one, other = ids(read_tab(stored)[0])
    page = Page(client, f"/your-curve?compare=bought,{one},{other}&highlight={one}&hide={one}", curves=stored)
    page.ask("curves", "remove", subject=one)
    href = page.props("go-to")["data"]["href"]
    assert one not in href and other in href and "bought" in href


def test_a_model_is_set_on_the_curves_that_came_along_without_one(give):
    def models(tab):
        return [one.details["model"] for one in tab.curves]

    tab = give(give(EMPTY, table("A,,8,300", "B,,8,400", "C,other,8,500"))[0], table("D,,8,600"))[0]
    tab, said = do(tab, "correct", ids(tab)[0], system="A", model="Fable")
    assert models(tab) == ["Fable", "Fable", "other", "unknown model"]
    assert "Fable is now also the model of B" in said
    assert models(rename(tab, model="Saga"))[:2] == ["Saga", "Fable"]
    assert models(give(tab, table("A,,8,301", "B,,8,401"), 0)[0])[:2] == ["Fable", "Fable"]
