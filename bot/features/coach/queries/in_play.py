"""The deals and positions that people are playing, on which the coach keeps silent."""

from collections.abc import Collection, Sequence

from sqlalchemy import Select, exists, or_, select, update

from bot.db.prepared import Prepared, Write
from bot.db.soundness import ID, sound
from bot.game.store import Store
from bot.game.store.schema import games, seats, turns

_SOLO = exists().where(seats.c.game_id == turns.c.game_id, seats.c.kind == "computer")
_BETWEEN_PEOPLE = select(games.c.id).where(games.c.id.in_(select(turns.c.game_id).where(~_SOLO)))


class InPlayQueries:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._hooks = store.hooks
        replayed = (hooks.games_to_be_replayed() for hooks in store.hooks)
        self._games = [_BETWEEN_PEOPLE, *(query for query in replayed if query is not None)]

    async def is_dealt(self, circle: Sequence[int]) -> bool:
        """Say whether a circle that begins so is being played between two people, anywhere."""
        alike = games.c.circle.startswith(" ".join(map(str, circle)) + " ")
        return any([await self._database.all(each.where(alike).limit(1)) for each in self._games])

    async def circles(self) -> list[str]:
        readable = (each.where(sound(games, "circle")) for each in self._games)
        queries = (each.with_only_columns(games.c.circle) for each in readable)
        return [circle for query in queries for circle in await self._database.scalars(query)]

    async def is_at(self, offer_keys: Collection[str], now: float) -> bool:
        """Say whether a game that allows no help stands at one of these positions."""
        query = self._unaided(now).where(turns.c.offer_key.in_(offer_keys))
        return bool(await self._database.all(query.limit(1)))

    async def without_offer_key(self, now: float) -> list[int]:
        """Return such games from before the key was stored, with no purchase since."""
        ids = await self._database.scalars(self._unaided(now).where(turns.c.offer_key.is_(None)))
        return [*filter(ID.holds, ids)]

    async def fill_offer_key(self, game_id: int, key: str) -> None:
        unset = update(turns).filter_by(game_id=game_id, offer_key=None).values(offer_key=key)
        await self._database.commit([Write(Prepared(unset))], durable=False)

    def _unaided(self, now: float) -> Select[int]:
        secret = (hooks.secret_games(now) for hooks in self._hooks)
        among = (turns.c.game_id.in_(query) for query in secret if query is not None)
        return select(turns.c.game_id).where(or_(~_SOLO, *among))
