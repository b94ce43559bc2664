"""The lesson, with which a review opens, and as it is shared."""

import renderers
from bot.features.coach import lesson_words
from bot.features.coach.controls import Audience, Practise, ReviewDetails, ReviewMove, ShareReview
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Lesson, Review, Trend
from bot.front.pages.components import PRIMARY, Item, action_row, button, close_button
from bot.front.pages.controls import ShowReview
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page, Part
from locales import tr, trc


def told(review: Review, lesson: Lesson, *, own: bool) -> tuple[str, str]:
    """Return why the game was won, and the parts of its margin."""
    reviewed = review.reviewed
    end = reviewed.positions[-1]
    players = pages.player(reviewed, 0), pages.player(reviewed, 1)
    return lesson_words.why(lesson, end, players, own=own), f"-# {lesson_words.parts(lesson)}"


def advice(review: Review, user: int | None) -> list[str | None]:
    """A player hears of their own play, and anyone else of both players' habits."""
    seat = review.reviewed.seat_of(user) if user else None
    if seat is None:
        who = (pages.player(review.reviewed, each) for each in (0, 1))
        return [lesson_words.habit_of(review.lesson(s), name) for s, name in enumerate(who)]
    lesson = review.lesson(seat)
    return [lesson_words.to_change(lesson), lesson_words.best_move(lesson)]


def _opening(review: Review, lesson: Lesson, *, own: bool) -> list[Part]:
    why, parts = told(review, lesson, own=own)
    variant = review.reviewed.record.deal.variant
    picture = renderers.ledger(lesson.parts, lesson.seat, variant, review.reviewed.theme)
    return [pages.heading(review.reviewed), why, picture, parts]


def _practise_button() -> Item:
    return button(trc("control", "Practise"), Practise())


def page(review: Review, user: int, *, has_board: bool) -> Page:
    reviewed = review.reviewed
    own = reviewed.seat_of(user) is not None
    lesson = review.lesson(review.seats_for(user)[0])
    moves = []
    if lesson.example is not None:
        target = ReviewMove(*reviewed.source, 0, lesson.example + 1)
        moves.append(button(trc("control", "See why"), target, PRIMARY))
    if own and lesson.best is not None:
        target = ReviewMove(*reviewed.source, 1, lesson.best + 1)
        moves.append(button(trc("control", "Best move"), target))
    further = [button(trc("control", "All mistakes"), ReviewDetails(*reviewed.source))]
    further += [pages.analyse_button(reviewed, lesson.example or 0)] * has_board
    last = []
    if own and reviewed.game:
        share = ShareReview(reviewed.game.id, Audience.UNCHOSEN)
        last = [_practise_button(), button(trc("control", "Share"), share)]
    rows = moves, further, [*last, close_button()]
    return Page(
        *_opening(review, lesson, own=own),
        *advice(review, user),
        *(action_row(*row) for row in rows if row),
    ).with_short_names()


def where_to_share(review: Review, game: int, audiences: list[Audience]) -> Page:
    labels = {
        Audience.CHANNEL: trc("control", "In this channel"),
        Audience.OPPONENT: trc("control", "With my opponent"),
    }
    if audiences:
        question = tr("**Share this review?** It shows why the game was won, and your habit.")
    else:
        question = tr("Nobody else is here. To share this review, open it in a server or a chat.")
    return Page(
        question,
        *(action_row(button(labels[to], ShareReview(game, to), PRIMARY)) for to in audiences),
        action_row(pages.lesson_button(review.reviewed)),
    )


def shared(review: Review, seat: int, *, leads_on: bool, has_board: bool) -> Page:
    """With `leads_on`, its readers may open the review themselves."""
    reviewed = review.reviewed
    lesson = review.lesson(seat)
    who = pages.player(reviewed, seat)
    ways = [button(trc("control", "Review"), ShowReview(reviewed.source.number), PRIMARY)]
    ways += [pages.analyse_button(reviewed, lesson.example or 0)] * has_board
    return Page(
        tr("📖 {who} shares a review.", who=who),
        *_opening(review, lesson, own=False),
        lesson_words.habit_of(lesson, who),
        action_row(*ways) if leads_on else None,
    )


def in_profile(found: Trend | None) -> Listing:
    return Listing(lesson_words.recurring(found) if found else "", _practise_button())
