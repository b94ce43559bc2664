"""Brings a channel up to date with a game as it is stored.

Showing is repeatable: it reads the newest state, and each step either is recorded or can be done
twice without harm. So after any fault or crash the cure is to show again.
"""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot import metrics
from bot.front.layouts import challenge, final, table
from bot.front.page import Page
from bot.recent import Recent
from bot.sessions.club import Club
from bot.sessions.game import Ending, Game
from bot.sessions.refusals import Refusal
from bot.store.rows import Status
from bot.words import pings

log = logging.getLogger(__name__)

# On Linux discord.py lets a reset connection through as it is.
DISCORD_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
_OLD_MESSAGE, _ARCHIVED, _THREAD_EXISTS, _LOCKED = 30046, 50083, 160004, 160005
BURIED_UNDER = 5  # messages of chat
_EDIT_PATIENCE = 6.0
_A_WEEK: Any = 10080
# Tables never queue behind an animation or a review; more threads would only fight over the GIL.
_EASELS = ThreadPoolExecutor(2, "drawing")


class Presenter:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self._client = client
        self._club = club
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.shown: Recent[int, tuple[int, int]] = Recent(5000)  # game: version, step
        self.chatter: Recent[int, int] = Recent(5000)  # channel: messages below its table

    def heard(self, channel_id: int) -> None:
        if (count := self.chatter.get(channel_id)) is not None:
            self.chatter[channel_id] = count + 1

    async def show(
        self,
        game_id: int,
        via: discord.Interaction | None = None,
        *,
        repost: bool = False,
        in_view: bool = False,
    ) -> Game:
        """Show the game's newest state, and return it. Raises one of `DISCORD_FAULTS`.

        `via` is a click whose token can edit the table. `in_view` says that the player is
        looking at the table, so it moves down only for a move.
        """
        async with self.locks.setdefault(game_id, asyncio.Lock()):
            game = await self._club.ledger.load(game_id)
            while repost or (self.shown.get(game_id) or (None,))[0] != game.row.version:
                with metrics.SHOW_SECONDS.time(), metrics.SHOW_FAILURES.count_exceptions():
                    game = await self._show_anywhere(game, via, repost, in_view)
                self.shown[game_id] = game.row.version, game.row.step
                repost = False
                if self._club.store.database.shared:
                    # Another process may have shown a newer state just before this older one.
                    game = await self._club.ledger.load(game_id)
            self._club.timekeeper.shown(game_id, game.row.version)
            return game

    async def _show_anywhere(
        self, game: Game, via: discord.Interaction | None, repost: bool, in_view: bool
    ) -> Game:
        try:
            return await self._show(game, via, repost, in_view)
        except discord.HTTPException as error:
            row = game.row
            if error.code == UNKNOWN_CHANNEL:
                log.info("game %d: its channel is gone", row.id)
                with suppress(Refusal):
                    return await self._club.requests.close(row.id, Ending.NO_CHANNEL)
                return game
            if error.code in (_LOCKED, _ARCHIVED) and row.parent_id:
                log.info("game %d: its thread is locked, so it moves to the channel", row.id)
                game = await self._club.lobby.relocate(row.id, row.parent_id, None)
                return await self._show(game, None, False, False)
            raise

    async def _show(
        self, game: Game, via: discord.Interaction | None, repost: bool, in_view: bool
    ) -> Game:
        if game.row.wants_thread and game.live:
            game, via = await self._open_thread(game, via), None
        row = game.row
        ratings = {}
        if row.status == Status.OVER:
            ratings = await self._club.store.standings.rating_changes(row.id)
            # The result is news, and a new message also sheds the preview's reactions.
            repost = repost or not row.wrapped_up
        elif game.live and self._buried(game):
            moved = (self.shown.get(row.id) or (0, None))[1] not in (row.step, None)
            repost = repost or moved or not in_view

        def lay_out(whole: bool) -> Page:
            if row.status == Status.OVER:
                return final.page(game, ratings)
            return table.page(game, whole=whole) if game.live else challenge.page(game)

        if repost or not await self._edit(game, await _drawn(lay_out, False), via):
            game = await self._post(game, await _drawn(lay_out, True))
        game = await self._sweep(await self._ping(game))
        if row.status == Status.OVER and not row.wrapped_up:
            await self._announce(game, ratings)
            game = await self._note(game, wrapped_up=True)
        return game

    def _buried(self, game: Game) -> bool:
        row = game.row
        if self.chatter.get(row.channel_id) is None:
            # Chat wasn't counted before a restart, so any at all may have buried the table.
            last = getattr(self._client.get_channel(row.channel_id), "last_message_id", None)
            chat = (last or 0) > max(row.message_id or 0, row.ping_id or 0)
            self.chatter[row.channel_id] = BURIED_UNDER * chat
        return (self.chatter.get(row.channel_id) or 0) >= BURIED_UNDER

    def channel(self, game: Game, channel_id: int | None = None) -> discord.PartialMessageable:
        row = game.row
        return self._client.get_partial_messageable(
            channel_id or row.channel_id, guild_id=row.guild_id
        )

    async def _note(self, game: Game, **values: Any) -> Game:
        await self._club.store.games.note_display(game.row.id, **values)
        return Game(replace(game.row, **values), game.history)

    async def _edit(self, game: Game, page: Page, via: discord.Interaction | None) -> bool:
        """Edit the table in place. False if it must be posted anew."""
        message_id = game.row.message_id
        if message_id is None:
            return False
        try:
            async with asyncio.timeout(_EDIT_PATIENCE):
                if via and via.message and via.message.id == message_id:
                    # An interaction's edits don't count against the global rate limit.
                    with suppress(discord.HTTPException):
                        await via.edit_original_response(view=page.view(), attachments=page.files())
                        return True
                message = self.channel(game).get_partial_message(message_id)
                await message.edit(view=page.view(), attachments=page.files())
        except (TimeoutError, discord.RateLimited):
            return False
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, _OLD_MESSAGE, _ARCHIVED):
                raise
            return False
        return True

    async def _post(self, game: Game, page: Page) -> Game:
        """Post the table at the bottom of the channel, leaving the old one as litter."""
        if game.row.message_id is not None:
            # Noted first: after a crash the same nonce is sent, and Discord returns that message.
            game = await self._note(
                await self._sweep(game), message_id=None, litter_id=game.row.message_id
            )
        row = game.row
        # Only a first message pings: the invited player, or both to bring them into a new thread.
        pinged = [] if row.litter_id or not row.open else list(row.players)
        if not (game.live and row.parent_id):
            pinged = [user for user in pinged if user != row.players[row.challenger]]
        view = page.view()
        message = await self.channel(game).send(
            view=view,
            files=page.files(),
            nonce=_nonce(game, "table", row.litter_id),
            allowed_mentions=_only(pinged),
        )
        game = await self._note(game, message_id=message.id)
        self.chatter[row.channel_id] = 0
        sent = (item.to_component_dict() for item in view.children)
        if _gist(part.to_dict() for part in message.components) != _gist(sent):
            await message.edit(view=page.view(), attachments=page.files())
        return game

    async def _sweep(self, game: Game) -> Game:
        if game.row.litter_id is None:
            return game
        await self.delete(game, game.row.litter_id)
        return await self._note(game, litter_id=None)

    async def delete(self, game: Game, message_id: int) -> None:
        try:
            await self.channel(game).get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, _ARCHIVED):
                raise

    async def _ping(self, game: Game) -> Game:
        """Keep one ping standing while one is wanted. An edit would notify nobody."""
        row = game.row
        if row.notice == row.pinged:
            return game
        ping_id = None
        if row.ping_id is not None:
            await self.delete(game, row.ping_id)
        if notice := game.notice:
            message = await self.channel(game).send(
                pings.text(game, notice[0]),
                nonce=_nonce(game, "ping", row.notice),
                allowed_mentions=_only([row.players[seat] for seat in notice[1]]),
                suppress_embeds=True,
            )
            ping_id = message.id
        return await self._note(game, ping_id=ping_id, pinged=row.notice)

    async def _open_thread(self, game: Game, via: discord.Interaction | None) -> Game:
        """Turn the game's message into the start of a thread, which then shares its id."""
        if not await self._edit(game, challenge.thread_starter(game), via):
            game = await self._sweep(await self._post(game, challenge.thread_starter(game)))
        row = game.row
        assert row.message_id is not None
        try:
            await self._client.http.start_thread_with_message(
                row.channel_id,
                row.message_id,
                name=f"Patchwork game {row.id}",
                auto_archive_duration=_A_WEEK,
            )
        except discord.HTTPException as error:
            if isinstance(error, discord.Forbidden):
                log.warning("game %d: may not make a thread, so it stays in the channel", row.id)
                await self.delete(game, row.message_id)
                return await self._club.lobby.relocate(row.id, row.channel_id, None)
            if error.code != _THREAD_EXISTS:
                raise
        return await self._club.lobby.relocate(row.id, row.message_id, row.channel_id)

    async def _announce(self, game: Game, ratings: final.RatingChanges) -> None:
        row = game.row
        if row.results_channel in (None, row.channel_id) or row.winner is None:
            return
        page = await _drawn(final.announcement, game, ratings)
        try:
            await self.channel(game, row.results_channel).send(
                view=page.view(), files=page.files(), nonce=_nonce(game, "result", None)
            )
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("game %d: can't post to the results channel: %s", row.id, error.text)


async def _drawn(lay_out: Callable[..., Page], *arguments: object) -> Page:
    return await asyncio.get_running_loop().run_in_executor(_EASELS, lay_out, *arguments)


def _only(users: list[int]) -> discord.AllowedMentions:
    people: list[discord.abc.Snowflake] = [discord.Object(user) for user in users if user > 0]
    return discord.AllowedMentions(everyone=False, roles=False, users=people or False)


def _nonce(game: Game, kind: str, key: object) -> str:
    text = f"{game.row.id} {game.row.created_at} {game.row.channel_id} {kind} {key}"
    return hashlib.sha256(text.encode()).hexdigest()[:25]


def _gist(components: Any) -> list[object]:
    """The words and control ids of a message, to tell an earlier post from the one just sent."""
    gist: list[object] = []
    for part in components:
        gist += [part.get("content"), part.get("custom_id"), *_gist(part.get("components", ()))]
    return gist
