"""Bids for a purchase: kept as typed, checked clause by clause, and ranked. The plan rests on them."""
