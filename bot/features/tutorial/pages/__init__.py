"""What the help and the tutorial show."""
