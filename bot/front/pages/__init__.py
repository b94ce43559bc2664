"""What messages look like: pure functions from a game to a `Page`, and the parts of one."""
