"""The queries that keep a running database small, and notice rows that the others leave out."""

from collections.abc import Sequence

from sqlalchemy import delete, exists, select

from bot.db.database import Database
from bot.db.prepared import Write
from bot.db.soundness import report, report_anew, sound
from bot.game.store.damage import unsound_rows
from bot.game.store.games import FREE_CHANNELS, HELD_IN_VAIN
from bot.game.store.hooks import Deadline
from bot.game.store.schema import VOID, games, outbox, posts, seats, turns
from bot.game.store.servers import REMOVAL


class UpkeepQueries:
    def __init__(self, database: Database, deadlines: Sequence[Deadline]) -> None:
        self._deadlines = *deadlines, REMOVAL, Deadline(turns.c.alarm_at, None, needs=("alarm_at",))
        self._database = database
        report_anew()

    async def patrol(self, *, few_rows: bool) -> None:
        """Report the bad rows that the scheduler leaves out, in the small tables or the large."""
        async with self._database.reading() as connection:
            for each in self._deadlines:
                if each.few_rows == few_rows:
                    report(*await unsound_rows(connection, each.date.table, *each.needs))

    async def free_channels(self) -> None:
        """Free those that no open game holds."""
        if await self._database.all(select(posts.c.number).where(*HELD_IN_VAIN).limit(1)):
            await self._database.commit([Write(FREE_CHANNELS)])

    async def prune_challenges(self, ended_before: float, most: int) -> list[int]:
        """Delete some that never became a game, and have nothing left to show. Returns their ids.

        The open seat is asked for too, so that one bad status can't cost anyone a game.
        """
        query = (
            select(games.c.id)
            .where(VOID, games.c.ended_at < ended_before, sound(games))
            .where(exists().where(seats.c.game_id == games.c.id, seats.c.kind == "open"))
            .where(~exists().where(outbox.c.game_id == games.c.id))
            .order_by(games.c.ended_at)
        )
        ids = await self._database.scalars(query.limit(most))
        if ids:
            await self._database.execute(delete(games).where(games.c.id.in_(ids)))
        return ids
