"""A chart in another site's page."""

import json
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.browser.driver import copy_with, open_menu, plotted, settled
from tests.browser.test_explore import type_into

PRICE = "USD,1.0.0.kimi-k3.agentic_combined.1:77.77/system-hour"
NO_ICON = '<link rel="icon" href="data:,">'
WATCH_STORAGE = "window.reads = []; Storage.prototype.getItem = function (key) { reads.push(key); return null }"


def test_the_copied_code_shows_this_view_live_and_reads_no_store(open_page, published_site):
    query = f"model=kimi-k3&title=Secret&users=7654&shared_prices={PRICE}"
    page = open_page(f"/?{query}", permissions=["clipboard-read", "clipboard-write"])
    open_menu(page, "Export")
    type_into(page, "Speed at least", "30")
    page.locator("#page .menu.export > summary").click()
    code = copy_with(page, "Copy embed code")
    assert f'src="{published_site}/embed?model=kimi-k3&min_interactivity=30"' in unescape(code)

    page.evaluate('text => localStorage.setItem(\'{"stored":"prices"}\', text)', kept := json.dumps({"mine": 1}))
    page.context.add_init_script(WATCH_STORAGE)
    page.route("**/host", lambda route: route.fulfill(content_type="text/html", body=NO_ICON + code))
    page.goto(f"{published_site}/host")
    frame = page.frames[1]
    settled(frame)
    assert len(plotted(frame)) == 4 and frame.evaluate("reads") == []
    expect(frame.locator(".footnote")).to_contain_text("MLPerf® Endpoints v1.0")
    assert frame.locator("a:not([target=_blank]):visible, nav").count() == 0
    assert page.evaluate('localStorage[\'{"stored":"prices"}\']') == kept


@pytest.mark.parametrize("path", ["/", "/plan", "/embedded", "/embed/x", "/api/v1/points"])
def test_no_other_page_may_be_framed(browser, published_site, path):
    requests = browser.new_context().request
    allowed, denied = (requests.get(published_site + one).headers for one in ("/embed", path))
    assert "x-frame-options" not in allowed and "frame-ancestors" not in allowed["content-security-policy"]
    assert denied["x-frame-options"] == "DENY" and "frame-ancestors 'none'" in denied["content-security-policy"]
