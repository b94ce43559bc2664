"""Playing on against the computer, from a position of a reviewed game."""

from bot.features.challenges.service import Proposal
from bot.features.coach.rules import ReviewedGame
from bot.game.model.seats import Computer
from engine.records import Record

_LEVEL = "7"  # unless the game had a level of its own


def sparring(reviewed: ReviewedGame, so_far: Record, seat: int | None) -> Proposal:
    """Someone who has no `seat` takes the mover's."""
    level = (reviewed.game and reviewed.game.level) or _LEVEL
    seat = so_far.positions()[-1].mover if seat is None else seat
    return Proposal(Computer(level), seat=seat, start=so_far)
