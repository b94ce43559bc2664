"""Queries on agreements to keep dealing, and on the deals that are owed."""

from sqlalchemy import BigInteger, Double, bindparam, delete, func, literal, select, update

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write
from bot.db.soundness import sound
from bot.features.rivalry.schema import next_deals, rivalries
from bot.game.model.shards import Shards
from bot.game.store.outbox import on_shards
from bot.game.store.schema import seats

_PAIR = bindparam("first", None, BigInteger), bindparam("second", None, BigInteger)
_OF_PAIR = rivalries.c.user_id.in_(_PAIR), rivalries.c.rival_id.in_(_PAIR)
_CONSENTS = Prepared(select(rivalries.c.user_id).where(*_OF_PAIR))
_END = Prepared(delete(rivalries).where(*_OF_PAIR))
_SETTLE = Prepared(delete(next_deals).filter_by(game_id=bindparam("game", None)))


def _named(pair: tuple[int, int]) -> dict[str, int]:
    return {"first": pair[0], "second": pair[1]}


def ending(pair: tuple[int, int]) -> Write:
    return Write(_END, _named(pair))


def settling(game_id: int) -> Write:
    """For the commit that deals, which fails if another process has done so."""
    return Write(_SETTLE, {"game": game_id}, or_else=Conflict)


class RivalryQueries:
    def __init__(self, database: Database) -> None:
        self._database = database
        consents = select(func.count()).select_from(rivalries).where(*_OF_PAIR).scalar_subquery()
        game, shard = (bindparam(name, None, BigInteger) for name in ("game", "shard"))
        owed = select(game, shard, bindparam("now", None, Double)).where(consents == 2)
        new = database.insert(next_deals).from_select(next_deals.c.keys(), owed)
        self._owe = Prepared(new.on_conflict_do_nothing())

    def owing(self, game_id: int, pair: tuple[int, int], shard_key: int, now: float) -> Write:
        """Owe the next deal, if both have agreed to it."""
        return Write(self._owe, {"game": game_id, "shard": shard_key, "now": now, **_named(pair)})

    async def consents(self, pair: tuple[int, int]) -> frozenset[int]:
        return frozenset(user for (user,) in await self._database.fetch(_CONSENTS, **_named(pair)))

    async def consent(self, user: int, game_id: int) -> None:
        """The rival is read from the game, so nothing is stored of one who has been forgotten."""
        rival = select(literal(user, BigInteger), seats.c.user_id).where(seats.c.game_id == game_id)
        new = self._database.insert(rivalries).from_select(
            ["user_id", "rival_id"], rival.where(seats.c.user_id != user)
        )
        await self._database.execute(new.on_conflict_do_nothing())

    async def end(self, pair: tuple[int, int]) -> None:
        await self._database.commit([ending(pair)])

    async def take_due(self, shards: Shards, now: float, until: float, count: int) -> list[int]:
        """Each comes due again at `until`, unless it is settled by then."""
        query = select(next_deals.c.game_id).where(next_deals.c.due_at <= now, sound(next_deals))
        query = query.where(on_shards(shards, next_deals.c.shard_key)).limit(count)
        if due := await self._database.scalars(query):
            taken = update(next_deals).where(next_deals.c.game_id.in_(due))
            await self._database.execute(taken.values(due_at=until))
        return due

    async def drop(self, game_id: int) -> None:
        await self._database.commit([Write(_SETTLE, {"game": game_id})])
