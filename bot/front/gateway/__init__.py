"""The connection to Discord, and what the bot does with each thing that it hears there."""
