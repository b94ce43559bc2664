"""A tournament as Discord has it: its board, its notices and its champion's role."""

from dataclasses import replace

import discord

from bot.front import champion_roles
from bot.front.api import Api, Code, Json, RequestFailed
from bot.front.clutter import Clutter
from bot.front.display_names import DisplayNames
from bot.front.drawing import VIEWS
from bot.front.layouts import event_board, event_notices
from bot.front.layouts.event_pictures import View
from bot.front.page import Body, Page, gist
from bot.front.threads import Threads
from bot.front.voices import Voices
from bot.model.pace import HOUR
from bot.model.posts import new_nonce
from bot.model.refusals import Refusal
from bot.model.tournaments.notices import Board, Notice, NoticeKind
from bot.model.tournaments.tournament import Tournament
from bot.runtime.platform import Undelivered
from bot.services import Services
from locales import speaking

_NAMES_WITHIN = 2.0


class TournamentDesk:
    """A `runtime.platform.TournamentDesk`."""

    def __init__(
        self,
        client: discord.Client,
        api: Api,
        display_names: DisplayNames,
        clutter: Clutter,
        voices: Voices,
        threads: Threads,
        services: Services,
    ) -> None:
        self._client = client
        self._api = api
        self._display_names = display_names
        self._clutter = clutter
        self._voices = voices
        self._threads = threads
        self._services = services

    async def view(self, event: Tournament, round_: int = 0, page: int = 0) -> View:
        """One page of a tournament that has begun, with the names that its picture needs."""
        view = await VIEWS.draw(lambda: View.of(event, round_, page))
        names = await self._display_names.spellings(event.server, view.people, _NAMES_WITHIN)
        return replace(view, spellings=names)

    async def _board_page(self, event: Tournament) -> Page:
        if not event.round:
            return event_board.sign_up(event)
        view = await self.view(event)
        until = self.threads_wait_until(event.server)
        return await VIEWS.draw(lambda: event_board.board(view, until))

    async def show_board(self, event: Tournament) -> Board:
        board = event.board
        with speaking(await self._voices.of_server(event.server)):
            page = await self._board_page(event)
        body = await self._display_names.fill(page.body(), event.server)
        try:
            if board.message_id is None:
                sent = await self._send(event, body, "board", board.serial)
                board = replace(board, message_id=int(sent["id"]))
                # After a crash, this is the message of an earlier attempt.
                if gist(sent) != gist(body.fields):
                    return board
            else:
                await self._api.edit(event.channel, board.message_id, body)
        except RequestFailed as failure:
            if failure.code != Code.UNKNOWN_MESSAGE:
                raise
            if event.ended_at and self._services.now() - event.ended_at > HOUR:
                return replace(board, shown=board.news)  # a moderator has cleared it away
            return replace(board, message_id=None, serial=board.serial + 1)
        return replace(board, shown=board.news)

    async def announce(self, event: Tournament, notice: Notice) -> int | None:
        if notice.kind is NoticeKind.REMOVED and (user := event.user(notice.subject)):
            voice = await self._voices.of_person(user)
        else:
            voice = await self._voices.of_server(event.server)
        with speaking(voice):
            body = await self._notice(event, notice)
        if notice.message_id is None:
            return int((await self._send(event, body, notice.number))["id"]) if body else None
        if body is None:
            await self._api.delete(event.channel, notice.message_id)
        else:
            await self._api.edit(event.channel, notice.message_id, body)
        return None

    async def _notice(self, event: Tournament, notice: Notice) -> Body | None:
        if event_notices.has_picture(event, notice):
            view = await self.view(event)
            game = await self._services.fixtures.champions_game(event)
            body: Body | None = await VIEWS.draw(lambda: event_notices.champion(view, notice, game))
        else:
            body = event_notices.text(event, notice)
        return await self._display_names.fill(body, event.server) if body else None

    async def _send(self, event: Tournament, body: Body, *which: object) -> Json:
        nonce = new_nonce("event", event.id, event.created_at, *which)
        sent = await self._api.send(event.channel, body.once(nonce))
        self._clutter.heard_chat(event.channel)
        return sent

    async def hand_on_role(self, event: Tournament, last: int | None, champion: int | None) -> None:
        guild, role, organiser = self._guild(event), event.plan.role or 0, event.plan.organiser
        if guild is None or organiser is None:
            gone = organiser is None or self._client.is_ready()
            raise Undelivered("the server or the organiser is out of reach", refused=gone)
        member = await self._api.member(event.server, organiser)
        try:
            champion_roles.check(guild, role, organiser, map(int, member["roles"]))
        except Refusal as refusal:
            raise Undelivered(refusal.why.name, refused=True) from None
        if last not in (None, champion):
            await self._api.set_role(event.server, last or 0, role, held=False)
        if champion is not None:
            await self._api.set_role(event.server, champion, role, held=True)

    async def has_left(self, server: int, user: int) -> bool:
        return await self._api.has_left(server, user)

    def threads_wait_until(self, server: int) -> float | None:
        return self._threads.wait_until(server)

    def has_lost_channel(self, event: Tournament) -> bool:
        guild = self._guild(event)
        return guild is not None and guild.get_channel(event.channel) is None

    def _guild(self, event: Tournament) -> discord.Guild | None:
        guild = self._client.get_guild(event.server)
        return guild if guild and not guild.unavailable else None
