"""The WSGI application for gunicorn, set up from the environment."""

import gc
import os

from dashboard.exports.notices import NoticesError
from dashboard.results.catalog import CatalogError, catalog_path
from dashboard.web.app import create_app
from dashboard.web.site import Site
from dashboard.web.static import warm_up

try:
    server = create_app(Site(catalog_path(), prefix=os.environ.get("ENDPOINTS_PREFIX", "")))
except (CatalogError, NoticesError) as error:
    raise SystemExit(f"Error: {error}") from None
warm_up(server)
# What is loaded by now stays. Left alone by the collector, it also stays shared between preloaded workers.
gc.freeze()
