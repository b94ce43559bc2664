"""A tournament as Discord has it: its board, its notices and its champion's role."""

from dataclasses import replace

import discord

from bot.features.tournaments.feature import roles
from bot.features.tournaments.pages import board as board_pages
from bot.features.tournaments.pages import notices
from bot.features.tournaments.pages.pictures import View
from bot.features.tournaments.rules.notices import Board, Notice, NoticeKind
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.rounds import Rounds
from bot.front.app import App
from bot.front.pages.drawing import VIEWS
from bot.front.pages.page import Body, Page, gist
from bot.front.transport.failures import Code, Json, RequestFailed
from bot.game.model.pace import HOUR
from bot.game.model.posts import new_nonce
from bot.game.runtime.platform import Undelivered
from bot.game.words.refusals import Refusal
from locales import speaking

_NAMES_WITHIN = 2.0


class TournamentMessages:
    """A `chores.TournamentPosting`."""

    def __init__(self, app: App) -> None:
        self._app = app

    async def view(self, tournament: Tournament, round_: int = 0, page: int = 0) -> View:
        """One page of a tournament that has begun, with the names that its picture needs."""
        view = await VIEWS.draw(lambda: View.of(tournament, round_, page))
        people = view.people
        names = await self._app.display_names.spellings(tournament.server, people, _NAMES_WITHIN)
        return replace(view, spellings=names)

    async def _board_page(self, tournament: Tournament) -> Page:
        if not tournament.round:
            return board_pages.sign_up(tournament)
        view = await self.view(tournament)
        until = self.threads_wait_until(tournament.server)
        return await VIEWS.draw(lambda: board_pages.board(view, until))

    async def show_board(self, tournament: Tournament) -> Board:
        board = tournament.board
        with speaking(await self._app.languages.of_server(tournament.server)):
            page = await self._board_page(tournament)
        body = await self._app.display_names.fill(page.body(), tournament.server)
        try:
            if board.message_id is None:
                sent = await self._send(tournament, body, "board", board.serial)
                board = replace(board, message_id=int(sent["id"]))
                # After a crash, this is the message of an earlier attempt.
                if gist(sent) != gist(body.fields):
                    return board
            else:
                await self._app.api.edit(tournament.channel, board.message_id, body)
        except RequestFailed as failure:
            if failure.code != Code.UNKNOWN_MESSAGE:
                raise
            if tournament.ended_at and self._app.services.now() - tournament.ended_at > HOUR:
                return replace(board, shown=board.news)  # a moderator has cleared it away
            return replace(board, message_id=None, serial=board.serial + 1)
        return replace(board, shown=board.news)

    async def listings_changed(self, server: int) -> None:
        await self._app.listings_changed(server)

    async def announce(self, tournament: Tournament, notice: Notice) -> int | None:
        if notice.kind is NoticeKind.REMOVED and (user := tournament.user(notice.subject)):
            voice = await self._app.languages.of_person(user)
        else:
            voice = await self._app.languages.of_server(tournament.server)
        with speaking(voice):
            body = await self._notice(tournament, notice)
        if notice.message_id is None:
            return int((await self._send(tournament, body, notice.number))["id"]) if body else None
        if body is None:
            await self._app.api.delete(tournament.channel, notice.message_id)
        else:
            await self._app.api.edit(tournament.channel, notice.message_id, body)
        return None

    async def _notice(self, tournament: Tournament, notice: Notice) -> Body | None:
        if notices.has_picture(tournament, notice):
            view = await self.view(tournament)
            game = await self._app.services.of(Rounds).champions_game(tournament)
            body: Body | None = await VIEWS.draw(lambda: notices.champion(view, notice, game))
        else:
            body = notices.text(tournament, notice)
        return await self._app.display_names.fill(body, tournament.server) if body else None

    async def _send(self, tournament: Tournament, body: Body, *which: object) -> Json:
        nonce = new_nonce("event", tournament.id, tournament.created_at, *which)
        sent = await self._app.api.send(tournament.channel, body.once(nonce))
        self._app.platform.scroll_positions.heard_chat(tournament.channel)
        return sent

    async def hand_on_role(
        self, tournament: Tournament, last: int | None, champion: int | None
    ) -> None:
        guild = self._guild(tournament)
        role = tournament.plan.role or 0
        organiser = tournament.plan.organiser
        if guild is None or organiser is None:
            gone = organiser is None or self._app.client.is_ready()
            raise Undelivered("the server or the organiser is out of reach", refused=gone)
        member = await self._app.api.member(tournament.server, organiser)
        try:
            roles.check(guild, role, organiser, map(int, member["roles"]))
        except Refusal as refusal:
            raise Undelivered(repr(refusal), refused=True) from None
        if last is not None and last != champion:
            await self._app.api.set_role(tournament.server, last, role, held=False)
        if champion is not None:
            await self._app.api.set_role(tournament.server, champion, role, held=True)

    async def has_left(self, server: int, user: int) -> bool:
        return await self._app.api.has_left(server, user)

    def threads_wait_until(self, server: int) -> float | None:
        return self._app.platform.tables.threads.wait_until(server)

    def has_lost_channel(self, tournament: Tournament) -> bool:
        guild = self._guild(tournament)
        return guild is not None and guild.get_channel(tournament.channel) is None

    def _guild(self, tournament: Tournament) -> discord.Guild | None:
        guild = self._app.client.get_guild(tournament.server)
        return guild if guild and not guild.unavailable else None
