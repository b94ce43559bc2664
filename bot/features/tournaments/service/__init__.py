"""What players, organisers and the bot itself can do to a tournament."""
