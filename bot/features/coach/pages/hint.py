"""A hint: the best move, and what decided it."""

import renderers
from bot.features.coach import words
from bot.features.coach.controls import BuyHinted
from bot.front.pages import controls
from bot.front.pages.components import GOOD, action_row, button
from bot.front.pages.control import Control
from bot.front.pages.controls import Adjustment
from bot.front.pages.page import Page
from bot.game.model.game import Game
from bot.game.words import spoken
from bot.game.words.text_mode import in_words
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Position
from engine.search.answers import Hint, same_choice
from engine.squares import spell
from engine.variants import LEATHER
from locales import tr, trc


def hint_page(game: Game, found: Hint) -> Page:
    position = game.position
    move = found.move
    step = game.turn.step
    named = words.patches_named(found.why.reasons, move, found.rival)
    follow: Control = controls.Pass(game.id, step)
    if not isinstance(move, Pass):
        follow = controls.Fit(game.id, step, 0, Adjustment.SPOT, move.squares)
    if isinstance(move, Buy):
        follow = BuyHinted(game.id, step, words.number_of(position, move.patch), move.squares)
    label = trc("control", "Pass") if isinstance(move, Pass) else trc("control", "Preview it")
    paused = "-# " + tr("The game is paused, so nothing can be played now.")
    return Page(
        _picture(position, found, named, game.terms.theme),
        advice(position, found),
        spoken.numbered(position, named) if in_words() else None,
        words.pointer(position, found.why.reasons),
        paused if game.clock.paused else action_row(button(label, follow, GOOD)),
    )


def advice(position: Position, found: Hint) -> str:
    return f"💡 **{_advised(position, found.move)}**\n{_why(position, found)}"


def _picture(
    position: Position, found: Hint, about: list[int], theme: str
) -> renderers.Picture | None:
    move = found.move
    if isinstance(move, Leather):
        return renderers.preview(position, position.mover, LEATHER, move.squares, theme)
    if found.rival is None:
        return None
    return renderers.mistake(position, found.rival, move, about, theme, was_played=False)


def _advised(position: Position, move: Move) -> str:
    """It names every square, since a pin alone would be typed with the patch turned otherwise."""
    if isinstance(move, Pass):
        return tr("Pass.")
    if isinstance(move, Leather):
        return tr("Sew the leather at {square}.", square=spell(move.squares))
    slot = words.number_of(position, move.patch)
    return tr("Buy patch {slot} and sew it on {squares}.", slot=slot, squares=spell(move.squares))


def _why(position: Position, found: Hint) -> str:
    reasons = words.reasons(position, found.why.reasons)
    if found.rival is None or same_choice(found.move, found.rival):
        return reasons
    compared = words.lead_over(position, found.rival, found.lead)
    return f"{compared} {reasons}" if found.lead or found.why.reasons else compared
