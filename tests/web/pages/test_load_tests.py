import re

from tests.builders import curve, store_of


def stored(count=2):
    ran = {"model": "gpt-oss-120b", "source_kind": "other", "input_tokens_mean": 1000, "output_tokens_mean": 200}
    return store_of(point for n in range(1, count + 1) for point in curve(f"Rig {n}", (50, 100 * n), **ran))


def test_one_click_leads_from_the_list_apart_to_their_own_ranking(open_tab):
    beside = open_tab("/?model=gpt-oss-120b&accelerator=gb300", curves=stored())
    (link,) = re.findall(r'href="([^"]*)"[^>]*>Rank your 2 load tests', str(beside.slot("shortlist")))
    ranked = open_tab(link.replace("&amp;", "&"), curves=stored())
    assert ranked.text("headline").startswith("Rig 2 box · 8× Unicorn (unverified, load test) carries the most")
    assert "Google" not in ranked.text("shortlist") and "not MLPerf results" in ranked.text("kicker")


def test_the_other_pages_take_that_workload(open_tab):
    def headline(path):
        address = f"{path}?model=gpt-oss-120b&workload=load-test-1000-200&tokens_per_s=500"
        return open_tab(address, curves=stored()).text("headline")

    assert "Rank your 2 load tests" in headline("/your-curve")
    assert "load test) carries" in headline("/compare") and "Google" not in headline("/compare")
    assert "not on MLPerf results" in headline("/plan") and "3 systems of Rig 2" in headline("/plan")


def test_a_blank_chart_does_not_offer_a_zoom(open_tab):
    assert "Drag to zoom" in open_tab("/?model=gpt-oss-120b").text("key")
    assert "Drag to zoom" not in open_tab("/?model=gpt-oss-120b&status=none").text("key")
