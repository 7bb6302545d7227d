"""Answers as files and as citations."""
