"""A game, whoever shows it. Nothing here knows Discord, or imports a feature."""
