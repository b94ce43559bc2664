"""Requests to Discord: their limits, their files, and whether it answers."""
