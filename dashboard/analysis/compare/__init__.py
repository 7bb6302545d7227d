"""Named curves against each other: their ratios, and whether they can be compared at all."""
