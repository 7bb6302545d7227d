"""Load testers' results, saved or printed. Single keys are picked; no block is ever kept."""
