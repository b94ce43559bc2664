"""Starting a game: challenges, games against the computer, and rematches."""
