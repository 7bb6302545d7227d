import io
import zipfile

import pytest

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.query.rates import NO_RATES
from dashboard.exports.formats import export
from dashboard.exports.job import Job
from dashboard.exports.page_charts import chart_on


def text_of(results, name, **query):
    query = Query.parse({"model": "kimi-k3", "min_interactivity": 30} | query)
    content = export(Job.of(results, query, NO_RATES), name).content
    if not name.endswith("x"):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        return "".join(parts.read(part).decode() for part in parts.namelist() if part.endswith(".xml"))


@pytest.mark.parametrize(("page", "words"), [("compare", "multiple of"), ("history", "Best in each round")])
def test_a_page_exports_its_own_chart(published, page, words):
    text = text_of(published, "chart.svg", chart=chart_on(page, "ttft"))
    assert words in text
    assert "misses a limit" not in text


@pytest.mark.parametrize(
    "name", ["chart.svg", "report.csv", "report.xlsx", pytest.param("report.docx", marks=pytest.mark.slow)]
)
def test_a_request_names_no_vendor(published, name):
    assert "Google" in text_of(published, name)
    assert "Google" not in text_of(published, name, contents="request")


def test_a_history_chart_is_not_saved_under_the_chosen_models_name(published):
    job = Job.of(published, Query(model="kimi-k3", chart="history"), NO_RATES)
    assert export(job, "chart.svg").name == "MLPerf Inference - history.svg"
