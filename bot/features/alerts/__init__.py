"""Telling a player when alerts can't reach them."""
