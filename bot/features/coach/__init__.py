"""The coach: hints, reviews, and puzzles made of a player's own mistakes."""
