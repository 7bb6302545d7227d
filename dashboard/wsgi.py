"""The WSGI application for gunicorn, set up from the environment."""

import os

from dashboard.results.catalog import catalog_path
from dashboard.web.app import create_app
from dashboard.web.site import Site

server = create_app(Site(catalog_path(), prefix=os.environ.get("ENDPOINTS_PREFIX", "")))
