"""The computer's advice: a hint during a game, and a review after it."""

from dataclasses import replace

import renderers
from bot.front import controls
from bot.front.components import GOOD, action_row, button
from bot.front.controls import Adjustment, Control
from bot.front.page import Page
from bot.model.game import Game
from bot.model.review import Review
from bot.words import names
from engine.ghost import marked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Effect, Position
from engine.search.answers import Advice, Verdict
from engine.squares import spell
from locales import tr, trc, trn


def hint(game: Game, advice: Advice, in_words: bool) -> Page:
    position, move = game.position, advice.move
    page = Page()
    follow: Control = controls.Pass(game.id, game.turn.step)
    if not isinstance(move, Pass):
        patch = position.variant.patch(move.patch if isinstance(move, Buy) else 0)
        page.add(renderers.preview(position, position.mover, patch, move.squares, game.terms.theme))
        follow = controls.Fit(game.id, game.turn.step, 0, Adjustment.SPOT, move.squares)
    if isinstance(move, Buy):
        follow = controls.BuyHinted(game.id, game.turn.step, _slot(position, move), move.squares)
    outlook = tr(
        "With best play on both sides: {chance}% to win, final margin about {margin}.",
        chance=_percent(advice.chance),
        margin=names.signed(round(advice.margin)),
    )
    label = trc("control", "Pass") if isinstance(move, Pass) else trc("control", "Preview it")
    return page.add(
        " ".join([f"💡 **{_advised(position, move, in_words)}**", *_reasons(position, move)]),
        f"-# {outlook}",
        action_row(button(label, follow, GOOD)),
    )


def _advised(position: Position, move: Move, in_words: bool) -> str:
    if isinstance(move, Pass):
        return tr("Pass.")
    if isinstance(move, Leather):
        return tr("Sew the leather at {square}.", square=spell(move.squares))
    slot = _slot(position, move)
    if in_words:
        return tr(
            "Buy patch {slot} and sew it on {squares}.", slot=slot, squares=spell(move.squares)
        )
    return tr("Buy patch {slot} and sew it at {square}.", slot=slot, square=_pin(move))


def _reasons(position: Position, move: Move) -> list[str]:
    after, effect = position.step(move)
    if isinstance(move, Buy):
        sentences = [_worth(position, move, effect)]
    elif isinstance(move, Leather):
        empty = after.empty(effect.seat)
        sentences = [
            trn("That leaves {count} square empty.", "That leaves {count} squares empty.", empty)
        ]
        if gap := after.bonus_gap(effect.seat):
            sentences.append(
                trn("The 7×7 lacks {count} square.", "The 7×7 lacks {count} squares.", gap)
            )
    else:
        sentences = [_why_pass(position, effect)]
    if effect.leather_won:
        sentences.append(tr("It wins leather."))
    if effect.bonus_won:
        sentences.append(tr("It wins the 7×7 tile."))
    return sentences


def _worth(position: Position, move: Buy, effect: Effect) -> str:
    patch = position.variant.patch(move.patch)
    covers = EMPTY_PENALTY * patch.area
    pays = patch.income * position.variant.paydays(effect.start, position.variant.last_space)
    points = covers + pays - patch.cost
    return trn(
        "It gains {covers} for its squares and {pays} in income and costs {cost}: "
        "{points} point for {time} time, where passing earns 1 for each.",
        "It gains {covers} for its squares and {pays} in income and costs {cost}: "
        "{points} points for {time} time, where passing earns 1 for each.",
        abs(points),
        covers=covers,
        pays=pays,
        cost=patch.cost,
        points=names.signed(points),
        time=effect.end - effect.start,
    )


def _why_pass(position: Position, effect: Effect) -> str:
    if position.must_pass:
        return trn(
            "It earns {count} button, and nothing can be bought.",
            "It earns {count} buttons, and nothing can be bought.",
            effect.earned + effect.income,
        )
    return trn(
        "It earns {count} button, and keeps your buttons for later patches.",
        "It earns {count} buttons, and keeps your buttons for later patches.",
        effect.earned + effect.income,
    )


def progress(done: int, total: int) -> str:
    bar = ("▰" * (10 * done // total)).ljust(10, "▱")
    return tr(
        "Reviewing the game… {bar} move {move} of {total}", bar=bar, move=done + 1, total=total
    )


def review(found: Review, in_words: bool) -> Page:
    game, record = found.game, found.game.history.record
    positions, theme = record.positions(), game.terms.theme
    marks = [(index + 1, seat) for seat in (0, 1) for index in found.costliest(seat)]
    caption = tr(
        "**Winning chances**, move by move. The line leans to whoever is ahead, and the numbered "
        "marks are the costliest moves."
    )
    page = Page(
        names.heading(game),
        caption,
        renderers.chances_plot(found.chances, marks, theme),
        f"-# {tr('The chances suppose expert play by both from each move on.')}",
    )
    for seat in (0, 1):
        page.add(f"### {tr('{who}: costliest decisions', who=names.player(game, seat))}")
        if not found.costliest(seat):
            page.add(tr("None that changed the chances noticeably."))
        for index in found.costliest(seat):
            position, played, verdict = positions[index], record.moves[index], found.verdicts[index]
            picture = renderers.better_move(position, played, verdict.best, theme)
            page.add(
                f"**{tr('Move {number}', number=index + 1)}**",
                *_compared(position, played, verdict, in_words),
                replace(picture, name=f"move-{index + 1}.png"),
            )
    return page


def _compared(position: Position, played: Move, verdict: Verdict, in_words: bool) -> list[str]:
    """Each line starts with the sign that heads its half of the picture."""
    first, second = (_named(position, move, in_words) for move in (played, verdict.best))
    if _share_a_pin(played, verdict.best) and not in_words:
        second = tr("the same patch, turned another way")
    left = tr(
        "Played, left: {move} ({chance}% to win).",
        move=first,
        chance=_percent(verdict.played_chance),
    )
    right = tr(
        "Better, right: {move} ({chance}% to win).",
        move=second,
        chance=_percent(verdict.best_chance),
    )
    return [f"❓ {left}", f"✅ {right}"]


def _share_a_pin(first: Move, second: Move) -> bool:
    if not (isinstance(first, Buy) and isinstance(second, Buy)):
        return False
    return first.patch == second.patch and marked(first.squares) == marked(second.squares)


def _named(position: Position, move: Move, in_words: bool) -> str:
    """To follow a colon."""
    if isinstance(move, Pass):
        effect = position.step(move)[1]
        earned = effect.earned + effect.income
        return trn("a pass for {count} button", "a pass for {count} buttons", earned)
    if isinstance(move, Leather):
        return tr("leather at {square}", square=spell(move.squares))
    slot = _slot(position, move)
    if in_words:
        return tr("patch {slot} on {squares}", slot=slot, squares=spell(move.squares))
    return tr("patch {slot} at {square}", slot=slot, square=_pin(move))


def _slot(position: Position, move: Buy) -> int:
    return position.circle.index(move.patch) + 1


def _pin(move: Buy) -> str:
    return spell(marked(move.squares))


def _percent(chance: float) -> int:
    return round(100 * chance)
