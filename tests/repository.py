"""A local results repository of fictional submissions. Tests refresh from nothing else."""

import datetime
import json
import shutil
import subprocess

from dashboard.readers.catalog import read_catalog
from tests.fictional import write_tree

FIRST, SECOND, THIRD = (f"1.0.0.fable.fictional_prompts.{entry}" for entry in (1, 2, 3))
NEXT_COHORT = "1.0.1.fable.fictional_prompts.1"
TODAY = datetime.date.today().isoformat()


class LocalRepository:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowFilter", "true")
        (path / "README.md").write_text("Fictional results")
        self.commit()

    def git(self, *arguments):
        settings = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
        return subprocess.check_output(["git", "-C", self.path, *settings, *arguments], text=True).strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Publish")

    def publish(self, name, branch="main", seed=0):
        self.git("checkout", "--quiet", "-B", branch)
        (folder,) = write_tree(self.path.with_name("draft"), 1, seed)
        (self.path / "Acme").mkdir(exist_ok=True)
        shutil.move(self.path.with_name("draft") / folder, self.path / "Acme" / name)
        self.commit()
        self.git("checkout", "--quiet", "main")

    def hold(self, branch, *names, damaged=()):
        """Make a branch hold just these submissions, each the same on every branch."""
        self.git("checkout", "--quiet", "-B", branch)
        shutil.rmtree(self.path / "Acme", ignore_errors=True)
        for name in names:
            (folder,) = write_tree(self.path.with_name("draft"), 1)
            shutil.move(self.path.with_name("draft") / folder, self.path / "Acme" / name)
        for summary in (summary for name in damaged for summary in self.summaries(name)):
            summary.write_text("{")
        self.commit()
        self.git("checkout", "--quiet", "main")

    def summaries(self, name):
        return sorted((self.path / "Acme" / name).rglob("result_summary.json"))

    def change_first_token(self, name, concurrency, milliseconds):
        """Change one figure, the P95, of one point."""
        summary = next(one for one in self.summaries(name) if one.parent.name == f"r{concurrency}")
        content = json.loads(summary.read_text())
        percentiles = content["ttft"]["percentiles"]
        percentiles[next(key for key in percentiles if float(key) == 95)] = milliseconds * 1e6
        summary.write_text(json.dumps(content))
        self.commit()


def heads(catalog):
    return read_catalog(catalog).drop_duplicates("curve_id").set_index("curve_id")
