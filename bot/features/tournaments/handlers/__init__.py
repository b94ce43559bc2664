"""The commands of organisers, and the controls of players."""
