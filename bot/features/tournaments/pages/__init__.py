"""A tournament's messages, pictures and files."""
