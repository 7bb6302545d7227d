"""Speed and memory, beside the official viewer. `make benchmark` runs them; docs/performance.md has the method."""
