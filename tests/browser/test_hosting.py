"""The Procfile's own command, behind a real nginx that serves it under a path prefix."""

import os
import re
import shutil
import subprocess
import time
import urllib.request
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.processes import ROOT, free_port, hosting
from tests.browser.driver import after, open_menu, plotted

NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}"""


@pytest.fixture
def hosted(tmp_path):
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    with hosting(ENDPOINTS_PREFIX="/endpoints") as server:
        port = free_port()
        location = documented.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        proxy = subprocess.Popen([program, "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"])
        site = f"http://127.0.0.1:{port}/endpoints"
        for _ in range(200):
            with suppress(OSError), urllib.request.urlopen(f"{site}/healthz"):
                break
            time.sleep(0.05)
        yield site, psutil.Process(server.process.pid)
        proxy.terminate()
        proxy.wait()


def test_a_visit_goes_on_behind_nginx_when_its_workers_are_killed(hosted, open_page, tree, tmp_path):
    site, gunicorn = hosted
    page = open_page("/your-curve", site=site)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(shutil.make_archive(tmp_path / "run", "zip", tree))
    expect(page.locator("#page main")).to_contain_text("Fictional")
    after(page, page.get_by_role("link", name="Explore", exact=True).click)
    before = list(plotted(page))

    workers = gunicorn.children()
    assert len(workers) >= 2
    for worker in workers:
        worker.kill()
    after(page, lambda: page.get_by_role("textbox", name="First token within").fill("900"))
    assert list(plotted(page)) == before != []
    assert page.url.startswith(f"{site}/?model=Fable-70B&max_ttft=900")

    open_menu(page, "Export")
    with page.expect_download() as download:
        page.locator("#page a[href*='/export/report.csv']").click()
    assert "Fictional" in download.value.path().read_text(encoding="utf-8")
