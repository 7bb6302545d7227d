"""Measures the dashboard, its last release and the official viewer in one run, and prints a Markdown table."""

import importlib
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks import pages, traffic
from benchmarks.processes import OURS, RELEASE, ROOT, VIEWER, hosting, release_folder, run, serving
from tests.chromium import launch
from tests.fictional import write_tree

# Time for a fresh server to finish warming up, so that it does not share the cores with the browser.
_SETTLE_S = 6
_STARTS = 5


def row(measure, viewer, ours, target, release=""):
    print(f"| {measure} | {viewer} | {release} | {ours} | {target} |", flush=True)


def against_viewer(measure, target, ours, release, viewer=None):
    shown = [f"{seconds:.2f} s" + (f" ({seconds / viewer:.2f}×)" if viewer else "") for seconds in (ours, release)]
    row(measure, f"{viewer:.2f} s" if viewer else "not measured", shown[0], target, shown[1])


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


def page_times(browser, work, name, catalog, viewer_tree, targets, starts):
    """Each list holds ours, the release's, and the viewer's if there is a tree for it."""
    programs = [partial(serving, *OURS, "serve", *catalog, folder=folder) for folder in (ROOT, release_folder(work))]
    programs += [partial(serving, *VIEWER, viewer_tree)] if viewer_tree else []
    start_times = [[] for _ in programs]
    for turn in range(starts):
        with ExitStack() as running:
            urls = []
            for times, program in zip(start_times, programs, strict=True):
                server = running.enter_context(program())
                times.append(server.start_seconds)
                urls.append(server.url)
                time.sleep(_SETTLE_S)
            if turn == starts - 1:
                visits(browser, name, urls, targets)
    against_viewer(f"Start to first response, {name}", targets["start"], *map(statistics.median, start_times))


def visits(browser, name, urls, targets):
    products = list(zip(urls, (pages.OUR_PAGE, pages.OUR_PAGE, pages.VIEWER_PAGE), strict=False))
    visible = pages.first_loads(browser, [(url, product.visible) for url, product in products], slow=True)
    against_viewer(f"First answer and chart visible, {name}", "the release's", *visible)
    interactive = pages.first_loads(browser, [(url, product.interactive) for url, product in products])
    against_viewer(f"Page interactive, {name}", targets["interactive"], *interactive)
    theirs = f"{pages.viewer_change(browser, urls[2]):.0f} ms" if urls[2:] else "not measured"
    for kind in ("limit", "filter"):
        ours, release = pages.our_changes(browser, urls[:2], kind)
        change = f"{ours:.0f} ms ({ours / release:.2f}× the release)"
        row(f"A {kind} change, {name}", theirs, change, targets["change"], f"{release:.0f} ms")


def published(browser, work, seconds):
    samples = os.environ.get("ENDPOINTS_SAMPLES")
    targets = {"interactive": "1.5×", "change": "1.6× the release", "start": "1.5×"}
    page_times(browser, work, "15 curves", (), samples and Path(samples, "endpoints_results"), targets, _STARTS)


def thousand(browser, work, seconds):
    catalog = ("--catalog", catalogue(work, 1000))
    targets = {"interactive": "", "change": "1.4× the release", "start": "3 s"}
    page_times(browser, work, "1,000 curves", catalog, tree(work, 1000), targets, 1)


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
            request = pages.limit_change_request(browser, server.url)
            figures.append((*load, traffic.change_limits(server, request, 1, 5)["median_ms"]))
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
        results = []
        for folder in (ROOT, release_folder(work)):
            with hosting(folder, ENDPOINTS_CATALOG=str(catalog)) as server:
                result = traffic.change_limits(server, pages.limit_change_request(browser, server.url), 50, seconds)
            memory = " → ".join(f"{megabytes:.0f}" for megabytes in result["memory_mb"])
            results.append(f"{result['answers_per_s']:.0f} answers/s, {result['errors']} errors, {memory} MB")
        row(f"Procfile, 50 clients for {seconds} s, {name}", "", results[0], "100/s, no errors, flat", results[1])


def jobs(browser, work, seconds):
    for module, arguments in (("exports", ()), ("upload", (browser,)), ("plan", ()), ("bids", ())):
        for name, value in importlib.import_module(f"benchmarks.{module}").measure(*arguments).items():
            row(name, "", f"{value:.2f} s", "")


def systems(browser, work, seconds):
    for name, value in importlib.import_module("benchmarks.systems").measure().items():
        row(name, "", f"{value:.2f} s", "" if name.startswith("Export") else "0.5 s")


PARTS = {part.__name__: part for part in (published, thousand, loading, scale, hosted, jobs, systems)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--work", type=click.Path(path_type=Path), help="Keep the generated trees (4 GB) here between runs.")
@click.option("--seconds", default=300, show_default=True, help="The length of each run with 50 clients.")
def main(parts, work, seconds):
    """Run PARTS, or all of them."""
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    row("Measure", "Official viewer", "This dashboard", "Target", f"Release {RELEASE}")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ.update(ENDPOINTS_DATA=f"{scratch}/data", ENDPOINTS_REPO=f"{scratch}/no-repository")
        browser = launch(playwright)
        for name in parts or PARTS:
            PARTS[name](browser, (work or Path(scratch)).resolve(), seconds)


if __name__ == "__main__":
    main()
