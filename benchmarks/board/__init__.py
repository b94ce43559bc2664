"""The touch board's benchmarks."""
