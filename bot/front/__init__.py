"""What all of Discord's screens share, the table among them. It imports no feature."""
