"""How a rating moves, and the figures that stats show."""
