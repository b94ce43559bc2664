"""What happens between the players outside a move: takebacks, pauses, aborts, resigning, time."""

import math
from collections.abc import Callable

from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.playable_time import Now
from bot.game.model.turn import Request, RequestKind
from bot.game.services import refusals
from bot.game.services.games import aided, negotiable, readable, running, seat_at_table
from bot.game.services.shown_steps import ShownSteps
from bot.game.services.writer import Writer

_ASK_AGAIN_AFTER = 60  # seconds, since each request may ping


class Requests:
    def __init__(self, writer: Writer, shown_steps: ShownSteps) -> None:
        self._writer = writer
        self._shown_steps = shown_steps

    async def _as_player(self, intent: Intent, edit: Callable[[Game, int, Now], Game]) -> Change:
        def checked(game: Game, now: Now) -> Game:
            seat = seat_at_table(game, intent.user)
            return edit(game.active(seat, now), seat, now)

        return await self._writer.change(intent, checked)

    async def show_up(self, intent: Intent) -> Change:
        return await self._as_player(intent, lambda game, _seat, _now: game)

    async def undo(self, intent: Intent) -> Change:
        """Ask to take back one's last move and all that followed. The computer always agrees."""

        def edit(game: Game, seat: int, now: Now) -> Game:
            running(readable(negotiable(aided(game))))
            # A person is shown what they are asked, so an old control can do no harm there.
            if game.level:
                self._shown_steps.check(intent, game)
            if not game.terms.takebacks:
                raise refusals.TakebacksOff
            if game.history.last_decision(seat) is None:
                raise refusals.NothingToUndo
            return (
                game.taken_back(seat, now)
                if game.level
                else _ask(game, RequestKind.UNDO, seat, now)
            )

        return await self._as_player(intent, edit)

    async def abort(self, intent: Intent, *, opponent_left: bool = False) -> Change:
        def edit(game: Game, seat: int, now: Now) -> Game:
            if not game.history.damaged:
                negotiable(game)
                aided(game)  # one slip of a finger would use up the day's attempt
            if opponent_left or not abort_needs_consent(game, seat, now):
                return game.ended(Ending.ABORTED, now)
            return _ask(game, RequestKind.ABORT, seat, now)

        return await self._as_player(intent, edit)

    async def pause(self, intent: Intent, kind: RequestKind) -> Change:
        """Ask to pause, or to resume."""

        def edit(game: Game, seat: int, now: Now) -> Game:
            paused = readable(negotiable(aided(game))).clock.paused
            if kind is not (RequestKind.RESUME if paused else RequestKind.PAUSE):
                raise refusals.GamePaused if paused else refusals.NotPaused
            theirs = Request(kind, 1 - seat)
            if game.level or theirs in (game.turn.request, game.turn.refused):
                return _allowed(game, theirs, now)
            return _ask(game, kind, seat, now)

        return await self._as_player(intent, edit)

    async def answer(self, intent: Intent, kind: RequestKind, *, allow: bool) -> Change:
        def edit(game: Game, seat: int, now: Now) -> Game:
            request = game.turn.request or game.turn.refused
            if request is None or request.kind is not kind:
                raise refusals.NoRequest
            if intent.step != game.turn.step:
                raise refusals.AlreadyPlayed(game=game.id)
            if seat == request.seat:
                raise refusals.NotYoursToAnswer(decider=game.seats[1 - seat])
            return _allowed(game, request, now) if allow else game.refused(request)

        return await self._as_player(intent, edit)

    async def resign(self, intent: Intent) -> Change:
        return await self._as_player(
            intent, lambda game, seat, now: readable(game).ended(Ending.RESIGNED, now, 1 - seat)
        )

    async def answer_lateness(self, intent: Intent, *, claim: bool) -> Change:
        """Claim the win from a late opponent, or give them more time."""

        def edit(game: Game, seat: int, now: Now) -> Game:
            if not readable(game).late or intent.step != game.turn.step:
                raise refusals.NotLate
            if seat == game.position.mover:
                raise refusals.NotYoursToAnswer(decider=game.seats[1 - seat])
            negotiable(game)
            return game.lost_on_time(now) if claim else game.given_more_time(now)

        return await self._as_player(intent, edit)


def _allowed(game: Game, request: Request, now: Now) -> Game:
    match request.kind:
        case RequestKind.UNDO:
            return readable(game).taken_back(request.seat, now)
        case RequestKind.PAUSE:
            return game.paused(now)
        case RequestKind.RESUME:
            pace = game.terms.pace
            waited = now.wall - game.turn.active_at[request.seat]
            # Whoever asked may have left since, and would come back to a lost game.
            if pace.quick and waited > pace.patience:
                return game.asked(RequestKind.RESUME, 1 - request.seat, now)
            return game.resumed(now)
    return game.ended(Ending.ABORTED, now)


def abort_needs_consent(game: Game, seat: int, now: Now) -> bool:
    agreed = game.turn.request == Request(RequestKind.ABORT, 1 - seat)
    patience = game.terms.pace.patience
    waited = now.played - game.clock.held_since
    stranded = game.clock.stalled and seat != game.position.mover and waited >= patience
    return game.history.both_moved and not (
        agreed or stranded or game.level or game.history.damaged
    )


def _ask(game: Game, kind: RequestKind, seat: int, now: Now) -> Game:
    """A new request replaces the player's own. In a pause, no move will end a refusal."""
    turn = game.turn
    request = Request(kind, seat)
    if turn.request == request:
        raise refusals.AlreadyAsked
    if turn.request and turn.request.seat != seat:
        raise refusals.AnswerFirst
    if turn.refused == request and not game.clock.paused:
        raise refusals.JustRefused
    again_at = turn.asked_at + _ASK_AGAIN_AFTER
    if (turn.request or turn.refused == request) and now.wall < again_at:
        raise refusals.AskLater(at=math.ceil(again_at))
    return game.asked(kind, seat, now)
