"""Reading and writing tournaments. As for a game, a write names the version that it read."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from sqlalchemy import Table, case, delete, exists, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.differences import differing, row_writes, updating
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write, write_each
from bot.db.soundness import (
    SPOILT,
    Fault,
    Row,
    as_stored,
    fault,
    named,
    one_more,
    report,
    salvaged,
    sound,
    unsound_in,
)
from bot.features.tournaments.queries import rows
from bot.features.tournaments.refusals import TournamentDamaged
from bot.features.tournaments.rules.format import title
from bot.features.tournaments.rules.match import Match
from bot.features.tournaments.rules.tournament import Listed, Tournament
from bot.features.tournaments.schema import crowns, entrants, legs, matches, notices, tournaments
from bot.game.model.pace import HOUR
from bot.game.model.posts import OLD_EDITS_EVERY
from bot.game.model.settings import AdminChange
from bot.game.model.shards import Shards
from bot.game.store.actions import Actions
from bot.game.store.hooks import Deadline
from bot.game.store.outbox import on_shards
from bot.game.store.schema import servers
from bot.game.store.servers import log_entry
from bot.game.words.refusals import Refusal

REMOVED = "removed"  # why a mark is kept: its person was removed from that sign-up
DUE = Deadline(tournaments.c.due_at, tournaments.c.guild_id, needs=("guild_id", "due_at"))
_SET_ASIDE_FOR = HOUR  # after which a damaged one is read again, in case it has been mended


class _Damaged(Exception):
    def __init__(self, tournament_id: int, table: Table, columns: Sequence[str]) -> None:
        names = [f"{table.name}.{name}" for name in columns]
        self.fault = fault(tournaments, {"id": tournament_id}, names or ["its parts"])


class Crown(NamedTuple):
    """Who was last given a champion's role."""

    server: int
    role: int
    user: int
    since: float  # the end of their tournament


def unchanged(tournament: Tournament) -> Write:
    """For a commit that was decided on this version."""
    key = {"id": tournament.id, "version": tournament.version}
    return updating(tournaments, key, {"version": tournament.version})._replace(or_else=Conflict)


class TournamentQueries:
    def __init__(self, database: Database, actions: Actions) -> None:
        self._database = database
        self._actions = actions
        self._damaged: set[int] = set()

    async def load(
        self, tournament_id: int, earlier: Tournament | None = None
    ) -> Tournament | None:
        """With an `earlier` copy, only the matches that have changed are read, of up to 8,128.

        One with a bad row is refused, since any guess could change who wins. Its games go on.
        """
        try:
            async with self._database.reading() as connection:
                found = await _load(connection, tournament_id, earlier)
        except _Damaged as damage:
            report(damage.fault)
            self._damaged.add(tournament_id)
            raise TournamentDamaged(tournament=tournament_id) from None
        self._damaged.discard(tournament_id)
        return found

    async def _is_damaged(self, tournament_id: int) -> bool:
        """Of one that was so when it was last read."""
        if tournament_id in self._damaged:
            with suppress(Refusal):
                await self.load(tournament_id)
        return tournament_id in self._damaged

    async def create(self, tournament: Tournament, action: str | None, entry: AdminChange) -> int:
        server = self._database.insert(servers).values(guild_id=tournament.server, settings="{}")
        async with self._database.writing() as connection:
            await write_each(connection, self._actions.writes(action, tournament.created_at))
            await connection.execute(server.on_conflict_do_nothing())
            made = await connection.execute(_inserting(tournament).returning(tournaments.c.id))
            tournament_id: int = made.scalar_one()
            logged = log_entry(tournament.server, entry._replace(value=tournament_id))
            await write_each(connection, [logged])
        return tournament_id

    async def save(
        self,
        old: Tournament,
        new: Tournament,
        now: float,
        action: str | None = None,
        entry: AdminChange | None = None,
        successor: Tournament | None = None,
    ) -> None:
        """Raises `Repeated`, or `Conflict` if it has changed meanwhile. It is then due at once."""
        values = {**differing(rows.columns(old), rows.columns(new)), "due_at": now}
        own = updating(tournaments, {"id": old.id, "version": old.version}, values)
        writes = [*self._actions.writes(action, now), own._replace(or_else=Conflict)]
        writes += _parts(old, new)
        writes += [log_entry(old.server, entry)] if entry else []
        writes += _opening(successor) if successor else []
        await self._database.commit(writes)

    async def listed(self, server: int, count: int, channel: int | None = None) -> list[Listed]:
        """The newest first."""
        query = select(*tournaments.c["id", "name", "edition", "channel_id", "round", "ended_at"])
        query = query.filter_by(guild_id=server, **({"channel_id": channel} if channel else {}))
        listed = []
        for row in await self._database.all(query.order_by(tournaments.c.id.desc()).limit(count)):
            id_, name, edition, place, round_, _ = salvaged(tournaments, row._mapping).values()
            # One that is damaged must not stand in the way of the channel's next.
            ended = row.ended_at is not None or id_ in self._damaged
            listed.append(Listed(id_, name, title(name, edition), place, round_ > 0, ended))
        return listed

    async def played_in(self, server: int, channel: int, thread: int) -> int | None:
        query = select(legs.c.tournament_id).join_from(legs, tournaments).limit(1)
        query = query.where(tournaments.c.guild_id == server, tournaments.c.channel_id == channel)
        found: int | None = await self._database.scalar(query.where(legs.c.thread_id == thread))
        return found

    async def with_board_among(self, server: int, messages: Collection[int]) -> list[int]:
        """Of those that are open."""
        query = select(tournaments.c.id).filter_by(guild_id=server, ended_at=None)
        found = await self._database.scalars(query.where(tournaments.c.message_id.in_(messages)))
        return [each for each in found if each not in self._damaged]

    async def signing_up(self, server: int) -> list[int]:
        """The newest first."""
        query = select(tournaments.c.id).filter_by(guild_id=server, round=0, ended_at=None)
        return await self._database.scalars(query.order_by(tournaments.c.id.desc()))

    async def seasons_of(self, server: int, user: int) -> list[int]:
        """Those that are being played, the newest first."""
        query = select(tournaments.c.id).join_from(entrants, tournaments)
        query = query.where(entrants.c.user_id == user, entrants.c.gone.is_(None))
        query = query.where(tournaments.c.guild_id == server, tournaments.c.ended_at.is_(None))
        query = query.where(tournaments.c.ends_at.is_not(None))
        return await self._database.scalars(query.order_by(tournaments.c.id.desc()))

    async def season_before(self, edition: Tournament) -> int | None:
        """Return the last of its series that was played as a season."""
        series = {"guild_id": edition.server, "channel_id": edition.channel}
        query = select(func.max(tournaments.c.id)).filter_by(**series, name=edition.plan.name)
        query = query.where(tournaments.c.anchor == edition.anchor, tournaments.c.id < edition.id)
        found: int | None = await self._database.scalar(query.where(tournaments.c.ends_at > 0))
        return found

    async def count_open(self, server: int) -> int:
        query = select(tournaments.c.id).filter_by(guild_id=server, ended_at=None)
        return len({*await self._database.scalars(query)} - self._damaged)

    async def won_by(self, server: int, user: int) -> list[str]:
        """The titles, the latest first."""
        query = select(*tournaments.c["name", "edition"]).join_from(entrants, tournaments)
        query = query.where(entrants.c.user_id == user, entrants.c.player == tournaments.c.champion)
        query = query.where(tournaments.c.guild_id == server, sound(tournaments, "name", "edition"))
        query = query.order_by(tournaments.c.ended_at.desc())
        return [title(*row) for row in await self._database.all(query)]

    async def take_due(self, shards: Shards, now: float, until: float, count: int) -> list[int]:
        """Unless each is `put_off` in time, it comes due again at `until`."""
        query = select(tournaments.c.id).where(tournaments.c.due_at <= now, DUE.readable)
        query = query.where(on_shards(shards, tournaments.c.guild_id))
        taken = []
        for tournament_id in await self._database.scalars(query.order_by(DUE.date).limit(count)):
            damaged = await self._is_damaged(tournament_id)
            await self._set_due(tournament_id, now + _SET_ASIDE_FOR if damaged else until)
            taken += [] if damaged else [tournament_id]
        return taken

    async def put_off(self, tournament: Tournament, now: float, until: float | None) -> None:
        """If it has changed since this copy was read, it is due now instead."""
        due_at = case((tournaments.c.version != tournament.version, now), else_=until)
        await self._set_due(tournament.id, due_at)

    async def _set_due(self, tournament_id: int, at: object) -> None:
        own = update(tournaments).filter_by(id=tournament_id)
        await self._database.execute(own.values(due_at=at))

    async def keep_message(self, tournament_id: int, notice: int, message_id: int) -> None:
        posted = update(notices).filter_by(tournament_id=tournament_id, number=notice)
        await self._database.execute(posted.values(message_id=message_id))

    async def owe_again(self, tournament_id: int, notice: int) -> None:
        posted = update(notices).filter_by(tournament_id=tournament_id, number=notice)
        changed = update(tournaments).filter_by(id=tournament_id)
        owed = posted.where(notices.c.message_id.is_not(None)).values(owed=True)
        writes = owed, changed.values(version=tournaments.c.version + 1)
        await self._database.commit([Write(Prepared(each)) for each in writes])

    async def crowns(self, **key: int) -> list[Crown]:
        query = select(*crowns.c["guild_id", "role_id", "user_id", "since"]).filter_by(**key)
        return [Crown._make(row) for row in await self._database.all(query.where(sound(crowns)))]

    async def set_crown(self, server: int, role: int, user: int | None, since: float) -> None:
        writes = [Write(Prepared(delete(crowns).filter_by(role_id=role)))]
        if user is not None:
            # Nothing is stored for someone who has been forgotten meanwhile.
            values = {"guild_id": server, "role_id": role, "user_id": user, "since": since}
            row = select(*(literal(value, crowns.c[name].type) for name, value in values.items()))
            row = row.where(exists().where(entrants.c.user_id == user))
            writes.append(Write(Prepared(insert(crowns).from_select([*values], row))))
        await self._database.commit(writes)


async def forget(connection: AsyncConnection, user: int, now: float) -> None:
    """Their matches stay. A running tournament goes on without them, and every post is edited."""
    entered = select(entrants.c.tournament_id).filter_by(user_id=user)
    organised = update(tournaments).filter_by(organiser_id=user).values(organiser_id=None)
    await connection.execute(organised.values(version=one_more(tournaments.c.version)))
    latest_first = select(*tournaments.c["id", "ended_at"]).order_by(tournaments.c.id.desc())
    found = await connection.execute(latest_first.where(tournaments.c.id.in_(entered)))
    due_at = now
    for tournament_id, ended_at in found.all():
        news = {name: one_more(tournaments.c[name]) for name in ("version", "news")}
        own = update(tournaments).filter_by(id=tournament_id)
        await connection.execute(own.values(**news, due_at=due_at if ended_at else now))
        due_at += OLD_EDITS_EVERY if ended_at else 0
    posted = notices.c.tournament_id.in_(entered), notices.c.message_id.is_not(None)
    await connection.execute(update(notices).where(*posted).values(owed=True))
    await connection.execute(update(entrants).filter_by(user_id=user).values(user_id=None))


def _inserting(tournament: Tournament) -> Any:
    return insert(tournaments).values(**rows.columns(tournament), due_at=tournament.created_at)


def _opening(edition: Tournament) -> list[Write]:
    """Insert a series' next edition with those who stay on, in one trip."""
    own = {"guild_id": edition.server, "channel_id": edition.channel, "name": edition.plan.name}
    made = select(func.max(tournaments.c.id)).filter_by(**own, created_at=edition.created_at)
    entering = insert(entrants).values(tournament_id=made.scalar_subquery())
    people = (entering.values(player=n, **asdict(each)) for n, each in enumerate(edition.entrants))
    return [Write(Prepared(each)) for each in (_inserting(edition), *people)]


async def faults(connection: AsyncConnection) -> list[Fault]:
    """One for each tournament that can't be loaded."""
    found = []
    for tournament_id in list(await connection.scalars(select(tournaments.c.id))):
        try:
            await _load(connection, tournament_id, None)
        except _Damaged as damage:
            found.append(damage.fault)
    return found


async def _load(
    connection: AsyncConnection, tournament_id: int, earlier: Tournament | None
) -> Tournament | None:
    """Raises `_Damaged`."""
    own = select(*as_stored(tournaments.c)).where(tournaments.c.id == tournament_id)
    found = (await connection.execute(own)).first()
    while found is not None:
        row = named(tournaments, found)
        if bad := unsound_in(tournaments, row):
            raise _Damaged(tournament_id, tournaments, bad)
        if earlier and earlier.version == row["version"]:
            return earlier
        parts = await _stored_parts(connection, tournament_id, earlier.version if earlier else None)
        found = (await connection.execute(own)).first()
        if found and named(tournaments, found)["version"] == row["version"]:
            try:
                return _whole(rows.tournament_from(row), parts, earlier)
            except SPOILT:
                raise _Damaged(tournament_id, tournaments, []) from None
    return None


async def _stored_parts(
    connection: AsyncConnection, tournament_id: int, since: int | None
) -> dict[Table, list[Row]]:
    parts = {}
    for table in (legs, matches, entrants, notices):
        query = select(*as_stored(table.c)).where(table.c.tournament_id == tournament_id)
        if table is notices:
            query = query.where(notices.c.owed, sound(notices))  # it can do without a notice
        elif since is not None and table is not entrants:
            query = query.where(table.c.changed_in > since)
        order = [c for c in table.c if c.name in ("player", "match_number", "number")]
        found = await connection.execute(query.order_by(*order))
        parts[table] = [named(table, values) for values in found]
        for row in parts[table]:
            if bad := unsound_in(table, row):
                raise _Damaged(tournament_id, table, bad)
    return parts


def _whole(
    tournament: Tournament, parts: dict[Table, list[Row]], earlier: Tournament | None
) -> Tournament:
    """Raises one of `SPOILT` if the parts don't fit together."""
    known = list(earlier.matches) if earlier else []
    for row in parts[matches]:
        number = row["number"]
        match = rows.match_from(row, known[number].legs if number < len(known) else ())
        known[number : number + 1] = [match]
        if known[number] is not match:
            raise ValueError("a match is missing")
    for row in parts[legs]:
        match = known[row["match_number"]]
        number = row["number"]
        own = *match.legs[: number - 1], rows.leg_from(row), *match.legs[number:]
        if len(own) < number:
            raise ValueError("a leg is missing")
        known[match.number] = replace(match, legs=own)
    if any(row["player"] != player for player, row in enumerate(parts[entrants])):
        raise ValueError("an entrant is missing")
    tournament = replace(
        tournament,
        entrants=tuple(map(rows.entrant_from, parts[entrants])),
        matches=tuple(known),
        notices=tuple(map(rows.notice_from, parts[notices])),
    )
    rows.check_whole(tournament)
    return tournament


def _parts(old: Tournament, new: Tournament) -> list[Write]:
    key = {"tournament_id": old.id}
    writes = []
    for player, (was, entrant) in enumerate(zip_longest(old.entrants, new.entrants)):
        if was != entrant:
            states = (asdict(each) if each else None for each in (was, entrant))
            writes += row_writes(entrants, key | {"player": player}, *states)

    def columns(match: Match | None, version: int) -> Row | None:
        return {**rows.match_columns(match), "changed_in": version} if match else None

    for before, match in zip_longest(old.matches, new.matches):
        if before is not match:
            both = columns(before, old.version), columns(match, new.version)
            writes += row_writes(matches, key | {"number": match.number}, *both)
    for notice in {*old.notices} ^ {*new.notices}:
        owed = {**notice._asdict(), "owed": True}
        change = (owed, owed | {"owed": False}) if notice in old.notices else (None, owed)
        writes += row_writes(notices, key | {"number": notice.number}, *change)
    return writes
