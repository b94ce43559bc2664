"""A game's thread: starting and naming one, and whether a game may leave one that is locked."""

import logging
from collections.abc import Callable

import discord
from cachetools import LRUCache

from bot.front.posting.display_names import DisplayNames
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.game import Game
from bot.game.model.posts import Place
from bot.game.runtime.platform import Postponed
from bot.game.words import names
from locales import N_, tr

log = logging.getLogger(__name__)

_LONGEST_NAME = 100
_ABOUT_THE_NAME = (
    Code.BLOCKED_BY_AUTOMOD,
    Code.TITLE_BLOCKED_BY_AUTOMOD,
    Code.WORDS_NOT_ALLOWED,
    Code.INVALID_BODY,
    Code.HARMFUL_LINK,
)
TEXT_CHANNELS = discord.ChannelType.text.value, discord.ChannelType.news.value


class _Limit:
    """One of Discord's limits that last for minutes, and the dates on which it ends."""

    def __init__(self, what: str, now: Callable[[], float]) -> None:
        self._what = what
        self._now = now
        self._ends: LRUCache[int | None, float] = LRUCache(5000)

    def end(self, key: int | None) -> float | None:
        end = self._ends.get(key, 0)
        return end if end > self._now() else None

    def check(self, key: int | None) -> None:
        if (end := self.end(key)) is not None:
            raise Postponed(f"Discord is limiting {self._what}", end)

    def heed(self, key: int | None, failure: RequestFailed) -> None:
        """Raise `Postponed` if this failure is the limit."""
        if failure.retry_after:
            self._ends[key] = self._now() + failure.retry_after
            self.check(key)


class Threads:
    def __init__(self, api: Api, display_names: DisplayNames, now: Callable[[], float]) -> None:
        # Discord doesn't document the first. It is reported to be shared, so it is kept by server.
        self._starts = _Limit("new threads", now)
        self._renames = _Limit("changes of a thread's name", now)
        self._api = api
        self._display_names = display_names

    def wait_until(self, server: int) -> float | None:
        """Return the date before which no thread can be started in a server, if there is one."""
        return self._starts.end(server)

    def check_can_start(self, place: Place) -> None:
        """Raises `Postponed`."""
        self._starts.check(place.server)

    def check_can_rename(self, thread: Place) -> None:
        """Raises `Postponed`."""
        self._renames.check(thread.channel)

    async def start(self, game: Game, place: Place, starter: int) -> Place:
        """The thread, which shares its first message's id; or `place`, if Discord refuses one.

        Raises `Postponed` while Discord limits new threads.
        """
        self.check_can_start(place)
        for name in self._names(game, place):
            try:
                await self._api.start_thread(place.channel, starter, name)
            except RequestFailed as failure:
                self._starts.heed(place.server, failure)
                if not failure.refused or failure.code == Code.UNKNOWN_CHANNEL:
                    raise
                if failure.code in _ABOUT_THE_NAME:
                    continue
                if failure.code != Code.THREAD_EXISTS:
                    log.warning(
                        "game %d: stays in the channel, without a thread: %s", game.id, failure
                    )
                    break
            return Place(place.server, starter, place.channel)
        return place

    async def rename(self, game: Game, thread: Place, present_name: str) -> None:
        """After one of its players has been forgotten. Raises `Postponed`.

        Discord posts a new name in a message that nobody can delete. So the name leaves out the
        other player, who may ask to be forgotten later.
        """
        neutral = tr("Patchwork game {number}", number=game.id)
        former = names.person(None)
        choices = [f"{neutral} · {former}", neutral]
        if present_name in choices:
            return
        for name in choices:
            try:
                await self._api.rename_thread(thread.channel, name)
                return
            except RequestFailed as failure:
                self._renames.heed(thread.channel, failure)
                if not failure.refused or name == choices[-1]:
                    raise

    def _names(self, game: Game, place: Place) -> list[str]:
        """A server's AutoMod may not like a player's name."""
        first, second = (
            self._display_names.plain(place.server, user) if user else names.person(seat)
            for user, seat in zip(game.users, game.seats, strict=True)
        )
        neutral = tr("Patchwork game {number}", number=game.id)
        if not (first and second):
            return [neutral]
        sentence = N_("{first} vs {second} · game {number}")
        number = game.id
        if tournament := game.origin.tournament:
            sentence = N_("{first} vs {second} · round {number}")
            number = tournament.round
        named = tr(sentence, first=first, second=second, number=number)
        return [named[:_LONGEST_NAME], neutral]

    async def way_out(self, place: Place) -> Place | None:
        """The thread's channel, unless that is a forum, or would make a private game public."""
        if place.parent is None:
            return None
        thread = await self._api.channel(place.channel)
        if thread["type"] == discord.ChannelType.private_thread.value:
            return None
        parent = await self._api.channel(place.parent)
        return Place(place.server, place.parent) if parent["type"] in TEXT_CHANNELS else None
