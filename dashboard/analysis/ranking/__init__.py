"""Each curve's reading at the limits, and their order."""
