"""MLPerf Inference results for the History page: checkouts' logs and published tables in, a winner per round out."""
