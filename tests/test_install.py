"""The product as a user installs it: in a new environment, run from another folder."""

import re
import subprocess
import sys
import urllib.request

from benchmarks.processes import ROOT, serving


def check_installed(program, folder):
    def run(*arguments):
        return subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout

    assert "82,686" in run("capacity", "--model", "deepseek-r1", "--max-ttft", "400")
    for name, start in (
        ("report.pdf", b"%PDF"),
        ("report.docx", b"PK"),
        ("report.xlsx", b"PK"),
        ("chart.png", b"\x89PNG"),
    ):
        run("export", "-o", name)
        assert (folder / name).read_bytes().startswith(start)
        (folder / name).unlink()
    with serving(program, "serve", folder=folder) as server:

        def get(path):
            with urllib.request.urlopen(server.url + path) as response:
                return response.read().decode()

        assert ".shortlist" in get(re.search(r'href="(/static/.*?\.css)"', get("/"))[1])
        assert "1,016,375" in get("/history")


def test_a_wheel_and_a_git_url_each_install_a_working_product(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    program, elsewhere = tmp_path / "env/bin/endpoints-dashboard", tmp_path / "elsewhere"
    elsewhere.mkdir()

    def pip(*arguments):
        subprocess.run([tmp_path / "env/bin/pip", "-q", *arguments], cwd=tmp_path, check=True)

    pip("wheel", "--no-deps", ROOT)
    pip("install", "--no-compile", "-c", ROOT / "requirements.txt", next(tmp_path.glob("*.whl")))
    pip("uninstall", "-y", "gunicorn")  # Windows has none, and `serve` must not need it.
    check_installed(program, elsewhere)

    pip("uninstall", "-y", "endpoints-dashboard")
    assert not program.exists()
    pip("install", "--no-deps", f"git+{ROOT.as_uri()}")
    check_installed(program, elsewhere)
