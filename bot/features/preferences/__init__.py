"""A player's own settings, and being forgotten."""
