"""Learning the game: the help page, and lessons that are played on the real engine."""
