"""The commands and controls of organisers, and the controls of players."""
