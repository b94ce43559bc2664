"""Running tournaments: beginning their games at Discord's pace, and keeping their posts.

Each look at one works out from the database what is owed, and does a little of it. So a crash
at any moment loses nothing, and a version or a nonce keeps anything from being done twice.
"""

import asyncio
import logging
import math
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.model.pace import HOUR, MINUTE
from bot.model.refusals import Refusal, Unavailable
from bot.model.shards import Shards
from bot.model.tournaments import progress
from bot.model.tournaments.match import Match
from bot.model.tournaments.tournament import Tournament
from bot.runtime.delivery import Delivery
from bot.runtime.platform import Platform, Undelivered
from bot.runtime.tasks import Tasks
from bot.runtime.timer import Timer
from bot.services import Services

log = logging.getLogger(__name__)

# A channel takes five messages in five seconds, and each thread hangs from one.
THREADS_AT_ONCE, THREADS_EVERY = 4, 5.0
# Discord limits the edits of a message that is over an hour old, and doesn't say how far.
BOARD_EVERY, OLD_BOARD_EVERY = 2.0, 30.0
_RETRY, _RETRY_ERROR, _RETRY_REFUSED = 10.0, MINUTE, 10 * MINUTE
_SOON = 0.5
_A_TICK = 10


@dataclass
class _NotBefore:
    """One tournament's pace. It is only in memory: after a restart, anything may be tried."""

    threads: float = 0
    board: float = 0
    notices: float = 0
    crown: float = 0


class Director:
    def __init__(
        self, services: Services, platform: Platform, delivery: Delivery, tasks: Tasks, timer: Timer
    ) -> None:
        self._services = services
        self._platform = platform
        self._delivery = delivery
        self._tasks = tasks
        self._timer = timer
        self._busy: set[int] = set()
        self._paces: LRUCache[int, _NotBefore] = LRUCache(2000)

    async def serve_due(self, shards: Shards) -> None:
        most = min(_A_TICK, self._platform.room())
        for tournament_id in await self._services.fixtures.take_due(shards, most):
            self.wake(tournament_id)

    def wake(self, tournament_id: int) -> None:
        """Look at one now. If that is under way, it will notice the change when it ends."""
        if tournament_id not in self._busy and not self._tasks.closing:
            self._busy.add(tournament_id)
            self._tasks.spawn(f"event {tournament_id}", self._serve(tournament_id))

    async def _serve(self, tournament_id: int) -> None:
        tournaments, now = self._services.tournaments, self._services.now
        pace = self._paces.setdefault(tournament_id, _NotBefore())
        try:
            await self._do_what_is_owed(tournament_id, pace)
            tournament = await tournaments.change(tournament_id)
            until = max(now() + _SOON, _next_work(tournament, pace))
            await tournaments.put_off(tournament, until)
        except (Unavailable, Refusal):
            raise
        except Exception:
            log.exception("event %d: failed, and is put off for ten minutes", tournament_id)
            await tournaments.put_off(await tournaments.load(tournament_id), now() + _RETRY_REFUSED)
        finally:
            self._busy.discard(tournament_id)
            self._timer.ring_within(_SOON)

    async def _do_what_is_owed(self, tournament_id: int, pace: _NotBefore) -> None:
        tournaments, fixtures = self._services.tournaments, self._services.fixtures
        tournament = await tournaments.load(tournament_id)
        if self._platform.tournaments.has_lost_channel(tournament):
            await fixtures.channel_gone(tournament_id)
        tournament = await tournaments.change(tournament_id)
        # First, so that nobody has two of its games at once.
        for match in progress.overtaken(tournament):
            await fixtures.end_overtaken(tournament, match)
            await tournaments.change(tournament_id)  # its lead so far can decide the champion
        await self._begin_games(tournament, pace)
        try:
            await self._post(await tournaments.load(tournament_id), pace)
        except Exception:
            log.exception("event %d: a post failed, and its games go on", tournament_id)

    async def _post(self, tournament: Tournament, pace: _NotBefore) -> None:
        """Each is put off beforehand, so that one that raises holds up no other."""
        now = self._services.now
        if tournament.board.behind and pace.board <= now():
            pace.board = now() + _RETRY_ERROR
            await self._show_board(tournament, pace)
        if tournament.notices and pace.notices <= now():
            pace.notices = now() + _RETRY_ERROR
            await self._announce(tournament, pace)
        if tournament.crown_owed and pace.crown <= now():
            pace.crown = now() + _RETRY_ERROR
            await self._crown(tournament, pace)

    async def _begin_games(self, tournament: Tournament, pace: _NotBefore) -> None:
        """A game is made only when its table can go up, since its clock runs from then."""
        due, now = progress.unstarted(tournament), self._services.now()
        chosen = [match for match in due if not _needs_thread(match)][: self._platform.room()]
        fresh = [match for match in due if _needs_thread(match)]
        until = self._platform.tournaments.threads_wait_until(tournament.server)
        if fresh and until is not None and until > pace.threads:
            pace.threads = until
            await self._services.fixtures.redraw_board(tournament.id)
        if fresh and pace.threads <= now:
            fresh = fresh[: min(THREADS_AT_ONCE, self._platform.room())]
            pace.threads = now + THREADS_EVERY * len(fresh) / THREADS_AT_ONCE
            chosen += fresh
        for match in chosen:
            await self._begin(tournament, match)

    async def _begin(self, tournament: Tournament, match: Match) -> None:
        fixtures, users = self._services.fixtures, [tournament.user(p) or 0 for p in match.players]
        if not match.legs:
            asking = (
                self._platform.tournaments.has_left(tournament.server, user) for user in users
            )
            for user, left in zip(users, await asyncio.gather(*asking), strict=True):
                if left:
                    await fixtures.left_server(tournament.id, user)
        if change := await fixtures.begin(tournament.id, match.number):
            self._delivery.send(change)

    async def _show_board(self, tournament: Tournament, pace: _NotBefore) -> None:
        now = self._services.now
        try:
            board = await self._platform.tournaments.show_board(tournament)
        except Undelivered as failure:
            log.warning("event %d: its board is behind: %s", tournament.id, failure)
            if not (failure.refused and tournament.ended_at):
                pace.board = now() + (_RETRY_REFUSED if failure.refused else _RETRY)
                return
            board = replace(tournament.board, shown=tournament.board.news)
        is_old = now() - tournament.created_at > HOUR - MINUTE
        pace.board = now() + (OLD_BOARD_EVERY if is_old and not board.behind else BOARD_EVERY)
        await self._services.fixtures.board_shown(tournament.id, board)

    async def _announce(self, tournament: Tournament, pace: _NotBefore) -> None:
        notice = tournament.notices[0]
        message_id = None
        try:
            message_id = await self._platform.tournaments.announce(tournament, notice)
        except Undelivered as failure:
            log.warning("event %d: a notice (%s) failed: %s", tournament.id, notice.kind, failure)
            if not failure.refused:
                pace.notices = self._services.now() + _RETRY
                return
        await self._services.fixtures.announced(tournament, notice, message_id)
        pace.notices = 0

    async def _crown(self, tournament: Tournament, pace: _NotBefore) -> None:
        """A correction to an old tournament takes the role from no later champion."""
        fixtures, desk = self._services.fixtures, self._platform.tournaments
        last, champion = (
            await fixtures.crown(tournament.plan.role or 0),
            tournament.user(tournament.champion),
        )
        try:
            if last is None or last.since <= (tournament.ended_at or 0):
                await desk.hand_on_role(tournament, last.user if last else None, champion)
                await fixtures.set_crown(tournament, champion)
        except Undelivered as failure:
            log.warning("event %d: its role was not handed on: %s", tournament.id, failure)
            pace.crown = self._services.now() + _RETRY
            if failure.refused:
                await fixtures.crowned(tournament, refused=True)
        else:
            await fixtures.crowned(tournament, refused=False)
            pace.crown = 0


def _needs_thread(match: Match) -> bool:
    return not (match.legs and match.legs[0].thread)


def _next_work(tournament: Tournament, pace: _NotBefore) -> float:
    times = [progress.deadline(tournament)]
    times += [
        pace.threads if _needs_thread(match) else 0 for match in progress.unstarted(tournament)
    ]
    times += [0 for _ in progress.overtaken(tournament)]
    times.append(pace.board if tournament.board.behind else math.inf)
    times.append(pace.notices if tournament.notices else math.inf)
    return min(*times, pace.crown if tournament.crown_owed else math.inf)
