"""A person's own preferences."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, TypedDict, Unpack

from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.settings import DirectAlerts, Pings, Preferences, Reach
from bot.game.services.posts import Posts
from bot.game.services.preferences import PreferenceCache
from bot.game.services.writer import Writer
from bot.game.store import Store

_SHOW_ON_TABLES = attrgetter("text_mode", "all_reactions", "language")


class TableWishes(NamedTuple):
    text_mode: bool
    all_reactions: bool


class PreferenceChanges(TypedDict, total=False):
    pings: Pings
    auto_pass: bool
    text_mode: bool
    all_reactions: bool
    direct_alerts: DirectAlerts
    quiet_hours: QuietHours | None
    language: str | None


@dataclass
class Members:
    _store: Store
    _writer: Writer
    _posts: Posts
    _preferences: PreferenceCache

    async def preferences(self, user: int) -> Preferences:
        return await self._preferences.of(user)

    def at_hand(self, user: int) -> Preferences | None:
        return self._preferences.at_hand(user)

    async def recent_preferences(self, user: int) -> Preferences:
        return self.at_hand(user) or await self.preferences(user)

    async def note_locale(self, user: int, locale: str | None) -> None:
        """Keep the language of a person's Discord, for alerts and direct messages."""
        if (await self.recent_preferences(user)).locale != locale:
            async with self._writer.as_person(user):
                await self._store.people.save(user, locale=locale)
                await self._preferences.refresh(user)

    async def note_reach(self, user: int, reach: Reach) -> bool:
        """Keep what came of a direct message, and return whether that is news."""
        if (await self.recent_preferences(user)).reach is reach:
            return False
        async with self._writer.as_person(user):
            # Someone with neither may have been forgotten while the message was on its way.
            known = (await self._preferences.of(user)).reach
            if not (known or await self._store.games.open_for(user)):
                return False
            await self._store.people.save(user, reach=reach)
            await self._preferences.refresh(user)
        return True

    async def at_table(self, game: Game, seat: int | None = None) -> TableWishes:
        """A table that is not one seat's own has whatever either player wants."""
        users = game.users if seat is None else [game.users[seat]]
        wishes = [await self._preferences.of(user) for user in users]
        return TableWishes(
            any(each.text_mode for each in wishes), any(each.all_reactions for each in wishes)
        )

    async def text_mode(self, game: Game) -> bool:
        return (await self.at_table(game)).text_mode

    async def prefer(
        self, user: int, **values: Unpack[PreferenceChanges]
    ) -> tuple[Preferences, list[Change]]:
        """Change those that are given. Also returns the games whose table changes with them."""
        async with self._writer.as_person(user):
            before = await self._preferences.of(user)
            if values:
                await self._store.people.save(user, **values)
            after = await self._preferences.refresh(user)
        if _SHOW_ON_TABLES(after) == _SHOW_ON_TABLES(before):
            return after, []
        return after, [await self._posts.redraw(g) for g in await self._store.games.open_for(user)]
