"""The coach's private pages."""
