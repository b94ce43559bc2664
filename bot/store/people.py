"""Queries on people: their preferences, and forgetting them."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import bindparam, delete, select, update

from bot.store.database import Database
from bot.store.prepared import Prepared
from bot.store.rows import NOBODY, Preferences
from bot.store.schema import changes, games, players, ratings, results, tallies

_OF_TWO = Prepared(
    select(players).where(
        (players.c.user_id == bindparam("first")) | (players.c.user_id == bindparam("second"))
    )
)


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        return (await self.preferences_of((user_id, user_id)))[0]

    async def preferences_of(self, pair: tuple[int, int]) -> Sequence[Preferences]:
        found = await self._database.fetch(_OF_TWO, first=pair[0], second=pair[1])
        stored = {user: Preferences(*values) for user, *values in found}
        return [stored.get(user, Preferences()) for user in pair]

    async def save(self, user_id: int, preferences: Preferences) -> None:
        values = asdict(preferences)
        new = self._database.insert(players).values(user_id=user_id, **values)
        async with self._database.writing() as connection:
            await connection.execute(
                new.on_conflict_do_update(index_elements=["user_id"], set_=values)
            )

    async def forget(self, user_id: int) -> None:
        """Remove a person's id from everything. Their opponents keep their games and totals."""
        async with self._database.writing() as connection:
            for table in (players, results, tallies, ratings):
                await connection.execute(delete(table).filter_by(user_id=user_id))
            await connection.execute(delete(tallies).filter_by(against=str(user_id)))
            await connection.execute(
                update(changes).filter_by(user_id=user_id).values(user_id=NOBODY)
            )
            for seat in (games.c.player0, games.c.player1):
                blank = {seat: NOBODY, games.c.version: games.c.version + 1}
                await connection.execute(update(games).where(seat == user_id).values(blank))
