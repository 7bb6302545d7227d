from tests.web.tab import Tab


def test_the_page_reads_what_people_type_and_asks_when_in_doubt(published_client):
    tab = Tab(published_client, "/?model=kimi-k3")
    tab.set({"menu": "export"}, "n_clicks", 1)
    tab.edit(max_ttft="<8000", users="2k")
    assert "max_ttft=8000&users=2000" in tab.view["search"]
    assert "write 2000 or 2" in str(tab.edit(users="2.000"))


def test_routes_read_and_ask_alike(published_client):
    query = published_client.get("/api/v1/capacity?max_ttft=%3C400&users=2k").json["query"]
    assert (query["max_ttft"], query["users"]) == (400, 2000)
    refused = published_client.get("/export/report.csv?users=2.000")
    assert refused.status_code == 400 and "write 2000 or 2" in refused.text


def test_a_small_bare_number_for_the_whole_reply_is_asked_about(open_tab):
    tab = open_tab("/?model=deepseek-r1")
    tab.set({"menu": "more-limits"}, "n_clicks", 1)
    tab.edit(max_response="30")
    assert tab.props({"fault": "max_response", "place": ""})["children"] == "Add the unit: 30 s, or 30 ms?"
    tab.edit(max_response="90 s")
    assert "82,686" in tab.text("headline")
