"""/patchwork-admin and its panel: a server's settings, its live games, and resets."""
