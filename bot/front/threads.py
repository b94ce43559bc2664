"""A game's thread: starting and naming one, and whether a game may leave one that is locked."""

import logging

import discord

from bot.front.api import Api, Code, RequestFailed
from bot.front.display_names import DisplayNames
from bot.model.game import Game
from bot.model.posts import Place
from bot.words import names
from locales import N_, tr

log = logging.getLogger(__name__)

_LONGEST_NAME = 100
TEXT_CHANNELS = discord.ChannelType.text.value, discord.ChannelType.news.value


class Threads:
    def __init__(self, api: Api, display_names: DisplayNames) -> None:
        self._api = api
        self._display_names = display_names

    async def start(self, game: Game, place: Place, starter: int) -> Place:
        """The thread, which shares its first message's id; or `place`, if Discord refuses one."""
        for name in self._names(game, place):
            try:
                await self._api.start_thread(place.channel, starter, name)
            except RequestFailed as failure:
                if not failure.refused or failure.code == Code.UNKNOWN_CHANNEL:
                    raise
                if failure.code == Code.BLOCKED_BY_AUTOMOD:
                    continue
                if failure.code != Code.THREAD_EXISTS:
                    log.warning(
                        "game %d: stays in the channel, without a thread: %s", game.id, failure
                    )
                    break
            return Place(place.server, starter, place.channel)
        return place

    async def rename(self, game: Game, thread: Place) -> None:
        """After one of its players has been forgotten."""
        await self._display_names.spellings(thread.server or 0, filter(None, game.users), 2)
        choices = self._names(game, thread)
        named, neutral = choices[0], choices[-1]
        try:
            await self._api.rename_thread(thread.channel, named)
        except RequestFailed as failure:
            if not failure.refused or named == neutral:
                raise
            await self._api.rename_thread(thread.channel, neutral)

    def _names(self, game: Game, place: Place) -> list[str]:
        """A server's AutoMod may not like a player's name."""
        first, second = (
            self._display_names.plain(place.server, user) if user else names.person(seat)
            for user, seat in zip(game.users, game.seats, strict=True)
        )
        neutral = tr("Patchwork game {number}", number=game.id)
        if not (first and second):
            return [neutral]
        sentence, number = N_("{first} vs {second} · game {number}"), game.id
        if fixture := game.origin.fixture:
            sentence, number = N_("{first} vs {second} · round {number}"), fixture.round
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
