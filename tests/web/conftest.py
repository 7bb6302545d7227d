from functools import partial

import pytest

from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.web.tab import Tab


@pytest.fixture(scope="session")
def published_client():
    return create_app(Site(BUNDLED_CATALOG)).test_client()


@pytest.fixture
def open_tab(published_client):
    return partial(Tab, published_client)
