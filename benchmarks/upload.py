"""From choosing a zip of a 10-point submission with full-size files, to its curve on the chart."""

import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks import pages, processes
from tests.submission import write_submission

_READY = "document.documentElement.dataset.state === 'settled'"
_DRAWN = """document.querySelector('#page .own-list')
    && document.querySelector('#page .js-plotly-plot')?.data?.some(trace => trace.meta?.startsWith('own-'))"""
_CHECKED = "document.querySelector('#page .findings')"


def measure(browser) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, processes.serving(*processes.OURS, "serve") as server:
        archive = _bundle(Path(folder))
        first, *later = (_upload(browser, server.url, archive) for _ in range(1 + pages.REPEATS))
    drawn, checked = map(statistics.median, zip(*later, strict=True))
    return {
        "Upload of a 10-point bundle, until drawn": drawn,
        "The same, until the checker's findings are listed": checked,
        "The same, until drawn, as a server's first upload": first[0],
    }


def _bundle(folder: Path) -> str:
    """One that passes every official check, with a 5 MB request log at each point."""
    events = "".join(f'{{"sample":{n * 7919 % 10**6},"event":"chunk","ns":{n * 104729}}}\n' for n in range(10**5))
    for run in write_submission(folder / "tree", full_size=True):
        (run / "events.jsonl").write_text(events)
    return shutil.make_archive(str(folder / "bundle"), "zip", folder / "tree")


def _upload(browser, url: str, archive: str) -> tuple[float, float]:
    page, _ = pages.open_page(browser, f"{url}/your-curve", _READY)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    page.evaluate(
        f"""() => {{
            const started = performance.now();
            const since = (condition) => when(condition).then((time) => (time - started) / 1000);
            window.times = Promise.all([since(() => {_DRAWN}), since(() => {_CHECKED})]);
        }}"""
    )
    chooser.value.set_files(archive)
    drawn, checked = page.evaluate("times")
    page.context.close()
    return drawn, checked
