"""What messages look like: pure functions from a game to a `Page`. They run off the event loop."""
