"""Files in, points and problems out."""

from dashboard.readers.inputs import Unpacked, unpacked, unpacked_upload
from dashboard.readers.loader import Loaded, read_paths, read_unpacked, read_upload
from dashboard.readers.tables.curve_columns import template_csv

__all__ = [
    "Loaded",
    "Unpacked",
    "read_paths",
    "read_unpacked",
    "read_upload",
    "template_csv",
    "unpacked",
    "unpacked_upload",
]
