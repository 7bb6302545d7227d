"""A purchase as sheets whose formulas repeat the sums of the plan."""
