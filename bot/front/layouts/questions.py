"""What a table says besides the moves: a request and its fate, and a player who is late."""

from bot.front import controls
from bot.front.components import GOOD, GRAVE, Item, button
from bot.model.game import Game
from bot.model.turn import RemarkKind, Request, RequestKind
from bot.words import names
from locales import N_, tr, trc, trn

_REMARKS = {
    RemarkKind.UNDONE: N_("↩️ {asker} took back a move."),
    RemarkKind.UNDO_REFUSED: N_("{other} refused the takeback, but may still allow it."),
    RemarkKind.ABORT_REFUSED: N_("{other} wants to play on, but may still allow the abort."),
    RemarkKind.UNDO_LAPSED: N_("{other} played on instead of allowing the takeback."),
    RemarkKind.ABORT_LAPSED: N_("{other} played on instead of allowing the abort."),
    RemarkKind.MORE_TIME: N_("⏳ {asker} gave more time."),
}


def undone_from(game: Game) -> int | None:
    """The index of the first move that Allow would take back."""
    request = game.turn.request or game.turn.refused
    if request is None or request.kind is not RequestKind.UNDO:
        return None
    return game.history.last_decision(request.seat)


def lines(game: Game) -> list[str]:
    found = []
    if about := game.turn.request or game.turn.remark:
        asker, other = names.player(game, about.seat), names.player(game, 1 - about.seat)
        if isinstance(about, Request):
            found.append(_question(game, asker, other))
        else:
            found.append(tr(_REMARKS[about.kind], asker=asker, other=other))
    if game.late:
        waiting = names.player(game, 1 - game.position.mover)
        found.append(tr("⌛ A move can still be made, until {who} claims the win.", who=waiting))
    return found


def _question(game: Game, asker: str, other: str) -> str:
    if (first := undone_from(game)) is None:
        return tr(
            "❓ {asker} asks to abort the game, unrated. {other} decides.", asker=asker, other=other
        )
    return trn(
        "❓ {asker} asks to take back the {count} move marked ↩️. {other} decides.",
        "❓ {asker} asks to take back the {count} moves marked ↩️. {other} decides.",
        len(game.history.effects) - first,
        asker=asker,
        other=other,
    )


def answers(game: Game) -> list[Item]:
    buttons, turn = [], game.turn
    if request := turn.request or turn.refused:
        answer = controls.AnswerUndo if request.kind is RequestKind.UNDO else controls.AnswerAbort
        buttons.append(button(trc("control", "Allow"), answer(game.id, turn.step, True), GOOD))
        if turn.request:
            buttons.append(
                button(trc("control", "Refuse"), answer(game.id, turn.step, False), GRAVE)
            )
    if game.late:
        buttons += [
            button(
                trc("control", "Claim win"), controls.AnswerLate(game.id, turn.step, True), GRAVE
            ),
            button(
                trc("control", "Give more time"),
                controls.AnswerLate(game.id, turn.step, False),
                GOOD,
            ),
        ]
    return buttons
