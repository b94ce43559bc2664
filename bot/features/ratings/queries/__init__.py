"""Writing results, and reading what they add up to."""
