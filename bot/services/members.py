"""A person's own affairs: their games, their preferences, and being forgotten."""

from typing import NamedTuple

from bot.model.events import Change
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.outcome import Ending
from bot.model.posts import StoredGame
from bot.model.refusals import Unavailable
from bot.model.settings import Pings, Preferences
from bot.services.games import Games
from bot.services.posts import Posts
from bot.services.preferences import PreferenceCache
from bot.services.writer import ATTEMPTS, Writer
from bot.store import Store
from bot.store.errors import Conflict


class TableWishes(NamedTuple):
    text_mode: bool
    all_reactions: bool


class Members:
    def __init__(
        self, store: Store, games: Games, writer: Writer, posts: Posts, preferences: PreferenceCache
    ) -> None:
        self._store = store
        self._games = games
        self._writer = writer
        self._posts = posts
        self._preferences = preferences

    async def games(self, intent: Intent) -> list[StoredGame]:
        """A person's open games in this server, those that wait for them first."""
        found = await self._games.open_for(intent.user)
        return sorted(
            (each for each in found if each.game.scope.server == intent.server),
            key=lambda each: (not each.game.waits_for(intent.user), each.game.clock.started_at),
        )

    async def preferences(self, user: int) -> Preferences:
        return await self._preferences.of(user)

    async def at_table(self, game: Game) -> TableWishes:
        """A table is shared, so it has whatever either player wants."""
        first, second = [await self._preferences.of(user) for user in game.users]
        return TableWishes(
            first.text_mode or second.text_mode, first.all_reactions or second.all_reactions
        )

    async def text_mode(self, game: Game) -> bool:
        return (await self.at_table(game)).text_mode

    async def prefer(
        self,
        user: int,
        *,
        pings: Pings | None = None,
        auto_pass: bool | None = None,
        text_mode: bool | None = None,
        all_reactions: bool | None = None,
    ) -> tuple[Preferences, list[Change]]:
        """Change those that are given. Also returns the games whose table changes with them."""
        given = {
            "pings": pings,
            "auto_pass": auto_pass,
            "text_mode": text_mode,
            "all_reactions": all_reactions,
        }
        async with self._writer.as_person(user):
            before = await self._preferences.of(user)
            if values := {name: value for name, value in given.items() if value is not None}:
                await self._store.people.save(user, **values)
            after = await self._preferences.refresh(user)
        if (after.text_mode, after.all_reactions) == (before.text_mode, before.all_reactions):
            return after, []
        return after, [await self._posts.redraw(g) for g in await self._store.games.open_for(user)]

    async def forget(self, user: int) -> list[Change]:
        """Remove a person everywhere. Returns the games that this ends."""

        def leave(game: Game, now: float) -> Game:
            seat = game.seat_of(user)
            if game.outcome or seat is None:
                return game
            # Being forgotten is no way to deny an opponent a win.
            if game.live and game.history.both_moved and not game.history.damaged:
                return game.ended(Ending.RESIGNED, now, 1 - seat)
            return game.ended(Ending.ABORTED, now)

        ended = []
        async with self._writer.as_person(user):
            for _ in range(ATTEMPTS):
                for game_id in await self._store.games.open_for(user):
                    ended.append(await self._writer.change(game_id, leave))
                try:
                    await self._store.people.forget(user)
                except Conflict:
                    continue  # someone has challenged them meanwhile
                self._games.outdate()
                await self._preferences.refresh(user)
                return ended
        raise Unavailable("new challenges kept coming")
