"""A review, as a private panel: the list of mistakes, and a page for each move."""

from collections.abc import Container

import renderers
from bot.features.coach import words
from bot.features.coach.controls import Analyse, OpenPuzzle, PlayFrom, ReviewMove, ReviewSummary
from bot.features.coach.rules import Review, ReviewedGame
from bot.front.pages.components import (
    MENU_LIMIT,
    Item,
    action_row,
    button,
    close_button,
    menu,
    option,
)
from bot.front.pages.page import Page
from bot.game.model.seats import Open
from bot.game.words import names, spoken
from bot.game.words.text_mode import in_words
from engine.moves import Move, Pass
from engine.position import Position
from locales import tr, trc, trn
from renderers.words import seat_name

STEP_BACK, STEP_ON = 3, 4  # as the `button` of a `ReviewMove`
_LISTED = 3  # mistakes of each player


def progress(done: int, total: int) -> str:
    bar = ("▰" * (10 * done // total)).ljust(10, "▱")
    return tr(
        "Reviewing the game… {bar} move {move} of {total}", bar=bar, move=done + 1, total=total
    )


def player(reviewed: ReviewedGame, seat: int) -> str:
    who = reviewed.seats[seat]
    name = seat_name(seat) if isinstance(who, Open) else names.readable(who)
    return f"{renderers.SEAT_EMOJI[seat]} {name}"


def described(reviewed: ReviewedGame, index: int, named: Container[int] = ()) -> str | None:
    """Return the table before a move, in text mode."""
    players = player(reviewed, 0), player(reviewed, 1)
    return spoken.table(reviewed.positions[index], players, named) if in_words() else None


def heading(reviewed: ReviewedGame) -> str:
    if reviewed.game:
        return names.heading(reviewed.game)
    title = tr("{first} vs {second}", first=player(reviewed, 0), second=player(reviewed, 1))
    variant = tr(names.VARIANTS[reviewed.record.deal.variant.name])
    return f"{title}\n-# {tr('An attached record')} · {variant}"


def in_order(review: Review, user: int) -> list[int]:
    """The indices of all mistakes: the reader's, from the worst down, and then the opponent's."""
    return [index for seat in review.seats_for(user) for index in review.mistakes(seat)]


def after(review: Review, user: int, index: int) -> int | None:
    """The mistake that comes next in that order."""
    order = in_order(review, user)
    rest = order[order.index(index) + 1 :] if index in order else order
    return rest[0] if rest else None


def details(review: Review, user: int) -> Page:
    """It keeps the better moves back, so that they can be found as puzzles."""
    reviewed = review.reviewed
    seats = review.seats_for(user)
    listed = {seat: review.mistakes(seat)[:_LISTED] for seat in seats}
    marks = [(index + 1, seat) for seat in seats for index in listed[seat]]
    chart = renderers.margin_plot(review.margins, marks, reviewed.theme)
    caption = "-# " + tr("At each move: who could expect to win, and by how much.")
    page = Page(heading(reviewed), chart, chart.alt if in_words() else caption)
    page.with_short_names()
    for seat in seats:
        page.add(
            _tally(review, seat, len(listed[seat])),
            *(f"-# {_line(review, index)}" for index in listed[seat]),
        )
    order = in_order(review, user)
    start = button(trc("control", "Step through"), ReviewMove(*reviewed.source, STEP_ON, 1))
    ways_out = action_row(lesson_button(reviewed), close_button())
    if not order:
        return page.add(action_row(start), ways_out)
    options = (_option(review, index) for index in order[:MENU_LIMIT])
    return page.add(
        menu(tr("See a mistake…"), ReviewMove(*reviewed.source, 1, 0), options),
        action_row(puzzle_button(reviewed, order[0]), start),
        ways_out,
    )


def _option(review: Review, index: int) -> Item:
    who = seat_name(review.reviewed.positions[index].mover)
    label = tr("Move {number}: {who}", number=index + 1, who=who)
    return option(label, index + 1, _cost(review, index))


def _tally(review: Review, seat: int, listed: int) -> str:
    """It gives no sum of their points, which overlap, and so would far exceed the margin."""
    who = player(review.reviewed, seat)
    if not (count := len(review.mistakes(seat))):
        return tr("**{who}** made no mistake that I am sure of.", who=who)
    if count > listed:
        return trn(
            "**{who}** made {count} mistake. The worst:",
            "**{who}** made {count} mistakes. The worst:",
            count,
            who=who,
        )
    return trn(
        "**{who}** made {count} mistake.", "**{who}** made {count} mistakes.", count, who=who
    )


def _cost(review: Review, index: int) -> str:
    found = review.assessments[index]
    kind = words.kind(review.reviewed.record.moves[index], found)
    return tr("{points} · {kind}", points=words.points(found.loss), kind=kind)


def _line(review: Review, index: int) -> str:
    return tr("Move {number}: {cost}", number=index + 1, cost=_cost(review, index))


def puzzle_button(reviewed: ReviewedGame, index: int, label: str | None = None) -> Item:
    return button(label or trc("control", "Try it again"), OpenPuzzle(*reviewed.source, index + 1))


def lesson_button(reviewed: ReviewedGame) -> Item:
    return button(trc("control", "Lesson"), ReviewSummary(*reviewed.source))


def analyse_button(reviewed: ReviewedGame, index: int) -> Item:
    # Translators: it opens the touch board for study. It must differ from "Review".
    return button(trc("control", "Analyse"), Analyse(*reviewed.source, index + 1))


def move(review: Review, index: int, user: int, *, stepping: bool = False) -> Page:
    """It leads to the next mistake, or while `stepping`, to the moves on either side."""
    reviewed = review.reviewed
    found = review.as_taught(index, review.assessments[index])
    position = reviewed.positions[index]
    played = reviewed.record.moves[index]
    total = len(review.assessments)
    who = player(reviewed, position.mover)
    title = tr("**Move {number} of {total}**, by {who}", number=index + 1, total=total, who=who)
    page = Page(title).with_short_names()
    about = words.patches_named(found.why.reasons)
    if found.loss:
        cost = f"❓ {words.cost(position, played, found)}{_spelt(position, played)}"
        remedy = f"✅ {words.remedy(position, played, found)}{_spelt(position, found.best)}"
        picture = renderers.mistake(position, played, found.best, about, reviewed.theme)
        page.add(picture, f"{cost}\n{remedy}" if in_words() else f"{cost} {remedy}")
    elif found.lure:
        page.add(
            renderers.mistake(
                position, found.lure, played, about, reviewed.theme, was_played=False
            ),
            tr("⭐ **Well found: {move}.**", move=words.named(position, played))
            + f" {words.praise(position, found)}",
        )
    else:
        named = words.named(position, played)
        if position.must_pass:
            verdict = tr("Played: {move}. There was no choice.", move=named)
        else:
            verdict = tr("✅ Played: {move}. I find nothing clearly better.", move=named)
        page.add(renderers.overview(position, reviewed.theme), verdict)
    page.add(described(reviewed, index, about), words.pointer(position, found.why.reasons))
    tries = [] if position.must_pass else [puzzle_button(reviewed, index)]
    play = button(trc("control", "Play from here"), PlayFrom(*reviewed.source, index + 1))
    steps = [(trc("control", "Next mistake"), 0, after(review, user, index))]
    if stepping:
        steps = [
            (trc("earlier move", "Back"), STEP_BACK, index - 1 if index else None),
            (trc("control", "Next"), STEP_ON, index + 1 if index + 1 < total else None),
        ]
    onward = [
        button(label, ReviewMove(*reviewed.source, key, (to or 0) + 1), enabled=to is not None)
        for label, key, to in steps
    ]
    return page.add(action_row(*tries, play), action_row(*onward, lesson_button(reviewed)))


def _spelt(position: Position, move: Move) -> str:
    """In text mode, where no picture shows a move's place."""
    is_wanted = in_words() and not isinstance(move, Pass)
    return f"\n-# {words.named(position, move)}" if is_wanted else ""
