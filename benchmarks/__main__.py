"""Measures the dashboard and the official viewer in one run, and prints a Markdown table."""

import importlib
import os
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks import pages, traffic
from benchmarks.processes import OURS, VIEWER, hosting, run, serving
from dashboard.readers.fictional import write_tree
from tests.chromium import launch

# Time for a fresh server to finish warming up, so that it does not share the cores with the browser.
_SETTLE_S = 6


def row(measure, viewer, ours, target):
    print(f"| {measure} | {viewer} | {ours} | {target} |", flush=True)


def against(ours, theirs, unit="s"):
    if theirs is None:
        return "not measured", f"{ours:.2f} {unit}"
    return f"{theirs:.2f} {unit}", f"{ours:.2f} {unit} ({ours / theirs:.2f}×)"


@cache
def tree(work, count):
    root = work / f"tree-{count}"
    if not (root / ".complete").exists():
        write_tree(root, count, full_size=True)
        (root / ".complete").touch()
    return root


def drop_from_file_cache(root):
    """The larger tree may not stay in memory, so both are read from disk. Only Linux can be asked."""
    if not hasattr(os, "posix_fadvise"):
        return
    os.sync()
    for path in filter(Path.is_file, root.rglob("*")):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def import_tree(work, count):
    (path := work / f"catalogue-{count}.parquet").unlink(missing_ok=True)
    return run(*OURS, "import", tree(work, count), "--catalog", path, "--status", "provisional", "--basis", "fictional")


def catalogue(work, count):
    if not (path := work / f"catalogue-{count}.parquet").exists():
        import_tree(work, count)
    return path


def page_times(browser, name, catalog, viewer_tree, targets):
    theirs = {}
    if viewer_tree:
        with serving(*VIEWER, viewer_tree) as viewer:
            theirs = {
                "start": viewer.start_seconds,
                "visible": pages.first_load(browser, viewer.url, pages.VIEWER_PAGE.visible, slow=True),
                "interactive": pages.first_load(browser, viewer.url, pages.VIEWER_PAGE.interactive),
                "change": f"{pages.viewer_change(browser, viewer.url):.0f} ms, to remove a curve",
            }
    with serving(*OURS, "serve", *catalog) as ours:
        time.sleep(_SETTLE_S)
        visible = pages.first_load(browser, ours.url, pages.OUR_PAGE.visible, slow=True)
        row(f"First answer and chart visible, {name}", *against(visible, theirs.get("visible")), targets[0])
        interactive = pages.first_load(browser, ours.url, pages.OUR_PAGE.interactive)
        row(f"Page interactive, {name}", *against(interactive, theirs.get("interactive")), targets[1])
        for kind in ("limit", "filter"):
            change = f"{pages.our_change(browser, ours.url, kind):.0f} ms"
            row(f"A {kind} change, {name}", theirs.get("change", "not measured"), change, targets[2])
        row(f"Start to first response, {name}", *against(ours.start_seconds, theirs.get("start")), targets[3])


def published(browser, work, seconds):
    samples = os.environ.get("ENDPOINTS_SAMPLES")
    page_times(browser, "15 curves", (), samples and Path(samples, "endpoints_results"), ("0.5×", "2×", "100 ms", ""))


def thousand(browser, work, seconds):
    catalog = ("--catalog", catalogue(work, 1000))
    page_times(browser, "1,000 curves", catalog, tree(work, 1000), ("0.1×", "", "150 ms", "3 s"))


def loading(browser, work, seconds):
    theirs, their_memory = run(*VIEWER, tree(work, 1000), "--export", work / "bundle.json")
    ours, memory = sorted(import_tree(work, 1000) for _ in range(3))[1]
    result = f"{ours:.1f} s ({theirs / ours:.1f}× faster), {memory:.0f} MB"
    row("Load the 1,000-curve tree", f"{theirs:.1f} s, {their_memory:.0f} MB", result, "8× faster, 500 MB")


def scale(browser, work, seconds):
    figures = []
    for count in (1000, 10_000):
        drop_from_file_cache(tree(work, count))
        load = import_tree(work, count)
        with serving(*OURS, "serve", "--catalog", catalogue(work, count)) as server:
            time.sleep(_SETTLE_S)
            body = pages.limit_change_request(browser, server.url)
            figures.append((*load, traffic.change_limits(server, body, 1, 5)["median_ms"]))
    measures = (("time to load", "s", "12×"), ("memory to load", "MB", "12×"), ("time to answer", "ms", "3×"))
    for (name, unit, target), small, large in zip(measures, *figures, strict=True):
        row(
            f"10,000 curves against 1,000: {name}",
            "",
            f"{large:,.1f} against {small:.1f} {unit} ({large / small:.1f}×)",
            target,
        )


def hosted(browser, work, seconds):
    for name, catalog in (("15 curves", ""), ("1,000 curves", catalogue(work, 1000))):
        with hosting(ENDPOINTS_CATALOG=str(catalog)) as server:
            result = traffic.change_limits(server, pages.limit_change_request(browser, server.url), 50, seconds)
        memory = " → ".join(f"{megabytes:.0f}" for megabytes in result["memory_mb"])
        ours = f"{result['answers_per_s']:.0f} answers/s, {result['errors']} errors, {memory} MB"
        row(f"Procfile, 50 clients for {seconds} s, {name}", "", ours, "100/s, no errors, flat")


def jobs(browser, work, seconds):
    for module, arguments in (("exports", ()), ("upload", (browser,)), ("plan", ())):
        for name, value in importlib.import_module(f"benchmarks.{module}").measure(*arguments).items():
            row(name, "", f"{value:.2f} s", "")


PARTS = {part.__name__: part for part in (published, thousand, loading, scale, hosted, jobs)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--work", type=click.Path(path_type=Path), help="Keep the generated trees (4 GB) here between runs.")
@click.option("--seconds", default=300, show_default=True, help="The length of each run with 50 clients.")
def main(parts, work, seconds):
    """Run PARTS, or all of them."""
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    row("Measure", "Official viewer", "This dashboard", "Target")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        for name in parts or PARTS:
            PARTS[name](browser, work or Path(scratch), seconds)


if __name__ == "__main__":
    main()
