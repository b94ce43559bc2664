"""Taking a turn: choosing a patch, moving its ghost, sewing it, passing."""

from collections.abc import Callable, Sequence

from bot.sessions.draft import Draft
from bot.sessions.game import Game, Intent
from bot.sessions.ledger import Edit, Ledger
from bot.sessions.refusals import Refusal, Why
from engine import squares
from engine.fitting import Fitting
from engine.moves import LeatherFirst, Pass


class Turns:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def _as_mover(self, intent: Intent, edit: Edit) -> Game:
        def checked(draft: Draft) -> None:
            stale = intent.step is not None and intent.step != draft.row.step
            if stale and intent.user in draft.row.players:
                raise Refusal(Why.ALREADY_PLAYED)
            if draft.seat(intent.user) != draft.position.mover:
                raise Refusal(Why.NOT_YOUR_TURN, user=draft.game.mover)
            edit(draft)

        return await self._ledger.change(intent, checked)

    async def _with_preview(
        self, intent: Intent, patch: int | None, edit: Callable[[Draft, Fitting], None]
    ) -> Game:
        def checked(draft: Draft) -> None:
            fitting = draft.game.fitting
            if fitting is None:
                raise Refusal(Why.NO_PREVIEW)
            if patch is not None and patch != fitting.patch.id:
                raise Refusal(Why.PREVIEW_CHANGED)
            edit(draft, fitting)

        return await self._as_mover(intent, checked)

    async def choose(self, intent: Intent, slot: int, ghost: int = 0) -> Game:
        """Open a preview of the first, second or third patch on offer. Nothing is paid."""

        def edit(draft: Draft) -> None:
            position = draft.position
            if position.leather_owed:
                raise LeatherFirst
            if not 1 <= slot <= len(position.offer):
                raise Refusal(Why.NO_SUCH_SLOT, number=len(position.offer))
            patch = position.offer[slot - 1]
            if obstacle := position.obstacle(patch):
                raise obstacle
            draft.preview(Fitting(position, position.mover, patch, draft.row.suggestions).at(ghost))

        return await self._as_mover(intent, edit)

    async def adjust(self, intent: Intent, patch: int, how: str, value: int = 0) -> Game:
        return await self._with_preview(
            intent, patch, lambda draft, fitting: draft.preview(fitting.adjusted(how, value))
        )

    async def cancel(self, intent: Intent) -> Game:
        def edit(draft: Draft, _: Fitting) -> None:
            if draft.position.leather_owed:
                raise LeatherFirst
            draft.preview(None)

        return await self._with_preview(intent, None, edit)

    async def place(self, intent: Intent, at: str | None = None) -> Game:
        def edit(draft: Draft, fitting: Fitting) -> None:
            typed = squares.parse(at, fitting.side) if at and at.strip() else None
            draft.play(fitting.move_to(fitting.covering(typed)) if typed else fitting.move)

        return await self._with_preview(intent, None, edit)

    async def confirm(self, intent: Intent, patch: int, ghost: int) -> Game:
        """Sew the patch only where the player saw it."""

        def edit(draft: Draft, fitting: Fitting) -> None:
            if fitting.ghost != ghost:
                raise Refusal(Why.PREVIEW_CHANGED)
            draft.play(fitting.move)

        return await self._with_preview(intent, patch, edit)

    async def advance(self, intent: Intent) -> Game:
        return await self._as_mover(intent, lambda draft: draft.play(Pass()))

    async def tap(self, intent: Intent, taps: Sequence[str]) -> Game:
        """Apply a run of reactions as one change. Those after the preview has closed are void."""

        def edit(draft: Draft, fitting: Fitting) -> None:
            for how in taps:
                if how == "confirm" and not fitting.overlap:
                    draft.play(fitting.move)
                    return
                if how == "cancel" and fitting.patch.id:
                    draft.preview(None)
                    return
                fitting = fitting.adjusted(how)
                draft.preview(fitting)

        return await self._with_preview(intent, None, edit)
