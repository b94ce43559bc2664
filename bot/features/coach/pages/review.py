"""A review, as a private panel: its summary, and a page for each move."""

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


def player(subject: ReviewedGame, seat: int) -> str:
    who = subject.seats[seat]
    name = seat_name(seat) if isinstance(who, Open) else names.readable(who)
    return f"{renderers.SEAT_EMOJI[seat]} {name}"


def _heading(subject: ReviewedGame) -> str:
    if subject.game:
        return names.heading(subject.game)
    title = tr("{first} vs {second}", first=player(subject, 0), second=player(subject, 1))
    variant = tr(names.VARIANTS[subject.record.deal.variant.name])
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
    subject = review.subject
    seats = review.seats_for(user)
    most = _LISTED if subject.seat_of(user) is not None else (4, 4)
    listed = {seat: review.mistakes(seat)[:count] for seat, count in zip(seats, most, strict=True)}
    marks = [(index + 1, seat) for seat in seats for index in listed[seat][:3]]
    chart = renderers.margin_plot(review.margins, marks, subject.theme)
    caption = "-# " + tr("The final margin to expect at each move, with best play from there on.")
    page = Page(_heading(subject), chart, chart.alt if in_words() else caption)
    for seat in seats:
        page.add(_total(review, seat), *(f"-# {_line(review, index)}" for index in listed[seat]))
    order = in_order(review, user)
    (kind, number) = subject.source
    if not order:
        start = button(trc("control", "Step through"), ReviewMove(kind, number, 0, 1))
        return page.add(action_row(start, close_button()))
    options = (
        option(
            tr("Move {number}: {who}", number=i + 1, who=seat_name(subject.positions[i].mover)),
            i + 1,
            _cost(review, i),
        )
        for i in order[:MENU_LIMIT]
    )
    return page.add(
        menu(tr("See a mistake…"), ReviewMove(kind, number, 1, 0), options),
        action_row(
            button(
                trc("control", "See why"),
                ReviewMove(kind, number, 0, order[0] + 1),
                PRIMARY,
            ),
            puzzle_button(subject, order[0]),
            close_button(),
        ),
    )


def _total(review: Review, seat: int) -> str:
    who = player(review.subject, seat)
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
    kind = words.kind(review.subject.record.moves[index], found)
    return tr("{points} · {kind}", points=words.points(found.loss), kind=kind)


def _line(review: Review, index: int) -> str:
    return tr("Move {number}: {cost}", number=index + 1, cost=_cost(review, index))


def puzzle_button(subject: ReviewedGame, index: int, label: str | None = None) -> Item:
    return button(label or trc("control", "Try it again"), OpenPuzzle(*subject.source, index + 1))


def summary_button(subject: ReviewedGame) -> Item:
    return button(trc("control", "Summary"), ReviewSummary(*subject.source))


def move(review: Review, index: int, user: int) -> Page:
    subject = review.subject
    found = review.assessments[index]
    position = subject.positions[index]
    played = subject.record.moves[index]
    total = len(review.assessments)
    who = player(subject, position.mover)
    page = Page(
        tr("**Move {number} of {total}**, by {who}", number=index + 1, total=total, who=who)
    )
    named = words.named(position, played)
    about = [why.patch for why in found.reasons]
    if found.loss:
        better = words.named_beside(position, found.best, played)
        page.add(
            renderers.mistake(position, played, found.best, about, subject.theme),
            tr("❓ Played: {move}.\n**Lost: {cost}**", move=named, cost=_cost(review, index)),
            tr("✅ Better: {move}.", move=better) + " " + words.reasons(position, found.reasons),
            words.footnote(found.reasons),
        )
    else:
        if position.must_pass:
            verdict = tr("Played: {move}. There was no choice.", move=named)
        else:
            verdict = tr("✅ Played: {move}. I find nothing clearly better.", move=named)
        page.add(renderers.overview(position, subject.theme), verdict)
    if in_words():
        page.add(spoken.table(position, [player(subject, 0), player(subject, 1)], about))
    kind, number = subject.source
    tries = [] if position.must_pass else [puzzle_button(subject, index)]
    onward = after(review, user, index)
    steps = (
        (trc("earlier move", "Back"), index - 1 if index else None),
        (trc("control", "Next"), index + 1 if index + 1 < total else None),
        (trc("control", "Next mistake"), onward),
    )
    steppers = [
        button(label, ReviewMove(kind, number, key, (to or 0) + 1), enabled=to is not None)
        for key, (label, to) in enumerate(steps)
    ]
    play = button(trc("control", "Play from here"), PlayFrom(kind, number, index + 1))
    return page.add(
        "-# " + tr("Play from here starts a game against the computer, in this channel."),
        action_row(*tries, play),
        action_row(*steppers),
        action_row(summary_button(subject), close_button()),
    )
