"""Queries on people: their preferences, and forgetting them."""

from dataclasses import asdict

from sqlalchemy import bindparam, case, delete, select, update

from bot.model.settings import Pings, Preferences
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.prepared import Prepared
from bot.store.schema import changes, games, players, ratings, results, seats, tallies, turns

_OF_ONE = Prepared(
    select(*players.c["pings", "auto_pass", "text_mode", "all_reactions"]).filter_by(
        user_id=bindparam("user")
    )
)


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        for pings, *switches in await self._database.fetch(_OF_ONE, user=user_id):
            return Preferences(Pings(pings) if pings in list(Pings) else Pings.AWAY, *switches)
        return Preferences()

    async def save(self, user_id: int, **values: object) -> None:
        """Change some preferences, and leave the others."""
        new = self._database.insert(players).values(
            {**asdict(Preferences()), **values, "user_id": user_id}
        )
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(
                new.on_conflict_do_update(index_elements=["user_id"], set_=values)
            )

    async def forget(self, user_id: int) -> None:
        """Remove a person's id from everything. Their opponents keep their games and totals.

        Raises `Conflict` if they have an open game, which must be ended first.
        """
        theirs = select(seats.c.game_id).filter_by(user_id=user_id)
        is_open = seats.c.game_id.in_(select(turns.c.game_id))
        async with self._database.writing(slow=True) as connection:
            # First, so that a rematch of any of these is either seen below or decided again.
            bump = update(games).where(games.c.id.in_(theirs)).values(version=games.c.version + 1)
            await connection.execute(bump)
            # An invitation stays an open seat, which is how a challenge is told from a game.
            kind = case((seats.c.kind == "open", "open"), else_="forgotten")
            blank = update(seats).filter_by(user_id=user_id).values(kind=kind, user_id=None)
            await connection.execute(blank.where(~is_open))
            if await connection.scalar(theirs.limit(1)) is not None:
                raise Conflict
            for table in (players, results, tallies, ratings):
                await connection.execute(delete(table).filter_by(user_id=user_id))
            await connection.execute(delete(tallies).filter_by(against=str(user_id)))
            await connection.execute(update(changes).filter_by(user_id=user_id).values(user_id=0))
