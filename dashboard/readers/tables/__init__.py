"""CSV, TSV, pasted cells and workbooks: the one reader for them, and the columns of each kind of table."""
