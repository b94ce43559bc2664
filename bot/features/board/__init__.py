"""The touch board: a page on which a player drags patches onto their quilt."""
