"""/patchwork-admin: a server's settings, its live games, and resets."""
