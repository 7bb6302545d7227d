"""The table of measured points, and the catalogue file that stores it."""
