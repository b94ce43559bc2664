"""Game sessions: what people may do to a game, and when. Knows nothing of Discord."""
