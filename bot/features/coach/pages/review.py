"""A review, as a private panel: its summary, and a page for each move."""

from collections.abc import Container

import renderers
from bot.features.coach import words
from bot.features.coach.controls import OpenPuzzle, PlayFrom, ReviewMove, ReviewSummary
from bot.features.coach.rules import Review, ReviewedGame
from bot.front.pages.components import (
    MENU_LIMIT,
    PRIMARY,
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
from locales import tr, trc, trn
from renderers.words import seat_name

_LISTED = 5, 3  # mistakes of the reader, and of the opponent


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


def _heading(reviewed: ReviewedGame) -> str:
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


def summary(review: Review, user: int) -> Page:
    """It keeps the better moves back, so that they can be found as puzzles."""
    reviewed = review.reviewed
    seats = review.seats_for(user)
    most = _LISTED if reviewed.seat_of(user) is not None else (4, 4)
    listed = {seat: review.mistakes(seat)[:count] for seat, count in zip(seats, most, strict=True)}
    marks = [(index + 1, seat) for seat in seats for index in listed[seat][:3]]
    chart = renderers.margin_plot(review.margins, marks, reviewed.theme)
    caption = "-# " + tr("The final margin to expect at each move, with best play from there on.")
    page = Page(_heading(reviewed), chart, chart.alt if in_words() else caption)
    for seat in seats:
        page.add(_total(review, seat), *(f"-# {_line(review, index)}" for index in listed[seat]))
    order = in_order(review, user)
    if not order:
        start = button(trc("control", "Step through"), ReviewMove(*reviewed.source, 0, 1))
        return page.add(action_row(start, close_button()))
    options = (_option(review, index) for index in order[:MENU_LIMIT])
    worst = button(
        trc("control", "See why"), ReviewMove(*reviewed.source, 0, order[0] + 1), PRIMARY
    )
    return page.add(
        menu(tr("See a mistake…"), ReviewMove(*reviewed.source, 1, 0), options),
        action_row(worst, puzzle_button(reviewed, order[0]), close_button()),
    )


def _option(review: Review, index: int) -> Item:
    who = seat_name(review.reviewed.positions[index].mover)
    label = tr("Move {number}: {who}", number=index + 1, who=who)
    return option(label, index + 1, _cost(review, index))


def _total(review: Review, seat: int) -> str:
    who = player(review.reviewed, seat)
    lost = review.losses(seat)
    if not lost.points:
        return tr("**{who}** made no mistake that I am sure of.", who=who)
    return trn(
        "**{who} lost {count} point:** {choosing} in choosing, {placing} in placing.",
        "**{who} lost {count} points:** {choosing} in choosing, {placing} in placing.",
        round(lost.points),
        who=who,
        choosing=round(lost.points) - round(lost.placing),
        placing=round(lost.placing),
    )


def _cost(review: Review, index: int) -> str:
    found = review.assessments[index]
    kind = words.kind(review.reviewed.record.moves[index], found)
    return tr("{points} · {kind}", points=words.points(found.loss), kind=kind)


def _line(review: Review, index: int) -> str:
    return tr("Move {number}: {cost}", number=index + 1, cost=_cost(review, index))


def puzzle_button(reviewed: ReviewedGame, index: int, label: str | None = None) -> Item:
    return button(label or trc("control", "Try it again"), OpenPuzzle(*reviewed.source, index + 1))


def summary_button(reviewed: ReviewedGame) -> Item:
    return button(trc("control", "Summary"), ReviewSummary(*reviewed.source))


def move(review: Review, index: int, user: int) -> Page:
    reviewed = review.reviewed
    found = review.assessments[index]
    position = reviewed.positions[index]
    played = reviewed.record.moves[index]
    total = len(review.assessments)
    who = player(reviewed, position.mover)
    title = tr("**Move {number} of {total}**, by {who}", number=index + 1, total=total, who=who)
    page = Page(title)
    named = words.named(position, played)
    about = [why.patch for why in found.reasons]
    if found.loss:
        better = words.named_beside(position, found.best, played)
        page.add(
            renderers.mistake(position, played, found.best, about, reviewed.theme),
            tr("❓ Played: {move}.\n**Lost: {cost}**", move=named, cost=_cost(review, index)),
            tr("✅ Better: {move}.", move=better) + " " + words.reasons(position, found.reasons),
            words.footnote(found.reasons),
        )
    else:
        if position.must_pass:
            verdict = tr("Played: {move}. There was no choice.", move=named)
        else:
            verdict = tr("✅ Played: {move}. I find nothing clearly better.", move=named)
        page.add(renderers.overview(position, reviewed.theme), verdict)
    page.add(described(reviewed, index, about))
    tries = [] if position.must_pass else [puzzle_button(reviewed, index)]
    onward = after(review, user, index)
    steps = (
        (trc("earlier move", "Back"), index - 1 if index else None),
        (trc("control", "Next"), index + 1 if index + 1 < total else None),
        (trc("control", "Next mistake"), onward),
    )
    steppers = [
        button(label, ReviewMove(*reviewed.source, key, (to or 0) + 1), enabled=to is not None)
        for key, (label, to) in enumerate(steps)
    ]
    play = button(trc("control", "Play from here"), PlayFrom(*reviewed.source, index + 1))
    return page.add(
        "-# " + tr("Play from here starts a game against the computer, in this channel."),
        action_row(*tries, play),
        action_row(*steppers),
        action_row(summary_button(reviewed), close_button()),
    )
