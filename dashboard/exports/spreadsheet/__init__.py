"""Answers and plans as sheets of typed cells, written as Excel or CSV."""
