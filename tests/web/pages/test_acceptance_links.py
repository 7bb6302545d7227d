import pytest

from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import store_of
from tests.web.tab import Tab

GPT_OSS = "1.0.0.gpt-oss-120b.mlperf_gpt_oss_performance.1"


@pytest.mark.parametrize(
    ("demand", "kind", "said"),
    [
        ("", "mlperf", "Pass at your limits. At 22,528 concurrent requests"),
        ("&users=3000", "mlperf", "Pass at your limits. At 140 concurrent requests"),
        ("&users=3000", "other", "Limits met at 140 concurrent requests, which is not a pass."),
    ],
)
def test_a_link_to_the_acceptance_check_tests_the_contracted_point(published, demand, kind, said):
    points = published.curve(GPT_OSS).points
    run = [point._replace(system_tps=point.system_tps * 0.95, source_kind=kind) for point in points]
    client = create_app(Site(published.table, to_table([]))).test_client()
    tab = Tab(client, f"/your-curve?model=gpt-oss-120b&compare={GPT_OSS}&max_ttft=600{demand}", curves=store_of(run))
    assert said in " ".join(tab.text().split())
