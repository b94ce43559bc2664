"""How a step of the rehearsal ends, if not well."""

from collections.abc import Callable

# Takes a verdict, the name of a step, and what there is to say about it.
Report = Callable[[str, str, str], object]


class Failed(Exception):
    """The message says why, and how to mend it."""


class Untried(Exception):
    """The host let a step go by, which is only worth a warning."""
