"""Reports as blocks of text, tables and charts, written as PDF or Word."""
