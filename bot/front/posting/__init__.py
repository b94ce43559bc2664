"""Keeping a game's messages up to date, wherever they stand."""
