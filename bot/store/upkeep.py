"""The queries that keep a running database small, and notice rows that the others leave out."""

from sqlalchemy import delete, exists, select

from bot.store import schema
from bot.store.damage import unsound_rows
from bot.store.database import Database
from bot.store.games import FREE_CHANNELS, HELD_IN_VAIN
from bot.store.prepared import Write
from bot.store.schema import VOID, events, games, posts, seats
from bot.store.soundness import report, report_anew, sound

# These tables hold only what is under way. The others' rows are reported when they are read.
_WATCHED = events, schema.seekers, schema.recounts


class Upkeep:
    def __init__(self, database: Database) -> None:
        self._database = database
        report_anew()

    async def patrol(self) -> None:
        """Report the bad rows that the scheduler leaves out."""
        async with self._database.reading() as connection:
            for table in _WATCHED:
                report(*await unsound_rows(connection, table))

    async def long_patrol(self) -> None:
        """The same for the dates in larger tables. Also frees channels that no open game holds."""
        async with self._database.reading() as connection:
            for table, *names in (
                (schema.turns, "alarm_at"),
                (schema.servers, "guild_id", "ranking_due_at", "ranking_posted", "removed_at"),
                (schema.tournaments, "guild_id", "due_at"),
                (schema.rankings,),
            ):
                report(*await unsound_rows(connection, table, *names))
            held = await connection.scalar(select(posts.c.number).where(*HELD_IN_VAIN).limit(1))
        if held is not None:
            await self._database.commit([Write(FREE_CHANNELS)])

    async def prune_challenges(self, ended_before: float, most: int) -> list[int]:
        """Delete some that never became a game, and have nothing left to show. Returns their ids.

        The open seat is asked for too, so that one bad status can't cost anyone a game.
        """
        query = (
            select(games.c.id)
            .where(VOID, games.c.ended_at < ended_before, sound(games))
            .where(exists().where(seats.c.game_id == games.c.id, seats.c.kind == "open"))
            .where(~exists().where(events.c.game_id == games.c.id))
            .order_by(games.c.ended_at)
        )
        async with self._database.reading() as connection:
            ids = list(await connection.scalars(query.limit(most)))
        if ids:
            async with self._database.writing(one_statement=True) as connection:
                await connection.execute(delete(games).where(games.c.id.in_(ids)))
        return ids
