import html
import re

import pytest

from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.builders import curve


@pytest.fixture(scope="module")
def client():
    return create_app(Site(to_table([*curve("A", (50, 100)), *curve("B", (50, 200))]))).test_client()


@pytest.mark.parametrize(
    ("path", "rank_by", "marked"),
    [("/", "dollar", True), ("/", "system", False), ("/curve/A", "dollar", True), ("/curve/B", "dollar", False)],
)
def test_a_copied_table_is_confidential_if_it_gives_a_price_away(client, path, rank_by, marked):
    page = client.get(f"{path}?min_interactivity=20&rank_by={rank_by}&shared_prices=A:4/system-hour").text
    button = re.search(r"<button([^>]*)>Copy table<", page)[1]
    for form in ("text", "html"):
        copied = html.unescape(re.search(f'data-copy-{form}="([^"]*)"', button)[1])
        assert ("Confidential" in copied) == marked
        assert ("90,000" in copied) == marked  # 100 tokens/s at $4 an hour
