"""Running tournaments: beginning their games at Discord's pace, and keeping their posts.

Each look at one works out from the database what is owed, and does a little of it. So a crash
at any moment loses nothing, and a version or a nonce keeps anything from being done twice.
"""

import asyncio
import logging
import math
from dataclasses import dataclass, replace
from typing import Protocol

from cachetools import LRUCache

from bot.db.errors import Unavailable
from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.match import Match
from bot.features.tournaments.rules.notices import Board, Notice
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.rounds import Rounds
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.pace import HOUR, MINUTE
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime
from bot.game.runtime.platform import Undelivered
from bot.game.words.refusals import Refusal

log = logging.getLogger(__name__)

# A channel takes five messages in five seconds, and each thread hangs from one.
THREADS_AT_ONCE = 4
THREADS_EVERY = 5.0
# Discord is reported to let a server start about 50 threads in five minutes. A season has days, so
# it leaves half of those to the server's other games.
SEASON_THREADS_EVERY = 12.0
_THREADS_IN_A_HURRY = 24
# Discord limits the edits of a message that is over an hour old, and doesn't say how far.
BOARD_EVERY = 2.0
OLD_BOARD_EVERY = 30.0
_RETRY = 10.0
_RETRY_ERROR = MINUTE
_RETRY_REFUSED = 10 * MINUTE
_SOON = 0.5
_A_TICK = 10
_LOOK_AGAIN = 5.0  # seconds after which one that a crash has cut short is taken up again


@dataclass
class _NotBefore:
    """One tournament's pace. It is only in memory: after a restart, anything may be tried."""

    threads: float = 0
    board: float = 0
    notices: float = 0
    crown: float = 0


class TournamentPosting(Protocol):
    """Those that post raise `Undelivered`. Repeated within minutes, each makes one message."""

    async def show_board(self, tournament: Tournament) -> Board:
        """Returns the board as it then stands, which is still behind if its message was lost."""

    async def listings_changed(self, server: int) -> None:
        """Whatever changes a board can change the list of that server's sign-ups."""

    async def announce(self, tournament: Tournament, notice: Notice) -> int | None:
        """Returns the id of its message. One that has a message already is edited."""

    async def hand_on_role(
        self, tournament: Tournament, last: int | None, champion: int | None
    ) -> None:
        """Raises `Undelivered`, as refused if the organiser could no longer do this by hand."""

    async def has_left(self, server: int, user: int) -> bool:
        """False unless it is known."""

    def threads_wait_until(self, server: int) -> float | None:
        """The date before which Discord lets the bot start no thread there, if it has named one."""

    def has_lost_channel(self, tournament: Tournament) -> bool:
        """False unless it is known."""


class TournamentChores:
    def __init__(self, runtime: Runtime, posting: TournamentPosting) -> None:
        self._posting = posting
        self._tournaments = runtime.services.of(Tournaments)
        self._queries = self._tournaments.queries
        self._rounds = runtime.services.of(Rounds)
        self._now = runtime.services.now
        self._platform = runtime.platform
        self._delivery = runtime.delivery
        self._tasks = runtime.tasks
        self._timer = runtime.timer
        self._busy: set[int] = set()
        self._paces: LRUCache[int, _NotBefore] = LRUCache(2000)

    async def serve_due(self, shards: Shards) -> None:
        most = min(_A_TICK, self._platform.room())
        now = self._now()
        for tournament_id in await self._queries.take_due(shards, now, now + _LOOK_AGAIN, most):
            self.wake(tournament_id)

    def wake(self, tournament_id: int) -> None:
        """Look at one now. If that is under way, it will notice the change when it ends."""
        if tournament_id not in self._busy and not self._tasks.closing:
            self._busy.add(tournament_id)
            self._tasks.spawn(f"tournament {tournament_id}", self._serve(tournament_id))

    async def _serve(self, tournament_id: int) -> None:
        pace = self._paces.setdefault(tournament_id, _NotBefore())
        try:
            await self._do_what_is_owed(tournament_id, pace)
            tournament = await self._tournaments.change(tournament_id)
            until = max(self._now() + _SOON, _next_work(tournament, pace))
            await self._tournaments.put_off(tournament, until)
        except (Unavailable, Refusal):
            raise
        except Exception:
            log.exception("tournament %d: failed, and is put off for ten minutes", tournament_id)
            tournament = await self._tournaments.load(tournament_id)
            await self._tournaments.put_off(tournament, self._now() + _RETRY_REFUSED)
        finally:
            self._busy.discard(tournament_id)
            self._timer.ring_within(_SOON)

    async def _do_what_is_owed(self, tournament_id: int, pace: _NotBefore) -> None:
        tournament = await self._tournaments.load(tournament_id)
        if self._posting.has_lost_channel(tournament):
            await self._rounds.channel_gone(tournament_id)
        tournament = await self._tournaments.change(tournament_id)
        # First, so that nobody has two of its games at once.
        for match in progress.overtaken(tournament):
            await self._rounds.end_overtaken(tournament, match)
            await self._tournaments.change(tournament_id)  # its lead so far can decide the champion
        for leg in progress.overdue(tournament, self._now())[: max(1, self._platform.room())]:
            await self._rounds.settle(leg)
        await self._begin_games(tournament, pace)
        try:
            await self._post(await self._tournaments.load(tournament_id), pace)
        except Exception:
            log.exception("tournament %d: a post failed, and its games go on", tournament_id)

    async def _post(self, tournament: Tournament, pace: _NotBefore) -> None:
        """Each is put off beforehand, so that one that raises holds up no other."""
        if tournament.board.behind and pace.board <= self._now():
            pace.board = self._now() + _RETRY_ERROR
            await self._show_board(tournament, pace)
            await self._posting.listings_changed(tournament.server)
        if tournament.notices and pace.notices <= self._now():
            pace.notices = self._now() + _RETRY_ERROR
            await self._announce(tournament, pace)
        if tournament.crown_owed and pace.crown <= self._now():
            pace.crown = self._now() + _RETRY_ERROR
            await self._crown(tournament, pace)

    async def _begin_games(self, tournament: Tournament, pace: _NotBefore) -> None:
        """A game is made only when its table can go up, since its clock runs from then."""
        due = progress.unstarted(tournament)
        now = self._now()
        chosen = [match for match in due if not _needs_thread(match)][: self._platform.room()]
        fresh = [match for match in due if _needs_thread(match)]
        until = self._posting.threads_wait_until(tournament.server)
        if fresh and until is not None and until > pace.threads:
            pace.threads = until
            await self._rounds.redraw_board(tournament.id)
        if fresh and pace.threads <= now:
            is_large = tournament.ends_at and len(tournament.matches) > _THREADS_IN_A_HURRY
            fresh = fresh[: min(1 if is_large else THREADS_AT_ONCE, self._platform.room())]
            gap = SEASON_THREADS_EVERY if is_large else THREADS_EVERY / THREADS_AT_ONCE
            pace.threads = now + gap * len(fresh)
            chosen += fresh
        for match in chosen:
            await self._begin(tournament, match)

    async def _begin(self, tournament: Tournament, match: Match) -> None:
        users = tournament.users_of(match)
        if not match.legs:
            asking = (self._posting.has_left(tournament.server, user) for user in users)
            for user, left in zip(users, await asyncio.gather(*asking), strict=True):
                if left:
                    await self._rounds.left_server(tournament.id, user)
        if change := await self._rounds.begin(tournament.id, match.number):
            self._delivery.send(change)

    async def _show_board(self, tournament: Tournament, pace: _NotBefore) -> None:
        try:
            board = await self._posting.show_board(tournament)
        except Undelivered as failure:
            log.warning("tournament %d: its board is behind: %s", tournament.id, failure)
            if not (failure.refused and tournament.ended_at):
                pace.board = self._now() + (_RETRY_REFUSED if failure.refused else _RETRY)
                return
            board = replace(tournament.board, shown=tournament.board.news)
        is_old = self._now() - tournament.created_at > HOUR - MINUTE
        pace.board = self._now() + (OLD_BOARD_EVERY if is_old and not board.behind else BOARD_EVERY)
        await self._rounds.board_shown(tournament.id, board)

    async def _announce(self, tournament: Tournament, pace: _NotBefore) -> None:
        notice = tournament.notices[0]
        message_id = None
        try:
            message_id = await self._posting.announce(tournament, notice)
        except Undelivered as failure:
            log.warning(
                "tournament %d: a notice (%s) failed: %s", tournament.id, notice.kind, failure
            )
            if not failure.refused:
                pace.notices = self._now() + _RETRY
                return
        await self._rounds.announced(tournament, notice, message_id)
        pace.notices = 0

    async def _crown(self, tournament: Tournament, pace: _NotBefore) -> None:
        """A correction to an old tournament takes the role from no later champion."""
        last = await self._rounds.crown(tournament)
        champion = tournament.user(tournament.champion)
        try:
            if last is None or last.since <= (tournament.ended_at or 0):
                await self._posting.hand_on_role(tournament, last.user if last else None, champion)
                await self._rounds.set_crown(tournament, champion)
        except Undelivered as failure:
            log.warning("tournament %d: its role was not handed on: %s", tournament.id, failure)
            pace.crown = self._now() + _RETRY
            if failure.refused:
                await self._rounds.crowned(tournament, refused=True)
        else:
            await self._rounds.crowned(tournament, refused=False)
            pace.crown = 0


def _needs_thread(match: Match) -> bool:
    return not (match.legs and match.legs[0].thread)


def _next_work(tournament: Tournament, pace: _NotBefore) -> float:
    times = [progress.deadline(tournament)]
    times += [pace.threads if _needs_thread(m) else 0 for m in progress.unstarted(tournament)]
    times += [0 for _ in progress.overtaken(tournament)]
    times.append(pace.board if tournament.board.behind else math.inf)
    times.append(pace.notices if tournament.notices else math.inf)
    return min(*times, pace.crown if tournament.crown_owed else math.inf)
