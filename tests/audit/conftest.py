import pytest

from tests.audit.plan_cases import draw_cases


@pytest.fixture(scope="session", params=["published", "fictional"])
def cases(request, published):
    return draw_cases(request.param, published)
