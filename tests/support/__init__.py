"""Real servers and real data for the tests and benchmarks."""
