"""What Home, the welcome and the answer to a mention look like."""
