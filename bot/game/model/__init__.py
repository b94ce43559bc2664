"""Games and their posts, as immutable values. Nothing here waits, stores or knows Discord."""
