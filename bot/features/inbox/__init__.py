"""A person's open games in all places, and the way to the next that waits for them."""
