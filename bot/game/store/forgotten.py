"""Who has been forgotten in a database, and who of them is still in a backup of it."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Select, inspect, select, text, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.schema import holds_a_person, metadata, notes
from bot.game.model.game import Status
from bot.game.store.marks import KEY_NOTE, Kept, mark_with
from bot.game.store.schema import games, marks, seats

_Seat = tuple[int, float, int]  # a game's id, the date that tells it from a lost one, and a seat

_KEYS = select(notes.c.value).where(notes.c.name.startswith(KEY_NOTE)).order_by(notes.c.name)
# The seats of a challenge may change places when it is accepted.
_STARTED = games.c.status.in_([Status.LIVE, Status.OVER])
_BLANK_IN_SCHEMA_1 = text(
    "SELECT id, created_at, 0 FROM games WHERE player0 = 0 AND status = 'over' UNION ALL "
    "SELECT id, created_at, 1 FROM games WHERE player1 = 0 AND status = 'over'"
)


@dataclass
class ForgottenPeople:
    """What a database knows of them. Releases that kept no marks left only their blank seats."""

    keys: list[str] = field(default_factory=list)
    requests: set[tuple[int, int]] = field(default_factory=set)  # each one's mark and date
    seats: set[_Seat] = field(default_factory=set)

    async def read(self, database: Database) -> None:
        """Read any released schema. After `Unavailable`, this holds what could be read."""
        async with database.reading(slow=True) as connection:
            tables = await connection.run_sync(lambda own: inspect(own).get_table_names())
            if not {"alembic_version", "games", "moves"} <= {*tables}:
                return
            if "marks" in tables:
                self.keys = [*await connection.scalars(_KEYS)]
                self.requests = await _requests(connection)
            blank = await connection.execute(
                _seats(seats.c.kind == "forgotten") if "seats" in tables else _BLANK_IN_SCHEMA_1
            )
            self.seats = {(game, created_at, seat) for game, created_at, seat in blank}

    async def still_in(self, backup: Database) -> set[int]:
        """Return their ids. Someone who came back before the backup was made is not among them."""
        people = set()
        async with backup.reading(slow=True) as connection:
            if wanted := {mark for mark, _ in self.requests - await _requests(connection)}:
                for user in await _everyone(connection):
                    if any(mark_with(key, user) in wanted for key in self.keys):
                        people.add(user)
            seated = _seats(seats.c.user_id.is_not(None)).add_columns(seats.c.user_id)
            for game, created_at, seat, user in await connection.execute(seated):
                if (game, created_at, seat) in self.seats:
                    people.add(user)
        return people

    @asynccontextmanager
    async def handed_to(self, backup: Database) -> AsyncIterator[None]:
        """Give a backup these requests, for the next restore, which may be of another backup.

        Forgetting someone within the block repeats their request, and counts as no new one.
        """
        async with backup.writing() as connection:
            requests = self.requests | await _requests(connection)
            known = {*await connection.scalars(_KEYS)}
            for key in self.keys:
                if key not in known:
                    # A backup that has a key of its own needs the others only for a restore.
                    name = f"{KEY_NOTE} {len(known)}" if known else KEY_NOTE
                    await connection.execute(notes.insert().values(name=name, value=key))
                    known.add(key)
        yield
        async with backup.writing() as connection:
            await connection.execute(marks.delete().filter_by(why=Kept.FORGOTTEN))
            if rows := [{"mark": m, "why": Kept.FORGOTTEN, "subject": at} for m, at in requests]:
                await connection.execute(marks.insert(), rows)


async def _requests(connection: AsyncConnection) -> set[tuple[int, int]]:
    query = select(*marks.c["mark", "subject"]).filter_by(why=Kept.FORGOTTEN)
    return {(mark, at) for mark, at in await connection.execute(query)}


def _seats(which: ColumnElement[bool]) -> Select[int, float, int]:
    columns = games.c.id, games.c.created_at, seats.c.seat
    return select(*columns).join_from(games, seats).where(which, _STARTED)


async def _everyone(connection: AsyncConnection) -> Collection[int]:
    columns = [each for table in metadata.sorted_tables for each in table.c if holds_a_person(each)]
    return [*await connection.scalars(union(*(select(c).where(c > 0) for c in columns)))]
