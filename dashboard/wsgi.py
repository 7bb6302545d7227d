"""The WSGI application for gunicorn, set up from the environment."""

import gc
import os

from dashboard.exports.notices import NoticesError
from dashboard.readers.saved import named_catalog
from dashboard.readers.scratch import remove_leftovers
from dashboard.readers.tables.code_pages import Encodings
from dashboard.results.catalog import BUNDLED_CATALOG, CatalogError
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.static import warm_up

try:
    encodings = Encodings.parse(filter(None, [os.environ.get("ENDPOINTS_ENCODING")]))
except ValueError as error:
    raise SystemExit(f"Error: ENDPOINTS_ENCODING: {error}") from None
try:
    # Never the saved copy: a check on the operator's own dashboard must not change what others see.
    catalog = named_catalog() or BUNDLED_CATALOG
    server = create_app(Site(catalog, prefix=os.environ.get("ENDPOINTS_PREFIX", ""), encodings=encodings))
except (CatalogError, NoticesError) as error:
    raise SystemExit(f"Error: {error}") from None
remove_leftovers()
warm_up(server)
# What is loaded by now stays. Left alone by the collector, it also stays shared between preloaded workers.
gc.freeze()
