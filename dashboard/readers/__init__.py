"""Files in, points and problems out."""

from dashboard.readers.loader import Loaded, read_paths

__all__ = ["Loaded", "read_paths"]
