"""What browser tests do on every page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}

_SERIES = """name => Object.fromEntries(
    (document.querySelector(`#page [data-chart="${name}"] .js-plotly-plot`)?.data ?? [])
        .filter(trace => trace.meta).map(trace => [trace.name, trace]))"""
_QUIET = """() => document.documentElement.dataset.state === "settled" && !document.documentElement.dataset.below
    && !document.querySelector("#first-paint, .dash-graph--pending")
    && [...document.querySelectorAll("#page .chart")].every(chart => chart.querySelector(".main-svg"))"""


def settled(page):
    """Wait until every slot and chart shows the current view."""
    page.wait_for_function(_QUIET)
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 30)))")
    page.wait_for_function(_QUIET)


def after(page, action):
    """Do something that changes the view, and wait for the new one."""
    page.evaluate("delete document.documentElement.dataset.state")
    action()
    settled(page)


def open_menu(page, title):
    """A menu is built when it is first opened."""
    summary = page.locator("#page .menu > summary", has_text=title)
    after(page, lambda: summary.press("Enter"))
    return page.locator("#page .menu[open]")


def fault_at(page, label):
    return page.locator(".field", has=page.get_by_role("textbox", name=label)).get_by_role("alert", include_hidden=True)


def copy_with(page, button):
    """Press a button that copies, and return the clipboard's text."""
    page.get_by_role("button", name=button).evaluate("button => delete button.dataset.said")
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name=button)).to_have_attribute("data-said", "Copied")
    return page.evaluate("navigator.clipboard.readText()")


def plotted(page, chart="frontier"):
    """The marker trace of each curve that a chart draws, by label."""
    return page.evaluate(_SERIES, chart)


def accessibility_faults(page):
    violations = Axe().run(page).response["violations"]
    return [f"{fault['id']}: {node['html'][:200]}" for fault in violations for node in fault["nodes"]]


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
