"""Finding and reading games."""

from cachetools import LRUCache

from bot.model.game import Game, Status
from bot.model.intent import Intent
from bot.model.posts import Place, StoredGame
from bot.model.refusals import Refusal, Why
from bot.store import Store

_LARGEST_ID = 2**63 - 1


class Games:
    """The games last used stay in memory. The database still decides, by their versions."""

    def __init__(self, store: Store, size: int = 1500) -> None:
        self._store = store
        # Each with the generation in which it was read. An older one only saves replaying moves.
        self.cache: LRUCache[int, tuple[int, StoredGame]] = LRUCache(size)
        self.generation = 0

    def cached(self, game_id: int) -> StoredGame | None:
        """A copy that is current, unless another process has changed the game."""
        generation, stored = self.cache.get(game_id, (None, None))
        return stored if generation == self.generation else None

    def keep(self, stored: StoredGame, generation: int) -> None:
        known = self.cached(stored.game.id)
        if known is None or known.game.version <= stored.game.version:
            self.cache[stored.game.id] = generation, stored

    def outdate(self) -> None:
        """After a write to many games at once."""
        self.generation += 1

    async def load(self, game_id: int, *, version: int = 0) -> StoredGame:
        """The game as it stands, which the caller may know to be at `version` or later."""
        stored = None if self._store.database.shared else self.cached(game_id)
        return stored if stored and stored.game.version >= version else await self.reload(game_id)

    async def reload(self, game_id: int) -> StoredGame:
        generation, (_, earlier) = self.generation, self.cache.get(game_id, (None, None))
        stored = 0 < game_id <= _LARGEST_ID and await self._store.games.load(game_id, earlier)
        if not stored:
            raise Refusal(Why.GONE)
        self.keep(stored, generation)
        return stored

    async def meant_by(self, intent: Intent, *, or_latest: bool = False) -> int:
        """The id of the game that a control names, or else of the one that holds the channel."""
        if intent.game is not None:
            return intent.game
        if (holder := await self._store.games.holding(intent.channel)) is not None:
            return holder
        if threads := await self._threads_of(intent):
            raise Refusal(Why.IN_THREADS, ids=threads)
        if or_latest and (latest := await self._store.games.latest(intent.channel, Status.OVER)):
            return latest
        raise Refusal(Why.NO_GAME)

    async def _threads_of(self, intent: Intent) -> tuple[int, ...]:
        tables = await self._store.games.open_tables(intent.server)
        threads = [(game, place) for game, place in tables if place.parent == intent.channel]
        own = await self._store.games.open_for(intent.user) if threads else []
        return tuple(
            place.channel for game, place in sorted(threads, key=lambda t: t[0] not in own)
        )

    async def find(self, intent: Intent) -> Game:
        return await self._visible(await self.meant_by(intent), intent)

    async def find_started(self, intent: Intent) -> Game:
        """The game that a control names, or else the channel's current or latest one."""
        game = await self._named_or_latest(intent, Why.NO_GAME, Status.LIVE, Status.OVER)
        if not game.started:
            raise Refusal(Why.NOT_STARTED)
        return game

    async def find_over(self, intent: Intent) -> Game:
        """The ended game that a control names, or else the channel's latest."""
        game = await self._named_or_latest(intent, Why.NO_FINISHED_GAME, Status.OVER)
        if game.status is not Status.OVER:
            raise Refusal(Why.STILL_PLAYING)
        return game

    async def find_to_replay(self, intent: Intent) -> Game:
        """The game that an intent names, or else the channel's last ended one, or its live one."""
        if intent.game is None and await self._store.games.latest(intent.channel, Status.OVER):
            return await self.find_over(intent)
        return await self.find_started(intent)

    async def _named_or_latest(self, intent: Intent, lacking: Why, *statuses: Status) -> Game:
        game_id = intent.game
        if game_id is None:
            game_id = await self._store.games.latest(intent.channel, *statuses)
        if game_id is None:
            raise Refusal(lacking)
        return await self._visible(game_id, intent)

    async def _visible(self, game_id: int, intent: Intent) -> Game:
        game = (await self.load(game_id)).game
        check_visible(game, intent)
        return game

    async def open_for(self, user: int) -> list[StoredGame]:
        """A person's games and challenges, everywhere."""
        found = [await self.load(game_id) for game_id in await self._store.games.open_for(user)]
        return [each for each in found if each.game.outcome is None]

    async def open_tables(self, server: int | None = None) -> list[tuple[int, Place]]:
        """Each open game's id with the place of its table, in one server or in all."""
        return await self._store.games.open_tables(server)

    async def holding(self, channel: int) -> int | None:
        return await self._store.games.holding(channel)


def check_visible(game: Game, intent: Intent) -> None:
    """A game that someone may not see is as good as missing."""
    if not game.visible_to(intent.user, intent.server):
        raise Refusal(Why.NO_GAME if intent.game is None else Why.GONE)


def readable(game: Game) -> Game:
    if game.history.damaged:
        raise Refusal(Why.DAMAGED, number=game.id)
    return game


def seat_at_table(game: Game, user: int) -> int:
    """The seat of a player in a live game. Refuses anyone else, and any other game."""
    seat = game.seat_of(user)
    if game.outcome is not None:
        raise Refusal(Why.OVER)
    if seat is None:
        raise Refusal(Why.NOT_A_PLAYER)
    if not game.started:
        raise Refusal(Why.NOT_STARTED)
    return seat
