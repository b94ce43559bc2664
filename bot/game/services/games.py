"""Finding and reading games."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from cachetools import LRUCache

from bot.db.soundness import LARGEST_ID
from bot.game.model.game import Game, Status
from bot.game.model.intent import Intent
from bot.game.model.pace import MINUTE
from bot.game.model.posts import Place, StoredGame
from bot.game.services import refusals
from bot.game.store import Store
from bot.game.words.refusals import Refusal

_DISCORD_EPOCH = 1_420_070_400
_STILL_IN_MIND = 10 * MINUTE


class Games:
    """The games last used stay in memory. The database still decides, by their versions."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Each with the generation in which it was read. An older one only saves replaying moves.
        self.cache: LRUCache[int, tuple[int, StoredGame]] = LRUCache(1500)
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

    def drop(self, deleted: Iterable[int]) -> None:
        for game_id in deleted:
            self.cache.pop(game_id, None)

    async def load(self, game_id: int, *, version: int = 0) -> StoredGame:
        """The game as it stands, which the caller may know to be at `version` or later."""
        stored = None if self._store.database.shared else self.cached(game_id)
        return stored if stored and stored.game.version >= version else await self.reload(game_id)

    async def reload(self, game_id: int) -> StoredGame:
        generation = self.generation
        _, earlier = self.cache.get(game_id, (None, None))
        stored = 0 < game_id <= LARGEST_ID and await self._store.games.load(game_id, earlier)
        if not stored:
            raise refusals.GameGone
        self.keep(stored, generation)
        return stored

    async def meant_by(self, intent: Intent, *, or_latest: bool = False) -> int:
        """The id of the game that a control names, or that a command in this channel means.

        That is the person's own, if they play here.
        """
        if intent.game is not None:
            return intent.game
        holds = await self._store.games.own_in(intent.user, intent.channel)
        if [*holds.values()] == [True]:
            return next(iter(holds))
        own = await self._open([*holds])
        if live := [each for each in own if each.game.live]:
            return (await self._one_of(live, intent, to_look=or_latest)).id
        if intent.server and (holder := await self.holding(intent.channel)):
            to_act = intent.message is None and not or_latest
            if to_act and (threads := (await self._threads_of(intent))[0]):
                raise refusals.GamesInThreads(own=(*threads,), others=())
            return holder
        if own:
            return _attended(own, intent).id
        here = await self.open_in(intent)
        own_threads, other_threads = await self._threads_of(intent)
        if here and not own_threads:
            return here[-1].game.id
        if own_threads or other_threads:
            raise refusals.GamesInThreads(own=(*own_threads,), others=(*other_threads,))
        if or_latest and (latest := await self._latest(intent, Status.OVER)):
            return latest
        raise refusals.NoGame

    async def shown_in(self, intent: Intent, message_id: int | None) -> int | None:
        """Return the open game whose table a message is. None stands for a private table."""
        if message_id is None:
            private = [each for each in await self._live_in(intent) if each.is_private]
            return _attended(private, intent).id if private else None
        for stored in await self.open_in(intent):
            if any(table.message_id == message_id for table in stored.tables):
                return stored.game.id
        return None

    async def _live_in(self, intent: Intent) -> list[StoredGame]:
        """A person's own games in this channel, those at private tables too."""
        found = await self._open([*await self._store.games.own_in(intent.user, intent.channel)])
        return [each for each in found if each.game.live]

    async def _one_of(self, live: list[StoredGame], intent: Intent, *, to_look: bool) -> Game:
        """Choose among a person's games in one channel. A move must not reach the wrong one."""
        public = [each for each in live if not each.is_private]
        private = [each for each in live if each.is_private]
        meant = _attended(public or private, intent)
        if to_look or intent.message is not None:
            return meant
        if public and private and _comes_before(last := _attended(private, intent), meant, intent):
            return last
        await self._check_unmistakable(meant, public or private, intent)
        return meant

    async def _check_unmistakable(
        self, meant: Game, live: list[StoredGame], intent: Intent
    ) -> None:
        """A command for a game that has just ended, or been buried, must not reach another."""
        if ended := await self._store.games.latest_of(intent.user, intent.channel, Status.OVER):
            live = [*live, await self.load(ended)]
        here = (each.game for each in live if each.table_in(intent.channel))
        last = max((_played_at(game, intent.user) for game in here), default=0)
        recent = last > (intent.sent_at or 0) - _STILL_IN_MIND
        if recent and last > _played_at(meant, intent.user):
            raise refusals.WhichGame

    async def open_in(self, intent: Intent) -> list[StoredGame]:
        """The games and challenges in a channel that this person may see, oldest first."""
        ids = await self.ids_in(intent.channel)
        return [each for each in await self._open(ids) if each.visible_to(intent)]

    async def _threads_of(self, intent: Intent) -> tuple[list[int], list[int]]:
        """The channel's threads that have a game: the asker's, and the others."""
        tables = await self._store.games.open_tables(intent.server) if intent.server else []
        threads = {game: place.channel for game, place in tables if place.parent == intent.channel}
        own = await self._store.games.open_for(intent.user) if threads else []
        return [threads.pop(game) for game in own if game in threads], [*threads.values()]

    async def _latest(self, intent: Intent, *statuses: Status) -> int | None:
        """The channel's latest game, unless the asker's own is in a thread or is private."""
        own = await self._store.games.latest_of(intent.user, intent.channel, *statuses)
        if intent.server is None:
            return own
        stored = None if own is None else await self.load(own)
        if stored and stored.is_private:
            return own
        if stored and stored.table_in(intent.channel) is None:
            return (Status.LIVE in statuses and await self.holding(intent.channel)) or own
        # A damaged game may be known only by the channel that it holds.
        holder = await self.holding(intent.channel) if Status.LIVE in statuses else None
        return await self._store.games.latest(intent.channel, *statuses) or holder

    async def find(self, intent: Intent) -> Game:
        return (await self.find_stored(intent)).game

    async def find_stored(self, intent: Intent) -> StoredGame:
        stored = await self.load(await self.meant_by(intent))
        check_visible(stored, intent)
        return stored

    async def find_current_or_latest(self, intent: Intent) -> Game:
        """The game that a control names, or else the channel's current or latest one."""
        if intent.game is None and (live := await self._live_in(intent)):
            return await self._one_of(live, intent, to_look=True)
        game = await self._named_or_latest(intent, refusals.NoGame, Status.LIVE, Status.OVER)
        if not game.started:
            raise refusals.NotStarted
        return game

    async def find_over(self, intent: Intent) -> Game:
        """The ended game that a control names, or else the channel's latest."""
        game = await self._named_or_latest(intent, refusals.NoFinishedGame, Status.OVER)
        if game.status is not Status.OVER:
            raise refusals.StillPlaying
        return game

    async def _named_or_latest(
        self, intent: Intent, lacking: type[Refusal], *statuses: Status
    ) -> Game:
        game_id = await self._latest(intent, *statuses) if intent.game is None else intent.game
        if game_id is None:
            raise lacking
        stored = await self.load(game_id)
        check_visible(stored, intent)
        return stored.game

    async def _open(self, ids: list[int]) -> list[StoredGame]:
        found = []
        for game_id in ids:
            with suppress(Refusal):  # one that is gone keeps nobody from the others
                found.append(await self.load(game_id))
        return [each for each in found if each.game.outcome is None]

    async def challenges(self, server: int, count: int) -> list[StoredGame]:
        """A server's open challenges, the newest first."""
        return await self._open(await self._store.games.challenges(server, count))

    async def any_since(self, server: int, at: float) -> bool:
        """Tell whether a game or a challenge has been made in a server since a date."""
        return await self._store.games.any_since(server, at)

    async def versions(self, ids: Collection[int]) -> dict[int, int]:
        """Of those of these games that exist, as the database has them."""
        return await self._store.games.versions(ids)

    async def open_for(self, user: int) -> list[StoredGame]:
        """A person's games and challenges, everywhere."""
        return await self._open(await self._store.games.open_for(user))

    async def open_tables(self, server: int | None = None) -> list[tuple[int, Place]]:
        """Each open game's id with the place of its table, in one server or in all."""
        return await self._store.games.open_tables(server)

    async def ids_in(self, channel: int) -> list[int]:
        """Of the games and challenges that have a table there."""
        return sorted(await self._store.games.open_in(channel))

    async def holding(self, channel: int) -> int | None:
        return await self._store.games.holding(channel)


def _attended(own: list[StoredGame], intent: Intent) -> Game:
    """Of a person's games in one chat, they mean the one that they touched or were sent last."""

    def attention(stored: StoredGame) -> tuple[bool, float, int]:
        game = stored.game
        seat = game.users.index(intent.user)
        message_id = stored.table_of(seat).message_id or 0
        sent_at = _DISCORD_EPOCH + (message_id >> 22) / 1000
        return message_id == intent.message, max(sent_at, game.turn.active_at[seat]), game.id

    return max(own, key=attention).game


def _comes_before(private: Game, public: Game, intent: Intent) -> bool:
    """A private table does only just after it was touched. If both games wait, that is refused."""
    touched = _played_at(private, intent.user)
    if touched < (intent.sent_at or 0) - _STILL_IN_MIND:
        return False
    if _played_at(public, intent.user) >= touched:
        return False
    if public.mover == intent.user:
        raise refusals.PrivateOrOther
    return True


def _played_at(game: Game, user: int) -> float:
    if game.outcome:
        return game.outcome.at
    return max(game.origin.at, game.turn.active_at[game.users.index(user)]) if game.live else 0


def check_visible(stored: StoredGame, intent: Intent) -> None:
    """A game that someone may not see is as good as missing."""
    if not stored.visible_to(intent):
        raise refusals.NoGame if intent.game is None else refusals.GameGone


def readable(game: Game) -> Game:
    if game.history.damaged:
        raise refusals.GameDamaged(game=game.id)
    return game


def aided(game: Game) -> Game:
    """For help and second chances, of which the daily deal has none."""
    if game.is_daily:
        raise refusals.NoAid
    return game


def negotiable(game: Game) -> Game:
    """For what the players may agree on between themselves."""
    if game.in_tournament:
        raise refusals.TermsAreFixed
    return game


def running(game: Game) -> Game:
    if game.clock.paused:
        raise refusals.GamePaused
    return game


def seat_at_table(game: Game, user: int) -> int:
    """The seat of a player in a live game. Refuses anyone else, and any other game."""
    seat = game.seat_of(user)
    if game.outcome is not None:
        raise refusals.GameIsOver
    if not game.started:
        raise refusals.NotStarted
    if seat is None:
        raise refusals.NotAPlayer
    return seat
