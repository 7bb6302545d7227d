"""How long the server takes over the Systems page at 1,000 curves, in seconds. The target is 0.5 s."""

import statistics
import time
from collections.abc import Callable

from dashboard.readers.fictional import fictional_points
from dashboard.results.table import to_table
from dashboard.web.app import create_app
from dashboard.web.site import Site
from tests.web.tab import CALLBACKS, Tab

_RUNS = 9
_VIEW = "status=all&min_interactivity=20"


def measure() -> dict[str, float]:
    client = create_app(Site(to_table(fictional_points(1000)))).test_client()
    tab = Tab(client, f"/systems?{_VIEW}")
    words = ("unicorn", "griffin 16x", "box 7", "kraken k5", "no such machine")

    def get(path: str) -> Callable[[int], float]:
        return lambda run: _timed(client.get, f"{path}?{_VIEW}&max_ttft={400 + run}&sort=Fable-70B&page={run + 1}")

    def edit(name: str, value: Callable[[int], str]) -> Callable[[int], float]:
        return lambda run: _timed(client.post, CALLBACKS, json=tab.request(tab.control(name), "value", value(run)))

    measures = {
        "Systems: first response": get("/systems"),
        "Systems: a limit change": edit("max_ttft", lambda run: str(300 + 100 * run)),
        "Systems: a search": edit("find", lambda run: words[run % len(words)]),
        "Export systems.csv": get("/export/systems.csv"),
        "Export systems.xlsx": get("/export/systems.xlsx"),
    }
    return {f"{name}, 1,000 curves": statistics.median(map(one, range(_RUNS))) for name, one in measures.items()}


def _timed(send: Callable, path: str, **more: object) -> float:
    start = time.perf_counter()
    response = send(path, **more)
    assert response.status_code == 200, response.text
    return time.perf_counter() - start
