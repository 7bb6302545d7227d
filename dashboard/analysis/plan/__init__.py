"""From a reading to a fleet and its cost, for one application or many."""
