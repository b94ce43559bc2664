"""The games from which a handicap is chosen."""

from typing import NamedTuple

from sqlalchemy import select

from bot.db.database import Database
from bot.db.soundness import sound
from bot.features.challenges.rules import RESIGNED_BY, Meeting
from bot.features.ratings.schema import results
from bot.game.model.outcome import Ending
from bot.game.model.terms import OriginKind
from bot.game.store.schema import games, seats
from engine import variants
from engine.search.levels import SPELLINGS, number_of

_TELLING = (
    select(*results.c["game_id", "seat"], results.c.score - results.c.opponent_score)
    .add_columns(*games.c["handicap", "ending", "winner", "variant"], seats.c.level)
    .join_from(results, games)
    .join(seats, (seats.c.game_id == games.c.id) & (seats.c.seat != results.c.seat))
    .where(games.c.ending.in_([Ending.PLAYED, Ending.RESIGNED]), games.c.winner.is_not(None))
    .where(games.c.correction.is_(None), games.c.origin != OriginKind.CONTINUED)
    .where(sound(results), sound(games, "handicap", "winner", "variant"))
    .order_by(results.c.ended_at.desc(), results.c.game_id.desc())
)


class Met(NamedTuple):
    game_id: int
    head_start: int  # the person's; a negative one was their opponent's
    meeting: Meeting


class MeetingQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, user: int, other: int | None, box: str | None, count: int) -> list[Met]:
        """Wherever they met, the newest first. With no `other`, those against the computer."""
        against = seats.c.user_id == other if other else seats.c.level.in_(SPELLINGS)
        query = _TELLING.where(results.c.user_id == user, against).limit(count)
        query = query.where(results.c.box == box) if box else query
        found = []
        for game, seat, lead, handicap, ending, winner, name, level in await self._database.all(
            query
        ):
            head_start = -handicap if seat else handicap
            if ending == Ending.RESIGNED:
                lead = RESIGNED_BY if winner == seat else -RESIGNED_BY
            number = None if other else number_of(level)
            meeting = Meeting(lead - head_start, seat, variants.load(name).edition, number)
            found.append(Met(game, head_start, meeting))
        return found
