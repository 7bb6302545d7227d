import re
from pathlib import Path

import dash
import pytest

from dashboard.analysis.query.parameters import Query
from dashboard.analysis.ranking.shortlist import SHORTLIST_COLUMNS
from dashboard.cli import main
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.web.app import create_app
from dashboard.web.site import Site

ROOT = Path(__file__).parent.parent
DOCS = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_reference_names_the_whole_public_surface():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    create_app(Site(BUNDLED_CATALOG))
    paths = [page["path_template"] or page["path"] for page in dash.page_registry.values()]
    names = [*Query.model_fields, *SHORTLIST_COLUMNS, *main.list_commands(None), *paths]
    assert [name for name in names if not re.search(f"`{re.escape(name)}[` <]", reference)] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_between_docs_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if heading:
            assert re.search(f"(?im)^#+ {heading.replace('-', '.')}$", file.read_text(encoding="utf-8"))


def test_the_readme_lists_every_page_of_the_manual():
    readme = DOCS[0].read_text(encoding="utf-8")
    assert [page.name for page in DOCS[2:] if f"(docs/{page.name})" not in readme] == []
