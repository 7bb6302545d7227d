"""The first response of each page, for links that a browser test would be too slow to try."""

import html
import re

import pytest

from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.components.glossary import TERMS
from dashboard.web.site import Site
from tests.builders import curve

CURVES = [
    curve("A", (50, 100), (10, 900), system="<b>A</b>", source_url="javascript:alert(1)"),
    curve("B", (50, 200), status="unverified", availability="Preview", available_by="2020-01-01"),
    curve("C", (None, 300, None), accelerator=None, accelerators=None, accelerators_used=None),
    curve("D", (1, 300), offline="dedicated"),
    curve("old", (50, 400), round="0.7"),
    curve("lone", (50, 400), model="solo"),
]


@pytest.fixture(scope="module")
def client():
    return create_app(Site(to_table(point for points in CURVES for point in points))).test_client()


def text_of(response):
    body = response.text.partition('id="first-paint"')[2].partition('id="react-entry-point"')[0]
    return " ".join(html.unescape(re.sub(r'<(?:"[^"]*"|[^">])*>', " ", body)).split())


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        (
            "/curve/B?min_interactivity=20&hide=B&submitter=a",
            200,
            "(unverified, Preview) carries at least 200 tokens/s",
        ),
        ("/curve/B", 200, "was due to be Available by 2020-01-01, which has passed"),
        ("/curve/old?model=solo", 200, "Round v0.7"),
        ("/curve/A/", 200, "System <b>A</b>"),
        ("/curve/C?max_ttft=5&rank_by=kw", 200, "Time to first token at P95 is not reported"),
        ("/curve/D", 200, "only an Offline run"),
        ("/curve/nothing", 404, "There is no such curve here."),
        ("/curve/", 404, "There is no such curve here."),
        ("/curve/own-123?model=mine", 200, "Looking for your curve"),
        ("/compare?compare=A,B&min_interactivity=20&hide=B", 200, "(unverified, Preview) carries 2.00×"),
        ("/compare?compare=A,old", 200, "cannot be compared: they follow different rules"),
        ("/compare?compare=A,lone,B", 200, "lone · 8× Unicorn cannot be compared with A"),
        ("/compare?compare=C,D&rank_by=accelerator", 200, "meets your limits and D · 8× Unicorn does not"),
        ("/compare?compare=A,gone", 200, "Left out: 1 curve that this catalogue does not have"),
        ("/compare?compare=gone", 200, "Add two systems to compare."),
        ("/compare?compare=A,B,C,D,old", 200, "Left out: 1 beyond the 4 that fit"),
        ("/compare?model=solo", 200, "solo has only one curve"),
    ],
)
def test_any_link_gets_a_page_that_says_what_it_can(client, path, status, says):
    response = client.get(path)
    assert response.status_code == status
    assert says in text_of(response)
    assert "The link's" not in text_of(response)
    assert "javascript:" not in "".join(re.findall(r'href="[^"]*"', response.text))


def test_the_citation_is_at_the_requirement_and_never_at_the_peak(client):
    cited = text_of(client.get("/curve/A?min_interactivity=20")).partition("Cite this result")[2]
    assert "carries 100 tokens/s" in cited
    assert "900" not in cited
    unlimited = client.get("/curve/A?model=fable")
    assert "Peak throughput is not cited here" in text_of(unlimited)
    assert "Copy citation" not in text_of(unlimited).partition("Cite this result")[2]


def test_the_guide_holds_every_definition_that_a_help_tip_can_show(client):
    guide = text_of(client.get("/guide"))
    assert [key for key, term in TERMS.items() if term.meaning not in guide] == []


def test_a_history_file_that_cannot_be_read_is_named_without_its_folder(client, tmp_path, monkeypatch):
    monkeypatch.setenv("ENDPOINTS_HISTORY", str(tmp_path / "mine.json"))
    response = client.get("/history")
    assert "mine.json: No such file" in text_of(response)
    assert str(tmp_path) not in response.text


def test_links_keep_the_sites_prefix():
    client = create_app(Site(BUNDLED_CATALOG, prefix="/tools")).test_client()
    for path in ("/guide", "/compare", "/curve/1.0.0.kimi-k3.agentic_combined.1"):
        links = re.findall(r'href="(/[^"]*)"', client.get(path).text)
        assert links
        assert [link for link in links if not link.startswith("/tools/")] == []
