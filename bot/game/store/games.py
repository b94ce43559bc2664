"""Finding and reading games. `commits` writes them."""

from collections.abc import Collection, Sequence
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Executable, bindparam, select, update

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.db.soundness import ID, as_stored, fault, named, report, sound, unsound, unsound_in
from bot.game.model.game import Status
from bot.game.model.history import MoveLine
from bot.game.model.posts import Place, PostKind, StoredGame
from bot.game.model.terms import OriginKind, TournamentOrigin
from bot.game.store import rows
from bot.game.store.hooks import Hooks
from bot.game.store.salvage import GameRows, Salvage
from bot.game.store.schema import games, moves, posts, seats, turns

OPEN = (Status.CHALLENGE, Status.LIVE)
_UNARRANGED = {*OriginKind} - {OriginKind.TOURNAMENT}

_first = seats.alias()
_second = seats.alias()
# One statement, with a row for each post, so that all of it is from one moment.
_WHOLE = Prepared(
    select(*as_stored([*games.c, *turns.c, *_first.c, *_second.c, *posts.c]))
    .select_from(games.outerjoin(turns).outerjoin(posts, posts.c.game_id == games.c.id))
    .outerjoin(_first, (_first.c.game_id == games.c.id) & (_first.c.seat == 0))
    .outerjoin(_second, (_second.c.game_id == games.c.id) & (_second.c.seat == 1))
    .where(games.c.id == bindparam("game"))
    .order_by(posts.c.number)
)
_POST_AT = len(games.c) + len(turns.c) + 2 * len(seats.c)
_SEATS = Prepared(select(seats).filter_by(game_id=bindparam("game")))
_PLACE = "server_id", "channel_id", "parent_id", "guest"
_FRESH_VERSION = 1_000_000  # above any that a game reaches
_ITS_TURN = select(turns.c.game_id).join_from(turns, games).where(games.c.id == posts.c.game_id)
HELD_IN_VAIN = posts.c.held_channel > 0, ~_ITS_TURN.correlate(posts).exists()
FREE_CHANNELS = Prepared(update(posts).where(*HELD_IN_VAIN).values(held_channel=None))
_MOVES = Prepared(
    select(*moves.c["number", "line", "automatic"], games.c.step)
    .join_from(games, moves, isouter=True)
    .where(games.c.id == bindparam("game"))
    .order_by(moves.c.number)
)
_HOLDER = Prepared(select(posts.c.game_id).where(posts.c.held_channel == bindparam("channel")))
_ANOTHER = Prepared(
    select(seats.c.game_id)
    .where(seats.c.user_id == bindparam("user"), seats.c.game_id != bindparam("game"))
    .join(turns, turns.c.game_id == seats.c.game_id)
    .limit(1)
)
_OWN_TABLES = Prepared(
    select(seats.c.game_id, posts.c.held_channel)
    .where(seats.c.user_id == bindparam("user"))
    .join(turns, turns.c.game_id == seats.c.game_id)
    .join(posts, posts.c.game_id == seats.c.game_id)
    .where(posts.c.channel_id == bindparam("channel"))
    .where((posts.c.kind == PostKind.TABLE) | (posts.c.kind == rows.PRIVATE_TABLE))
)


def numbered_lines(found: Sequence[Sequence[Any]]) -> list[MoveLine]:
    """From rows of number, line and automatic. A missing number gives a line that is no move."""
    return [
        MoveLine(line if number == expected else "", automatic)
        for expected, (number, line, automatic, *_) in enumerate(found, 1)
        if number is not None
    ]


class GameQueries:
    def __init__(self, database: Database, hooks: Sequence[Hooks]) -> None:
        self._hooks = hooks
        self._database = database
        # Where others write too, a move reads its game several times, and mostly finds the same.
        self._latest: LRUCache[int, tuple[object, StoredGame]] = LRUCache(100)

    async def load(self, game_id: int, earlier: StoredGame | None = None) -> StoredGame | None:
        """An `earlier` copy spares replaying the moves, if they are still the same.

        Whatever its rows hold, a game is read, though perhaps as damaged.
        """
        while joined := await self._database.fetch(_WHOLE, game=game_id):
            if earlier and (latest := self._latest.get(game_id)) and latest[0] == joined:
                return latest[1]
            found = await self._rows(game_id, joined)
            row = found.game
            if unsound_in(games, {"version": row["version"]}):
                await self._count_afresh(game_id)
                continue
            known = earlier.game if earlier and not earlier.game.history.damaged else None
            if known and known.turn.step == row["step"]:
                history = known.history
            else:
                played = await self._database.fetch(_MOVES, game=game_id)
                if not played or played[0][-1] != row["step"]:
                    continue  # a move came between the two reads
                history = rows.history_from(row, numbered_lines(played))
            arranged = row["origin"] not in _UNARRANGED
            tournament = await self.tournament_origin(game_id) if arranged else None
            salvage = Salvage(found, history, tournament)
            report(*salvage.faults)
            if self._database.shared and not (arranged or salvage.faults):
                self._latest[game_id] = joined, salvage.stored
            return salvage.stored
        return None

    async def tournament_origin(self, game_id: int) -> TournamentOrigin | None:
        for hooks in self._hooks:
            if origin := await hooks.tournament_origin(game_id):
                return origin
        return None

    async def _rows(self, game_id: int, found: Sequence[Sequence[Any]]) -> GameRows:
        first = found[0]
        at = len(games.c)
        turn = None if first[at] is None else named(turns, first[at:])
        at += len(turns.c)
        seated = [named(seats, first[start:]) for start in (at, at + len(seats.c))]
        if seated[0]["seat"] is None or seated[1]["seat"] is None:
            seated = [named(seats, row) for row in await self._database.fetch(_SEATS, game=game_id)]
        posted = [named(posts, row[_POST_AT:]) for row in found if row[_POST_AT] is not None]
        return GameRows(named(games, first), turn, seated, posted)

    async def _count_afresh(self, game_id: int) -> None:
        """Every commit names the version, so with a bad one the game could not even be ended."""
        report(fault(games, {"id": game_id}, ["games.version"]))
        bad = update(games).filter_by(id=game_id).where(unsound(games, "version"))
        await self._database.commit([Write(Prepared(bad.values(version=_FRESH_VERSION)))])

    async def _ids(self, query: Executable) -> list[int]:
        return list(filter(ID.holds, await self._database.scalars(query)))

    async def holding(self, channel_id: int) -> int | None:
        """The game that holds a channel."""
        found = await self._database.fetch(_HOLDER, channel=channel_id)
        return found[0][0] if found and ID.holds(found[0][0]) else None

    async def latest(self, channel_id: int, *statuses: Status) -> int | None:
        query = (
            select(posts.c.game_id)
            .filter_by(channel_id=channel_id, kind=PostKind.TABLE)
            .join(games)
            .where(games.c.status.in_(statuses))
        )
        return next(iter(await self._ids(query.order_by(posts.c.game_id.desc()).limit(1))), None)

    async def latest_of(self, user_id: int, channel_id: int, *statuses: Status) -> int | None:
        """A person's latest game in a channel, or in one of its threads. No daily deal counts."""
        query = (
            select(seats.c.game_id)
            .filter_by(user_id=user_id)
            .join(games, games.c.id == seats.c.game_id)
            .join(posts, posts.c.game_id == seats.c.game_id)
            .where(games.c.status.in_(statuses), games.c.origin != OriginKind.DAILY)
            .where(posts.c.kind.in_([PostKind.TABLE, rows.PRIVATE_TABLE]))
            .where((posts.c.channel_id == channel_id) | (posts.c.parent_id == channel_id))
        )
        return next(iter(await self._ids(query.order_by(seats.c.game_id.desc()).limit(1))), None)

    async def open_in(self, channel_id: int) -> list[int]:
        """The games and challenges that have a table in a channel."""
        query = select(posts.c.game_id).filter_by(channel_id=channel_id, kind=PostKind.TABLE)
        return await self._ids(query.join(turns, turns.c.game_id == posts.c.game_id))

    async def challenges(self, server: int, count: int) -> list[int]:
        """The newest first."""
        query = select(games.c.id).filter_by(server_id=server, status=Status.CHALLENGE)
        return await self._ids(query.order_by(games.c.id.desc()).limit(count))

    async def any_since(self, server: int, at: float) -> bool:
        query = select(games.c.id).filter_by(server_id=server).where(games.c.created_at >= at)
        return bool(await self._ids(query.limit(1)))

    async def versions(self, ids: Collection[int]) -> dict[int, int]:
        query = select(games.c.id, games.c.version).where(games.c.id.in_(ids))
        return dict(await self._database.all(query.where(sound(games, "version"))))

    async def has_another(self, user_id: int, game_id: int) -> bool:
        """Whether a person has an open game or challenge besides this one."""
        return bool(await self._database.fetch(_ANOTHER, user=user_id, game=game_id))

    async def open_for(self, user_id: int) -> list[int]:
        """A person's games and challenges, everywhere."""
        query = select(seats.c.game_id).filter_by(user_id=user_id)
        return sorted(await self._ids(query.join(turns, turns.c.game_id == seats.c.game_id)))

    async def open_tables(self, server: int | None = None) -> list[tuple[int, Place]]:
        """Each open game's id with the place of its table, in one server or in all."""
        among = select(turns.c.game_id.label("id")).join(games)
        if server is not None:
            among = select(games.c.id).filter_by(server_id=server).where(games.c.status.in_(OPEN))
        open_ = among.subquery()
        tables = posts.c.kind.in_([PostKind.TABLE, rows.PRIVATE_TABLE])
        own = (posts.c.game_id == open_.c.id) & tables & sound(posts, *_PLACE)
        query = select(open_.c.id, posts.c.kind, *posts.c[_PLACE]).outerjoin_from(open_, posts, own)
        places = []
        for row in await self._database.all(query.order_by(open_.c.id)):
            if row.kind == PostKind.TABLE:
                places.append((row.id, rows.place_from(row._mapping)))
            elif row.kind is None and (damaged := await self.load(row.id)):
                places.append((row.id, damaged.tables[0].place))
        return places

    async def own_in(self, user_id: int, channel_id: int) -> dict[int, bool]:
        """A person's games and challenges in a channel, each with whether it holds the channel."""
        found = await self._database.fetch(_OWN_TABLES, user=user_id, channel=channel_id)
        return {game_id: held == channel_id for game_id, held in found if ID.holds(game_id)}
