"""The WSGI application for gunicorn, set up from the environment."""

import gc
import os

from dashboard.exports.notices import NoticesError
from dashboard.readers.saved import named_catalog
from dashboard.readers.scratch import remove_leftovers
from dashboard.results.catalog import BUNDLED_CATALOG, CatalogError
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.static import warm_up

try:
    # Never the saved copy: a check on the operator's own dashboard must not change what others see.
    server = create_app(Site(named_catalog() or BUNDLED_CATALOG, prefix=os.environ.get("ENDPOINTS_PREFIX", "")))
except (CatalogError, NoticesError) as error:
    raise SystemExit(f"Error: {error}") from None
remove_leftovers()
warm_up(server)
# What is loaded by now stays. Left alone by the collector, it also stays shared between preloaded workers.
gc.freeze()
