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
from engine.ghost import marked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Position
from engine.search.answers import Hint
from engine.squares import spell
from engine.variants import LEATHER
from locales import tr, trc


def hint_page(game: Game, found: Hint) -> Page:
    position = game.position
    move = found.move
    step = game.turn.step
    page = Page(_picture(position, found, game.terms.theme))
    follow: Control = controls.Pass(game.id, step)
    if not isinstance(move, Pass):
        follow = controls.Fit(game.id, step, 0, Adjustment.SPOT, move.squares)
    if isinstance(move, Buy):
        follow = BuyHinted(game.id, step, words.slot(position, move), move.squares)
    label = trc("control", "Pass") if isinstance(move, Pass) else trc("control", "Preview it")
    paused = "-# " + tr("The game is paused, so nothing can be played now.")
    return page.add(
        advice(position, found),
        spoken.numbered(position, _patches_named(found)) if in_words() else None,
        words.footnote(found.reasons),
        paused if game.clock.paused else action_row(button(label, follow, GOOD)),
    )


def advice(position: Position, found: Hint) -> str:
    return f"💡 **{_advised(position, found.move)}** {_why(position, found)}".rstrip()


def _patches_named(found: Hint) -> list[int]:
    bought = [move.patch for move in (found.move, found.rival) if isinstance(move, Buy)]
    return [*bought, *(why.patch for why in found.reasons)]


def _picture(position: Position, found: Hint, theme: str) -> renderers.Picture | None:
    move = found.move
    about = [why.patch for why in found.reasons]
    if found.rival is not None:
        return renderers.mistake(position, found.rival, move, about, theme, was_played=False)
    if isinstance(move, Leather):
        return renderers.preview(position, position.mover, LEATHER, move.squares, theme)
    return None


def _advised(position: Position, move: Move) -> str:
    if isinstance(move, Pass):
        return tr("Pass.")
    if isinstance(move, Leather):
        return tr("Sew the leather at {square}.", square=spell(move.squares))
    slot = words.slot(position, move)
    if in_words():
        return tr(
            "Buy patch {slot} and sew it on {squares}.", slot=slot, squares=spell(move.squares)
        )
    return tr(
        "Buy patch {slot} and sew it at {square}.", slot=slot, square=spell(marked(move.squares))
    )


def _why(position: Position, found: Hint) -> str:
    reasons = words.reasons(position, found.reasons) if found.reasons or found.lead else ""
    if position.must_pass:
        return tr("Nothing can be bought.")
    if found.rival is None:
        return reasons
    rival = words.named(position, found.rival)
    if not in_words():
        rival = f"❓ {rival}"  # as the picture marks it
    if found.lead:
        lead = words.points(found.lead)
        compared = tr("It beats {rival} by about {lead}.", lead=lead, rival=rival)
    else:
        compared = tr("It is a close call: {rival} is about as good.", rival=rival)
    return f"{compared}\n{reasons}"
