"""What may be reviewed, and the searches that review it."""
