"""The coach's queries."""
