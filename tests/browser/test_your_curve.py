import shutil

import pytest
from playwright.sync_api import expect

from dashboard.readers.loader import read_paths
from dashboard.readers.tables.curve_columns import template_csv
from dashboard.results.own import as_own
from dashboard.results.table import to_table
from dashboard.web.site import Site
from tests.browser.driver import DESKTOP, PHONE, accessibility_faults, after, overflows_sideways, plotted, settled
from tests.readers.files import edit, pack, runs_of, save, vllm
from tests.submission import write_submission

THEIRS, MINE = "Placeholder Labs · 32× Dragon D4", "Fictional Dragon Box 1 · 32× Dragon D4"
CELLS = "System\tModel\tConcurrency\tSystem TPS\tInteractivity\tTTFT P95 (s)\n<b>Rig</b>\tMy model\t8\t900\t110\t0.2\n"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "Acme" / "1.0.0.deepseek-r1.fictional_prompts.1"
    write_submission(folder)
    return folder


@pytest.fixture(scope="module")
def archive(bundle):
    return pack(bundle, bundle.parent.parent / "submission.zip")


@pytest.fixture(scope="module")
def site(serve, bundle):
    """It publishes the bundle's curve, and a slower rival."""
    points = [point._replace(status="verified") for point in read_paths([bundle]).points]
    rival = [p._replace(curve_id="rival", organization="Rival", system_tps=p.system_tps / 2) for p in points]
    return serve(Site(to_table([*points, *rival])))


def give(page, files, button="Choose files"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    after(page, lambda: chooser.value.set_files(files))


def press(page, name):
    after(page, page.get_by_role("button", name=name).click)


def go_to(page, name):
    after(page, page.get_by_role("link", name=name, exact=True).click)


def slot(page, name):
    return page.locator(f"[data-slot={name}]").inner_text()


def outcome(page):
    return page.locator(".intake .outcome").inner_text()


def rerun(bundle, folder, share, **config):
    """A copy of the bundle whose runs took longer for the same work."""
    shutil.copytree(bundle, folder)
    for run in runs_of(folder):
        edit(run / "result_summary.json", lambda summary: summary.update(duration_ns=summary["duration_ns"] / share))
        edit(run / "point.yaml", lambda point: point.update(config))
    return folder


def test_a_zip_of_a_published_curve_gives_the_same_points_unverified_in_this_tab_alone(open_page, site, archive):
    page = open_page("/", site)
    before = page.locator("h1").inner_text(), page.locator(".reading").all_inner_texts(), plotted(page)
    go_to(page, "Your curve")
    give(page, archive)
    assert page.locator("h1").inner_text().startswith("Your curve (unverified) would rank no. 2 of 3")
    assert "found no errors" in slot(page, "findings")

    go_to(page, "Explore")
    for chart in ("frontier", "throughput", "ttft", "interactivity"):
        series = plotted(page, chart)
        assert len(series[MINE]["x"]) == 10
        assert (series[MINE]["x"], series[MINE]["y"]) == (series[THEIRS]["x"], series[THEIRS]["y"])
        assert series[MINE]["marker"]["symbol"] == "star" != series[THEIRS]["marker"]["symbol"]
    assert page.locator(".reading[data-curve^=own-] .tag").all_inner_texts() == ["yours", "unverified"]
    published = {name: series for name, series in plotted(page).items() if name != MINE}
    rows = page.locator(".reading:not([data-curve^=own-])").all_inner_texts()
    assert (page.locator("h1").inner_text(), rows, published) == before
    assert "own-" not in page.url

    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    for other in (second_tab, open_page(page.url.removeprefix(site), site)):
        settled(other)
        assert plotted(other) == before[2]
    assert "own-" not in page.request.get(f"{site}/api/v1/points").text()


def test_no_filter_hides_an_own_curve(open_page, site, bundle, tmp_path):
    page = open_page("/your-curve?model=deepseek-r1&precision=bf16&status=verified&availability=RDI", site)
    give(page, rerun(bundle, tmp_path / "fp4", 1, model_precision="fp4"), "Choose a folder")
    assert list(plotted(page)) == [MINE]
    assert "2 hidden by" in slot(page, "hidden")
    go_to(page, "Explore")
    assert list(plotted(page)) == [MINE]


def test_findings_survive_a_reload_and_replace_and_remove_take_one_click(open_page, site, bundle, archive, tmp_path):
    broken = rerun(bundle, tmp_path / "broken", 0.9)
    shutil.rmtree(runs_of(broken)[1])
    page = open_page("/your-curve", site)
    give(page, pack(broken, tmp_path / "broken.tar.gz"))
    page.reload()
    settled(page)
    assert "Fix: Add a point with concurrency in 18–31." in slot(page, "findings")
    assert "No point in: Low (18–31)." in slot(page, "regions")

    give(page, save(tmp_path / "notes.json", "{"), "Replace")
    assert "No curve could be read, so Fictional Dragon Box 1 stays." in outcome(page)
    assert "notes.json: not valid JSON" in outcome(page)
    give(page, archive, "Replace")
    assert (page.locator(".own-list li").count(), len(plotted(page)[MINE]["x"])) == (1, 10)
    press(page, "Remove")
    assert page.locator("h1").inner_text() == "See your own curve beside the published ones."
    assert "Dragon" not in page.evaluate("JSON.stringify({ ...sessionStorage, ...localStorage })")


def test_pasted_cells_of_an_unknown_model_are_shown_and_can_be_corrected_by_keyboard(open_page, site):
    page = open_page("/your-curve", site)
    page.get_by_role("button", name="Paste cells").press("Enter")
    page.keyboard.insert_text(CELLS)
    page.keyboard.press("Tab")
    after(page, lambda: page.keyboard.press("Enter"))
    assert "carries at least 900 tokens/s" in page.locator("h1").inner_text()
    assert page.locator(".own-list .curve-name").inner_text() == "<b>Rig</b>"
    assert "My model has no published curve" in slot(page, "acceptance")

    page.get_by_text("Set its details").press("Enter")
    page.get_by_label("Model", exact=True).fill("DeepSeek R1")
    page.get_by_label("Accelerator count").fill("some")
    after(page, lambda: page.keyboard.press("Enter"))
    assert "“some” is not a whole number" in outcome(page)
    page.get_by_label("Accelerator count").fill("4")
    after(page, lambda: page.keyboard.press("Enter"))
    assert "model=deepseek-r1" in page.url
    assert (slot(page, "notices"), len(plotted(page))) == ("", 3)
    go_to(page, "Explore")
    assert "4 accelerators" in slot(page, "shortlist").partition("Listed apart")[2]


def test_a_dropped_file_is_read_and_its_model_goes_with_it(open_page, site):
    page = open_page("/your-curve", site)
    drop = """text => { const data = new DataTransfer(); data.items.add(new File([text], "a.csv")); return data }"""
    after(page, lambda: page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(drop, template_csv())}))
    assert "model=Fable-70B" in page.url
    press(page, "Remove")
    assert ("model=deepseek-r1" in page.url, slot(page, "notices")) == (True, "")


def test_a_delivered_system_is_held_against_the_curve_it_was_bought_on(open_page, site, bundle, tmp_path):
    page = open_page("/your-curve", site)
    give(page, pack(rerun(bundle, tmp_path / "delivered", 0.88), tmp_path / "delivered.zip"))
    after(page, lambda: page.get_by_label("Bought on").select_option(label=THEIRS))
    assert slot(page, "acceptance").startswith("Fail at your limits")
    assert slot(page, "acceptance").count("−12.0%") == 11
    after(page, lambda: page.get_by_role("textbox", name="Margin %").fill("15"))
    assert slot(page, "acceptance").startswith("Pass at your limits.")

    give(page, pack(rerun(bundle, tmp_path / "other", 1.2, dataset="my_prompts"), tmp_path / "other.zip"))
    assert slot(page, "acceptance").startswith("Not comparable: dataset differs")
    after(page, page.locator(".own-list .curve-name").first.click)
    assert slot(page, "acceptance").startswith("Pass at your limits.")


def test_a_curve_that_the_server_was_started_with_is_previewed_and_cannot_be_removed(open_page, serve, bundle):
    page = open_page("/your-curve", serve(Site(to_table([]), to_table(as_own(read_paths([bundle]).points)))))
    assert list(plotted(page)) == [MINE]
    expect(page.get_by_role("button", name="Remove")).to_have_count(0)
    assert "Not checked here" in slot(page, "findings")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_page_is_accessible_empty_and_filled(open_page, site, bundle, tmp_path, viewport, scheme):
    page = open_page("/your-curve?compare=rival&max_ttft=400", site, viewport, color_scheme=scheme)
    page.get_by_role("button", name="Paste cells").click()
    assert (accessibility_faults(page), overflows_sideways(page)) == ([], False)
    broken = rerun(bundle, tmp_path / "broken", 0.47)
    (runs_of(broken)[1] / "result_summary.json").write_text("{")
    give(page, pack(broken, tmp_path / "broken.zip"))
    page.evaluate("document.querySelectorAll('main details:not(.menu)').forEach(details => details.open = true)")
    assert (accessibility_faults(page), overflows_sideways(page), page.locator("h1").count()) == ([], False, 1)


@pytest.mark.parametrize("dropped", ["archive", "bundle"])
def test_an_archive_or_a_folder_can_be_dropped(open_page, site, request, dropped):
    page = open_page("/your-curve", site=site)
    zone = page.locator("#page .drop-zone").bounding_box()
    files = {"items": [], "files": [str(request.getfixturevalue(dropped))], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": zone["x"] + 30, "y": zone["y"] + 20, "data": files})
    expect(page.locator(".intake .outcome")).to_contain_text("Added")
    expect(page.locator("[data-chart=frontier] .point").first).to_be_visible()
    settled(page)
    assert MINE in plotted(page)


def own_ids(page):
    return page.locator("[data-replaces]").evaluate_all("buttons => buttons.map(button => button.dataset.replaces)")


def name_it(page, name):
    page.locator(".curve-details summary").click()
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Save")


def test_a_submission_of_two_curves_keeps_its_names_and_place_in_compare(open_page, site, bundle, tmp_path):
    def submission(name, share):
        results = rerun(bundle, tmp_path / name, share) / "results"
        (system,) = results.iterdir()
        for run in runs_of(results.parent):
            twin = shutil.copytree(run, results / "second" / run.relative_to(system))
            edit(twin / "result_summary.json", lambda summary: summary.update(duration_ns=summary["duration_ns"] * 2))
        return pack(results.parent, tmp_path / f"{name}.zip")

    page = open_page("/your-curve", site)
    give(page, submission("first", 0.8))
    ids = own_ids(page)
    page.goto(f"{site}/your-curve?model=deepseek-r1&compare=rival,{ids[0]}")
    settled(page)
    name_it(page, "Rig")
    before = plotted(page)
    give(page, submission("second", 0.9), "Replace Fictional")
    assert (own_ids(page), len(ids), list(plotted(page))) == (ids, 2, list(before))
    for name in (MINE, "Rig · 32× Dragon D4"):
        assert max(plotted(page)[name]["y"]) == pytest.approx(max(before[name]["y"]) * 0.9 / 0.8, rel=1e-3)
    go_to(page, "Compare")
    assert "Rig · 32× Dragon D4" in plotted(page)
    go_to(page, "Your curve")
    press(page, "Remove Rig")
    assert ("own-" in page.url, "compare=rival" in page.url) == (False, True)
    press(page, "Undo")
    assert (own_ids(page), ids[0] in page.url) == (ids, True)


def test_a_later_run_joins_its_sweep_and_can_be_kept_apart(open_page, site, tmp_path):
    files = [save(tmp_path / f"c{load}.json", vllm(load, output_throughput=50.0 * load)) for load in (4, 8, 16)]
    page = open_page("/your-curve", site)
    give(page, files[:2])
    name_it(page, "Rig")
    give(page, files[2])
    assert (outcome(page).startswith("Added 1 run to Rig (3 points)."), len(own_ids(page))) == (True, 1)
    press(page, "Keep apart")
    assert page.locator(".own-list .curve-name").all_inner_texts() == ["Rig", "vLLM run"]


def test_no_button_invites_a_click_before_the_scripts_have_started(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}/your-curve")
        expect(page.get_by_role("button", name="Choose files")).to_have_css("pointer-events", "none")
