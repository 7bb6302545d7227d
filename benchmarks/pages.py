"""What a visitor waits for, measured inside Chromium."""

import statistics
from typing import NamedTuple
from urllib.parse import urlsplit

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
# The release sends its picture as an image, which counts once it is decoded.
_STILL_CHART = "document.querySelector('.stand-in svg') || document.querySelector('.chart img')?.naturalWidth"
OUR_PAGE = Product(
    f"document.querySelector('.reading') && ({_STILL_CHART} || {_OUR_CHART})",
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


def first_loads(browser, sites, slow=False):
    """Median seconds for each address and its condition. They take turns, so a noisy minute is shared out."""
    times = [[] for _ in sites]
    for _ in range(REPEATS):
        for own, (url, condition) in zip(times, sites, strict=True):
            page, seconds = open_page(browser, url, condition, slow)
            own.append(seconds)
            page.context.close()
    return list(map(statistics.median, times))


def _median_changes(pages, actions, watched):
    """For each page in turn: milliseconds from each action until all that is watched has changed and been painted."""
    times = [[] for _ in pages]
    for action in actions:
        for own, page in zip(times, pages, strict=True):
            page.wait_for_timeout(1500)
            own.append(
                page.evaluate(f"""async () => {{
                    const state = () => {list(watched)}.map((selector) => document.querySelector(selector).innerHTML);
                    const before = state(), started = performance.now();
                    {action};
                    return await when(() => state().every((html, index) => html !== before[index])) - started;
                }}""")
            )
    for page in pages:
        page.context.close()
    return list(map(statistics.median, times))


def type_limit(milliseconds):
    return f"""const box = document.querySelector('#page input[id*="max_ttft"]');
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(box, "{milliseconds}");
        box.dispatchEvent(new Event("input", {{bubbles: true}}))"""


def our_changes(browser, urls, kind):
    pages = [open_page(browser, url, OUR_PAGE.interactive)[0] for url in urls]
    actions = [type_limit(limit) for limit in (900, 200, 3000, 400) * 3]
    if kind == "filter":
        label = "Preview"
        if pages[0].get_by_role("checkbox", name="Preview", exact=True).count():
            label = "NVIDIA ("
            for page in pages:
                page.get_by_text("More filters").click()
        find = f"[...document.querySelectorAll('#page label')].find((one) => one.textContent.startsWith('{label}'))"
        actions = [f"{find}.click()"] * 12
    return _median_changes(pages, actions, (".shortlist", f"{_LIVE_CHART} .scatterlayer"))


def viewer_change(browser, url):
    page, _ = open_page(browser, url, VIEWER_PAGE.interactive)
    remove = """document.querySelector('button[aria-label^="Remove from selection"]').click()"""
    return _median_changes([page], [remove] * 3, ("svg[role=application]",))[0]


def limit_change_request(browser, url):
    """The path and body of the request that the page sends when 987654 is typed as the limit."""
    page, _ = open_page(browser, url, OUR_PAGE.interactive)
    with page.expect_request(lambda request: '"987654"' in (request.post_data or "")) as sent:
        page.evaluate(f"() => {{ {type_limit(987654)} }}")
    request = urlsplit(sent.value.url).path, sent.value.post_data
    page.context.close()
    return request
