"""Finding and reading games. `commits` writes them."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Executable, Select, bindparam, exists, select, update

from bot.model.game import Status
from bot.model.history import MoveLine
from bot.model.posts import Place, PostKind, StoredGame
from bot.model.terms import OriginKind
from bot.store import legs, rows, schema
from bot.store.database import Database
from bot.store.prepared import Prepared, Write
from bot.store.schema import daily_attempts, games, matches, moves, posts, seats, turns

OPEN = (Status.CHALLENGE, Status.LIVE)

_first, _second = seats.alias(), seats.alias()
_SEAT = ("kind", "user_id", "level")
_GAME = [*games.c.keys(), *turns.c.keys()]
# One statement, with a row for each post, so that all of it is from one moment.
_WHOLE = Prepared(
    select(games, turns, *_first.c[_SEAT], *_second.c[_SEAT], posts)
    .select_from(games.outerjoin(turns).join(posts, posts.c.game_id == games.c.id))
    .join(_first, (_first.c.game_id == games.c.id) & (_first.c.seat == 0))
    .join(_second, (_second.c.game_id == games.c.id) & (_second.c.seat == 1))
    .where(games.c.id == bindparam("game"))
    .order_by(posts.c.number)
)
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
_PRIVATE = Prepared(
    select(seats.c.game_id)
    .where(seats.c.user_id == bindparam("user"))
    .join(turns, turns.c.game_id == seats.c.game_id)
    .join(posts, posts.c.game_id == seats.c.game_id)
    .where(posts.c.channel_id == bindparam("channel"), posts.c.kind == rows.PRIVATE_TABLE)
)
_BETWEEN_PEOPLE = select(games.c.id).where(
    games.c.id.in_(select(turns.c.game_id)),
    ~exists().where(seats.c.game_id == games.c.id, seats.c.kind == "computer"),
)
# Between a match's two legs no game is live, and yet the deal is still to be played.
_IN_OPEN_MATCHES = (
    select(games.c.id)
    .join_from(schema.legs, games)
    .join(matches, matches.c.tournament_id == schema.legs.c.tournament_id)
    .where(matches.c.number == schema.legs.c.match_number, schema.OPEN_MATCH)
)
_IN_PLAY = _BETWEEN_PEOPLE, _IN_OPEN_MATCHES


def numbered_lines(found: Sequence[Sequence[Any]]) -> list[MoveLine]:
    """From rows of number, line and automatic. A missing number gives a line that is no move."""
    return [
        MoveLine(line if number == expected else "", automatic)
        for expected, (number, line, automatic, *_) in enumerate(found, 1)
        if number is not None
    ]


def _unaided(day: int) -> Select[int]:
    attempts = select(daily_attempts.c.game_id).filter_by(day=day)
    solo = exists().where(seats.c.game_id == turns.c.game_id, seats.c.kind == "computer")
    return select(turns.c.game_id).where(~solo | turns.c.game_id.in_(attempts))


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, game_id: int, earlier: StoredGame | None = None) -> StoredGame | None:
        """An `earlier` copy spares replaying the moves, if they are still the same."""
        while found := await self._database.fetch(_WHOLE, game=game_id):
            row = dict(zip(_GAME, found[0], strict=False))
            if earlier and earlier.game.turn.step == row["step"]:
                history = earlier.game.history
            else:
                played = await self._database.fetch(_MOVES, game=game_id)
                if not played or played[0][-1] != row["step"]:
                    continue  # a move came between the two reads
                history = rows.history_from(row, numbered_lines(played))
            at = len(_GAME)
            seated = (
                rows.seat_from(*found[0][at : at + 3]),
                rows.seat_from(*found[0][at + 3 : at + 6]),
            )
            own = (dict(zip(posts.c.keys(), each[at + 6 :], strict=True)) for each in found)
            arranged = row["origin"] == OriginKind.TOURNAMENT
            fixture = await legs.fixture_of(self._database, game_id) if arranged else None
            game = rows.game_from(row, seated, history, fixture)
            return StoredGame(game, tuple(map(rows.post_from, own)))
        return None

    async def _ids(self, query: Executable) -> list[int]:
        async with self._database.reading() as connection:
            return list(await connection.scalars(query))

    async def holding(self, channel_id: int) -> int | None:
        """The game that holds a channel."""
        found = await self._database.fetch(_HOLDER, channel=channel_id)
        return found[0][0] if found else None

    async def latest(self, channel_id: int, *statuses: Status) -> int | None:
        query = (
            select(posts.c.game_id)
            .filter_by(channel_id=channel_id, kind=PostKind.TABLE)
            .join(games)
            .where(games.c.status.in_(statuses))
        )
        return next(iter(await self._ids(query.order_by(posts.c.game_id.desc()).limit(1))), None)

    async def latest_of(self, user_id: int, channel_id: int, *statuses: Status) -> int | None:
        """A person's latest game in a channel, or in one of its threads."""
        query = (
            select(seats.c.game_id)
            .filter_by(user_id=user_id)
            .join(games, games.c.id == seats.c.game_id)
            .join(posts, posts.c.game_id == seats.c.game_id)
            .where(games.c.status.in_(statuses), posts.c.kind == PostKind.TABLE)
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

    async def has_another(self, user_id: int, game_id: int) -> bool:
        """Whether a person has an open game or challenge besides this one."""
        return bool(await self._database.fetch(_ANOTHER, user=user_id, game=game_id))

    async def open_for(self, user_id: int) -> list[int]:
        """A person's games and challenges, everywhere."""
        query = select(seats.c.game_id).filter_by(user_id=user_id)
        return sorted(await self._ids(query.join(turns, turns.c.game_id == seats.c.game_id)))

    async def open_tables(self, server: int | None = None) -> list[tuple[int, Place]]:
        """Each open game's id with the place of its table, in one server or in all."""
        query = select(*posts.c["game_id", "server_id", "channel_id", "parent_id", "guest"])
        among = select(turns.c.game_id)
        if server is not None:
            among = select(games.c.id).filter_by(server_id=server).where(games.c.status.in_(OPEN))
        query = query.filter_by(kind=PostKind.TABLE).where(posts.c.game_id.in_(among))
        async with self._database.reading() as connection:
            found = await connection.execute(query.order_by(posts.c.game_id))
            return [(game, Place(*place)) for game, *place in found]

    async def private_in(self, user_id: int, channel_id: int) -> list[int]:
        """A person's live games whose private tables were last opened in a channel."""
        found = await self._database.fetch(_PRIVATE, user=user_id, channel=channel_id)
        return [game_id for (game_id,) in found]

    async def is_dealt(self, circle: Sequence[int]) -> bool:
        """Whether a circle that begins so is being played between two people, anywhere."""
        start = " ".join(map(str, circle))
        alike = games.c.circle.startswith(f"{start} ")
        found = (await self._ids(each.where(alike).limit(1)) for each in _IN_PLAY)
        return any([ids async for ids in found])

    async def is_at(self, offer_keys: Collection[str], day: int) -> bool:
        """Whether a game between people, or on a day's deal, stands at one of these positions."""
        return bool(
            await self._ids(_unaided(day).where(turns.c.offer_key.in_(offer_keys)).limit(1))
        )

    async def without_offer_key(self, day: int) -> list[int]:
        """Such games from before the key was stored, in which nothing has been bought since."""
        return await self._ids(_unaided(day).where(turns.c.offer_key.is_(None)))

    async def fill_offer_key(self, game_id: int, key: str) -> None:
        unset = update(turns).filter_by(game_id=game_id, offer_key=None).values(offer_key=key)
        await self._database.commit([Write(Prepared(unset))], durable=False)

    async def circles_in_play(self) -> list[str]:
        async with self._database.reading() as connection:
            queries = (each.with_only_columns(games.c.circle) for each in _IN_PLAY)
            return [circle for query in queries for circle in await connection.scalars(query)]
