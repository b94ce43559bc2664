"""Queries on what a person last played."""

from sqlalchemy import select

from bot.db.database import Database
from bot.db.soundness import ID
from bot.game.model.terms import OriginKind
from bot.game.store.schema import games, seats

_ON_OWN_TERMS = OriginKind.CHALLENGE, OriginKind.SOLO, OriginKind.REMATCH
_other = seats.alias()


class HomeQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_played(self, user: int) -> bool:
        query = select(seats.c.game_id).filter_by(user_id=user).limit(1)
        return await self._database.scalar(query) is not None

    async def last_proposed(self, user: int, server: int | None, *, solo: bool) -> int | None:
        """Return the latest game that a person asked for, in one server or outside any."""
        query = (
            select(seats.c.game_id)
            .filter_by(user_id=user)
            .join(games, (games.c.id == seats.c.game_id) & (games.c.origin_seat == seats.c.seat))
            .join(_other, (_other.c.game_id == games.c.id) & (_other.c.seat != seats.c.seat))
            .where(games.c.server_id == server, games.c.origin.in_(_ON_OWN_TERMS))
            .where(_other.c.level.is_not(None) if solo else _other.c.level.is_(None))
        )
        found = await self._database.scalar(query.order_by(seats.c.game_id.desc()).limit(1))
        return found if ID.holds(found) else None
