from tests.builders import curve, store_of


def test_an_embedded_chart_ignores_stores_even_if_they_are_sent(open_tab):
    mine = store_of(curve("Mine", (50, 100), model="kimi-k3", workload="agentic"))
    names = [
        [trace["name"] for trace in open_tab(f"{path}?model=kimi-k3", curves=mine).figure()["data"] if "meta" in trace]
        for path in ("/", "/embed")
    ]
    assert list(map(len, names)) == [5, 4]


def test_an_embed_shows_the_chart_that_its_link_names_and_says_when_there_is_none(open_tab):
    assert (
        open_tab("/embed?chart=ttft&max_ttft=400").figure("ttft")["layout"]["yaxis"]["title"]["text"].endswith("(ms)")
    )
    assert "“pie” must be frontier" in open_tab("/embed?chart=pie").text("notices")
