"""The commands and controls of a game under way."""
