"""Setting a server up, and its lobby: one message that stays current."""
