"""A user's own curve beside the published ones: its place, its gaps, and the acceptance check."""
