"""Voiding or reversing a result, which an admin can do."""
