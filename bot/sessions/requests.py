"""What happens between the players outside a move: takebacks, aborts, resigning, time."""

from bot.sessions.draft import Draft
from bot.sessions.game import Ending, Game, Intent
from bot.sessions.ledger import Ledger
from bot.sessions.refusals import Refusal, Why

UNDO, ABORT = "undo", "abort"


class Requests:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def undo(self, intent: Intent) -> Game:
        """Ask to take back one's last move and all that followed. The computer always agrees."""

        def edit(draft: Draft) -> None:
            seat = draft.seat(intent.user)
            if intent.step is not None and intent.step != draft.row.step:
                raise Refusal(Why.ALREADY_PLAYED)
            if not draft.row.takebacks:
                raise Refusal(Why.TAKEBACKS_OFF)
            if draft.game.history.last_decision(seat) is None:
                raise Refusal(Why.NOTHING_TO_UNDO)
            if draft.row.level:
                _take_back(draft, seat)
            else:
                _ask(draft, UNDO, seat)

        return await self._ledger.change(intent, edit)

    async def abort(self, intent: Intent, *, opponent_left: bool = False) -> Game:
        def edit(draft: Draft) -> None:
            seat = draft.seat(intent.user)
            agreed = draft.row.request == ABORT and draft.row.asker != seat
            if agreed or opponent_left or draft.row.level or not draft.game.history.both_moved:
                draft.end(Ending.ABORTED)
            else:
                _ask(draft, ABORT, seat)

        return await self._ledger.change(intent, edit)

    async def answer(self, intent: Intent, request: str, *, allow: bool) -> Game:
        def edit(draft: Draft) -> None:
            seat = draft.seat(intent.user)
            if draft.row.request != request or intent.step != draft.row.step:
                raise Refusal(Why.NO_REQUEST)
            if seat == draft.row.asker:
                raise Refusal(Why.NOT_YOURS_TO_ANSWER, user=draft.row.players[1 - seat])
            if not allow:
                draft.set(request=None, remark=f"{request}-refused")
            elif request == UNDO:
                _take_back(draft, 1 - seat)
            else:
                draft.end(Ending.ABORTED)

        return await self._ledger.change(intent, edit)

    async def resign(self, intent: Intent) -> Game:
        return await self._ledger.change(
            intent, lambda draft: draft.end(Ending.RESIGNED, 1 - draft.seat(intent.user))
        )

    async def judge_lateness(self, intent: Intent, *, claim: bool) -> Game:
        """Claim the win from a late opponent, or give them a whole new turn's time."""

        def edit(draft: Draft) -> None:
            seat = draft.seat(intent.user)
            if not draft.game.late or intent.step != draft.row.step:
                raise Refusal(Why.NOT_LATE)
            if seat == draft.position.mover:
                raise Refusal(Why.NOT_YOURS_TO_ANSWER, user=draft.row.players[1 - seat])
            if claim:
                # Someone who never sat down could have aborted for free.
                sat_down = draft.game.history.last_decision(1 - seat) is not None
                draft.set(rated=draft.row.rated and sat_down)
                draft.end(Ending.TIME, seat)
                return
            draft.restart_clock()
            if not draft.row.request:
                draft.set(remark="more-time", asker=seat)
            draft.notify("turn", 1 - seat)

        return await self._ledger.change(intent, edit)

    async def close(self, target: Intent | int, ending: Ending) -> Game:
        """End a game or a challenge with no winner."""

        def edit(draft: Draft) -> None:
            if not draft.row.open:
                raise Refusal(Why.OVER)
            draft.end(ending)

        return await self._ledger.change(target, edit)


def _ask(draft: Draft, request: str, seat: int) -> None:
    refused = draft.row.remark == f"{request}-refused" and draft.row.asker == seat
    if draft.row.request or refused:
        raise Refusal(Why.ALREADY_ASKED)
    draft.set(request=request, asker=seat, remark=None)
    if draft.away(1 - seat):
        draft.notify(request, 1 - seat)


def _take_back(draft: Draft, seat: int) -> None:
    kept = draft.game.history.last_decision(seat)
    assert kept is not None
    draft.take_back(kept)
    draft.set(remark="undone", asker=seat)
