"""The purchase as a deck of slides."""
