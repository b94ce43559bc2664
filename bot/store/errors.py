"""How the store fails, besides `Unavailable` and `Repeated`, which reach the player."""


class Unusable(Exception):
    """This database can't be used, and was left untouched. The message is for the host."""


class Conflict(Exception):
    """Another write got there first. Read again and decide again."""


class ChannelTaken(Exception):
    """Another open game holds the channel."""
