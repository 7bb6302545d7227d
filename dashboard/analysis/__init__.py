"""From the table and a query to an answer. Pure: no files, no pages, no drawing."""
