import json
import re

import pytest

from tests.builders import curve, store_of
from tests.exports.reopen import text_of
from tests.web.tab import components_in, text_in


def stored(count=2, model="gpt-oss-120b"):
    ran = {"model": model, "source_kind": "other", "input_tokens_mean": 1000, "output_tokens_mean": 200}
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


def offered(tab, start):
    (found,) = (one["props"] for one in components_in(tab.slot("headline")) if "data-key" in one["props"])
    assert text_in(found["children"]).startswith(start)
    return found


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("name", ["chart.svg", "report.pdf", "report.csv"])
def test_a_view_of_load_tests_alone_is_exported_but_never_to_vendors(published_client, name, count):
    def exported(contents):
        address = f"/export/{name}?model=fable&contents={contents}"
        response = published_client.post(address, json={"curves": stored(count, "fable")})
        assert "Export-Warnings" not in response.headers
        return text_of(response.data, name)

    text = exported("all")
    assert f"Rig {count}" in text and f"{100 * count}" in text and "unverified" in text
    assert "not an MLPerf run" in text and "no results" not in text
    assert "review status verified" not in text
    assert "Rig" not in exported("request") + exported("published")


def test_a_chart_of_unlike_load_tests_gives_each_ones_lengths(published_client):
    ran = {"source_kind": "other", "output_tokens_mean": 200}
    curves = store_of(point for n in (1, 8) for point in curve(f"Rig {n}", (50, n), input_tokens_mean=n * 1000, **ran))
    text = text_of(published_client.post("/export/chart.svg?model=fable", json={"curves": curves}).data, "chart.svg")
    assert "1,000 tokens in, 200 out" in text and "8,000 tokens in, 200 out" in text


def test_the_example_demand_is_sized_on_a_models_only_load_test(open_tab):
    curves = stored(1, "fable")
    link = offered(open_tab("/plan?model=fable", curves=curves), "Try 2,000 users")["href"]
    headline = open_tab(link, curves=curves).text("headline")
    assert "2,000 systems of Rig 1" in headline and "resting on load tests and not on MLPerf results" in headline


@pytest.mark.parametrize("view", ["model=fable", "model=gpt-oss-120b&status=none"])
def test_a_linked_demand_that_no_result_serves_is_offered_the_load_test(open_tab, view):
    curves = stored(1, view.partition("&")[0].removeprefix("model="))
    tab = open_tab(f"/plan?{view}&tokens_per_s=500", curves=curves)
    assert ("filters" in tab.text("headline")) == ("status" in view)
    link = offered(tab, "Size it on your load test (1,000 tokens in, 200 out)")["href"]
    assert "5 systems of Rig 1" in open_tab(link, curves=curves).text("headline")


def test_a_saved_application_is_offered_it_too(open_tab):
    tab = open_tab("/plan?model=fable&tokens_per_s=500", curves=stored(2, "fable"))
    tab.ask("purchase", "more-columns", subject="applications")
    request = json.loads(offered(tab, "Size it on your 2 load tests")["data-request"])
    tab.ask("purchase", request.pop("does"), **request)
    assert "3 systems of Rig 2" in tab.text("headline")
