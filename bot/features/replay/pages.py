"""A game's moves as a list, and the table as it was after any of them. Both are private."""

from collections.abc import Iterable

import renderers
from bot.features.coach.controls import PlayFrom
from bot.features.coach.rules import SourceKind
from bot.features.replay.controls import ShowAnimation, WhyNoReview
from bot.front.pages import controls, result
from bot.front.pages.components import (
    MENU_LIMIT,
    PLAIN,
    PRIMARY,
    Item,
    action_row,
    button,
    close_button,
    menu,
    option,
)
from bot.front.pages.page import Page
from bot.front.pages.table import more_button
from bot.game.model.game import Game
from bot.game.words import names, spoken, story
from bot.game.words.text_mode import in_words
from locales import tr, trc, trn
from renderers.words import seat_name

_PAGE = 20
_LATEST = 999  # more moves than any game has, since a live one may go on meanwhile


def moves(game: Game, number: int) -> Page:
    """Page `number`, from 1. Page 0 has the latest moves."""
    total = len(game.history.effects)
    if not total:
        return Page(
            names.heading(game), tr("No move has been made yet."), action_row(close_button())
        )
    pages = -(-total // _PAGE)
    number = number if 0 < number <= pages else pages
    first = (number - 1) * _PAGE
    end = min(total, first + _PAGE)
    lines = (f"-# **{index + 1}** {story.move_told(game, index)}" for index in range(first, end))
    turners = [
        button(trc("control", "Earlier"), controls.Log(game.id, number - 1), enabled=number > 1),
        button(trc("control", "Later"), controls.Log(game.id, number + 1), enabled=number < pages),
    ]
    last_row = action_row(*(turners if pages > 1 else ()), close_button())
    jump = _jump(game, tr("See the table after…"), range(first + 1 if first else 0, end + 1))
    return Page(names.heading(game), *lines, jump, last_row)


def _jump(game: Game, placeholder: str, after: Iterable[int]) -> Item:
    def named(made: int) -> Item:
        if not made:
            return option(tr("The start"), 0)
        effect = game.history.effects[made - 1]
        automatic = game.history.automatic[made - 1]
        told = story.told(effect, seat_name(effect.seat), automatic).replace("**", "")
        return option(tr("Move {number}", number=made), made, told)

    return menu(placeholder, controls.Replay(game.id, 4, 0), map(named, after))


def frame(game: Game, made: int, *, reviewable: bool, exportable: bool) -> Page:
    """Return the table after so many moves."""
    total = len(game.history.effects)
    made = min(made, total)
    then = game.history.first(made)
    page = Page(names.heading(game))
    if game.outcome and made == total:
        page.add(result.verdict(game))
    elif made:
        page.add(story.move_told(game, made - 1))
    known = then.sewn_before(max(0, made - 1))
    page.add(renderers.overview(then.position, game.terms.theme, known=known))
    if made:
        where = tr("Move {number} of {total}", number=made, total=total)
    else:
        start = trn(
            "**The start.** {count} move to come.", "**The start.** {count} moves to come.", total
        )
        page.add(start)
        where = tr("See the table after…")
    if in_words():
        page.add(where if made else None, spoken.table(then.position, names.players(game)))
    steps = (
        (trc("control", "Start"), 0, PLAIN),
        (trc("earlier move", "Back"), max(0, made - 1), PLAIN),
        (trc("control", "Next"), min(total, made + 1), PRIMARY),
        (trc("control", "End"), total if made == total else _LATEST, PLAIN),
    )
    steppers = [
        button(label, controls.Replay(game.id, index, target), style, enabled=target != made)
        for index, (label, target, style) in enumerate(steps)
    ]
    near = max(0, min(made - MENU_LIMIT // 2, total + 1 - MENU_LIMIT))
    nearby = range(near, min(total + 1, near + MENU_LIMIT))
    page.add(action_row(*steppers), _jump(game, where, nearby))
    log = button(trc("control", "Log"), controls.Log(game.id, max(0, made - 1) // _PAGE + 1))
    # More shows the game as it stands, so only the last frame leads there.
    ways_out = [more_button(game), close_button()] if made == total else [close_button()]
    if not game.outcome or not total:
        return page.add(action_row(log, *ways_out))
    views = [log, button(trc("control", "Animation"), ShowAnimation(game.id))]
    export = button(trc("control", "Export"), controls.Export(game.id))
    if not reviewable:
        # Translators: a tap says why a review must wait. It shares a row with More and Close.
        why_not = button(trc("control", "No review?"), WhyNoReview(game.id))
        return page.add(action_row(*views, *[export] * exportable), action_row(why_not, *ways_out))
    review = button(trc("control", "Review"), controls.ShowReview(game.id))
    if made < total:
        onward = PlayFrom(SourceKind.PLAYED, game.id, made + 1)
        ways_out.insert(0, button(trc("control", "Play from here"), onward))
    ways_out.insert(-1, export)
    return page.add(action_row(*views, review), action_row(*ways_out))
