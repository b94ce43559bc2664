"""How the store fails."""


class Refused(Exception):
    """This database can't be used, and was left untouched. The message is for the host."""


class Unavailable(Exception):
    """The database is full, locked or out of reach for now. Nothing was half-written."""


class Conflict(Exception):
    """Another write got there first. Read again and decide again."""
