"""Files in, points and problems out."""

from dashboard.readers.inputs import unpacked, unpacked_upload
from dashboard.readers.loader import Loaded, read_paths, read_unpacked
from dashboard.readers.tables.curve_columns import template_csv

__all__ = ["Loaded", "read_paths", "read_unpacked", "template_csv", "unpacked", "unpacked_upload"]
