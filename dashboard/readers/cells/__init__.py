"""The parts of the table reader, `dashboard.readers.sheets`."""
