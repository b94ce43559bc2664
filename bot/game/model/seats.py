"""Who sits at a game. A game has two seats, numbered 0 and 1, and seat 0 moves first."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Person:
    id: int


@dataclass(frozen=True, slots=True)
class Computer:
    level: str


@dataclass(frozen=True, slots=True)
class Open:
    """The empty seat of a challenge: for one invited person, or for anyone."""

    invited: int | None = None


@dataclass(frozen=True, slots=True)
class Forgotten:
    """Someone who has asked for their data to be deleted."""


Seat = Person | Computer | Open | Forgotten
Seats = tuple[Seat, Seat]


def user_of(seat: Seat) -> int | None:
    """The id of the person who sits in a seat, or is invited to."""
    if isinstance(seat, Person):
        return seat.id
    return seat.invited if isinstance(seat, Open) else None
