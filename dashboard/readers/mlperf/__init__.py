"""MLPerf Endpoints submission trees."""
