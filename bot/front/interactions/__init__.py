"""Taking in a command or a tap, and answering it in time."""
