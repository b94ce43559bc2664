"""What a table says besides the moves: a request and its fate, and a player who is late."""

from functools import partial

from bot.front.pages import controls
from bot.front.pages.components import GOOD, GRAVE, Item, button
from bot.game.model.game import Game
from bot.game.model.pace import Alarm
from bot.game.model.turn import RemarkKind, Request, RequestKind
from bot.game.words import names
from locales import N_, tr, trc, trn

_REMARKS = {
    RemarkKind.UNDONE: N_("↩️ {asker} took back everything from move {number} on."),
    RemarkKind.UNDO_DROPPED: N_("{asker} played on, which ends their request for a takeback."),
    RemarkKind.UNDO_REFUSED: N_("{other} refused the takeback, but may still allow it."),
    RemarkKind.ABORT_REFUSED: N_("{other} wants to play on, but may still allow the abort."),
    RemarkKind.UNDO_LAPSED: N_("{other} played on instead of allowing the takeback."),
    RemarkKind.ABORT_LAPSED: N_("{other} played on instead of allowing the abort."),
    RemarkKind.PAUSE_REFUSED: N_("{other} wants to play on, but may still allow the pause."),
    RemarkKind.PAUSE_LAPSED: N_("{other} played on instead of allowing the pause."),
    RemarkKind.RESUME_REFUSED: N_("{other} is not ready to resume yet."),
    RemarkKind.EXTENDED: N_("⏳ An organiser has given more time."),
    RemarkKind.MORE_TIME: N_("⏳ {asker} gave more time."),
}
_QUESTIONS = {
    RequestKind.ABORT: N_("❓ {asker} asks to abort the game, unrated. {other} decides."),
    RequestKind.PAUSE: N_("❓ {asker} asks to pause the game. {other} decides."),
    RequestKind.RESUME: N_("❓ {asker} asks to resume the game. {other} decides."),
}
ANSWERS: dict[RequestKind, type[controls.Answer]] = {
    RequestKind.UNDO: controls.AnswerUndo,
    RequestKind.ABORT: controls.AnswerAbort,
    RequestKind.PAUSE: controls.AnswerPause,
    RequestKind.RESUME: controls.AnswerResume,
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
        asker = names.player(game, about.seat)
        other = names.player(game, 1 - about.seat)
        if isinstance(about, Request):
            found.append(_question(game, about.kind, asker, other))
        else:
            number = len(game.history.effects) + 1
            found.append(tr(_REMARKS[about.kind], asker=asker, other=other, number=number))
    request = game.turn.request or game.turn.refused
    if request and request.kind is RequestKind.PAUSE and game.clock.timed:
        least = names.time_left(game.clock.least_after_pause, game.terms.pace)
        who = names.player(game, game.position.mover)
        found.append("-# " + tr("After a pause, {who} has at least {time}.", who=who, time=least))
    if game.absent_seat is not None:
        who = names.player(game, game.absent_seat)
        found.append("-# " + tr("{who} can win on time only after tapping **I'm here**.", who=who))
    if game.late and game.clock.strict:
        ends = names.when(game.clock.date_of(Alarm.CLOSE))
        who = names.player(game, game.position.mover)
        found.append(tr("⌛ Without a move, {who} forfeits the match {when}.", who=who, when=ends))
    elif game.late:
        waiting = names.player(game, 1 - game.position.mover)
        found.append(tr("⌛ A move can still be made, until {who} claims the win.", who=waiting))
    return found


def _question(game: Game, kind: RequestKind, asker: str, other: str) -> str:
    if (first := undone_from(game)) is None:
        return tr(_QUESTIONS[kind], asker=asker, other=other)
    return trn(
        "❓ {asker} asks to take back the {count} move marked ↩️. {other} decides.",
        "❓ {asker} asks to take back the {count} moves marked ↩️. {other} decides.",
        len(game.history.effects) - first,
        asker=asker,
        other=other,
    )


def before_resigning(game: Game) -> str:
    if game.is_daily:
        question = N_("Resign the daily deal? It is your only attempt, and gets no rank or streak.")
    elif game.in_tournament:
        question = N_("Resign game {number}? That gives up the whole match.")
    elif game.terms.rated and game.history.both_moved:
        question = N_("Resign game {number}? Your opponent wins, and it counts for your rating.")
    else:
        question = N_("Resign game {number}? Your opponent wins.")
    return tr(question, number=game.id)


def answers(game: Game, seat: int | None) -> list[Item]:
    """A table that is one seat's own has only those that are for that seat."""
    buttons = []
    step = game.turn.step
    request = game.turn.request or game.turn.refused
    if request and seat != request.seat:
        answer = partial(ANSWERS[request.kind], game.id, step)
        buttons.append(button(trc("control", "Allow"), answer(True), GOOD))
        if game.turn.request:
            buttons.append(button(trc("control", "Refuse"), answer(False), GRAVE))
    if game.absent_seat is not None:
        buttons.append(button(trc("control", "I'm here"), controls.ShowUp(game.id), GOOD))
    if game.late and seat != game.position.mover and not game.clock.strict:
        claim = partial(controls.AnswerLate, game.id, step)
        buttons.append(button(trc("control", "Claim win"), claim(True), GRAVE))
        buttons.append(button(trc("control", "Give more time"), claim(False), GOOD))
    return buttons
