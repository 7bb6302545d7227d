"""What a visitor waits for, measured inside Chromium."""

import statistics
from typing import NamedTuple

REPEATS = 7
# A new window loads Chromium's own interface, which would take the cores from the page under measurement.
_WINDOW_SETTLE_MS = 2000
_SLOW_LINK = {"offline": False, "latency": 40, "downloadThroughput": 20e6 / 8, "uploadThroughput": 20e6 / 8}
_LIVE_CHART = "#page [data-chart=frontier]"


class Product(NamedTuple):
    """JavaScript conditions."""

    visible: str
    interactive: str


_OUR_CHART = f"document.querySelector('{_LIVE_CHART} .point')"
OUR_PAGE = Product(
    f"document.querySelector('.reading') && (document.querySelector('.chart img')?.naturalWidth || {_OUR_CHART})",
    f"document.querySelector('#page .reading') && {_OUR_CHART}",
)
VIEWER_PAGE = Product(*["document.querySelector('circle.chart-point')"] * 2)

# The time is taken once the frame in which the condition first holds has been painted.
_WHEN = """(condition) => new Promise((done) => {
    const check = () => (condition() ? setTimeout(() => done(performance.now())) : requestAnimationFrame(check));
    requestAnimationFrame(check);
})"""
# The first frame reaches the screen some time after the page has painted it.
_FIRST_PAINT = """new Promise((done) => new PerformanceObserver((paints) => {
    for (const paint of paints.getEntriesByName("first-contentful-paint")) done(paint.startTime);
}).observe({type: "paint", buffered: true}))"""


def open_page(browser, url, condition, slow=False):
    """A page with a cold cache, and the seconds until the condition held."""
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    if slow:
        network.send("Network.emulateNetworkConditions", _SLOW_LINK)
    page.add_init_script(f"window.when = {_WHEN}; window.reached = when(() => {condition})")
    page.wait_for_timeout(_WINDOW_SETTLE_MS)
    page.goto(url, wait_until="commit")
    return page, max(page.evaluate("reached"), page.evaluate(_FIRST_PAINT)) / 1000


def first_load(browser, url, condition, slow=False):
    times = []
    for _ in range(REPEATS):
        page, seconds = open_page(browser, url, condition, slow)
        times.append(seconds)
        page.context.close()
    return statistics.median(times)


def _median_change(page, actions, watched):
    """Milliseconds from each action until all that is watched has changed and been painted."""
    times = []
    for action in actions:
        page.wait_for_timeout(1500)
        times.append(
            page.evaluate(f"""async () => {{
                const state = () => {list(watched)}.map((selector) => document.querySelector(selector).innerHTML);
                const before = state(), started = performance.now();
                {action};
                return await when(() => state().every((html, index) => html !== before[index])) - started;
            }}""")
        )
    page.context.close()
    return statistics.median(times)


def type_limit(milliseconds):
    return f"""const box = document.querySelector('#page input[id*="max_ttft"]');
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(box, "{milliseconds}");
        box.dispatchEvent(new Event("input", {{bubbles: true}}))"""


def our_change(browser, url, kind):
    page, _ = open_page(browser, url, OUR_PAGE.interactive)
    toggle = "[...document.querySelectorAll('#page label')].find((l) => l.textContent.startsWith('{}')).click()"
    if kind == "limit":
        actions = [type_limit(limit) for limit in (900, 200, 3000, 400) * 3]
    else:
        actions = [toggle.format("Preview" if page.get_by_text("Preview (0)").count() == 0 else "NVIDIA (")] * 12
    return _median_change(page, actions, (".shortlist", f"{_LIVE_CHART} .scatterlayer"))


def viewer_change(browser, url):
    page, _ = open_page(browser, url, VIEWER_PAGE.interactive)
    remove = """document.querySelector('button[aria-label^="Remove from selection"]').click()"""
    return _median_change(page, [remove] * 3, ("svg[role=application]",))


def limit_change_request(browser, url):
    """The request that the page sends when 987654 is typed as the limit."""
    page, _ = open_page(browser, url, OUR_PAGE.interactive)
    with page.expect_request(lambda request: '"987654"' in (request.post_data or "")) as sent:
        page.evaluate(f"() => {{ {type_limit(987654)} }}")
    body = sent.value.post_data
    page.context.close()
    return body
