"""What a hosted game is, as immutable values. Nothing here waits, stores or knows Discord."""
