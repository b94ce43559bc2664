"""Playing at a table: moves, requests to the opponent, and private views of the game."""
