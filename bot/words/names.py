"""Naming people, games, amounts and times. A person's name never passes through here."""

from bot.model.clock import Pace
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.seats import Computer, Open, Seat, user_of
from locales import N_, tr
from renderers import SEAT_EMOJI

VARIANTS = {
    "classic": N_("Classic"),
    "classic-2014": N_("Classic (2014 board)"),
    "express": N_("Express"),
}
CLOCKS: dict[str, str] = {
    Pace.NONE: N_("no clock"),
    Pace.TWO_MINUTES: N_("2 minutes a turn"),
    Pace.TEN_MINUTES: N_("10 minutes a turn"),
    Pace.ONE_DAY: N_("24 hours a turn"),
    Pace.THREE_DAYS: N_("3 days a turn"),
}
LEVELS = {
    "beginner": N_("Beginner"),
    "casual": N_("Casual"),
    "strong": N_("Strong"),
    "expert": N_("Expert"),
}


def person(who: Seat | int | None) -> str:
    """A mention of whoever is in a seat, or has this id. None is someone who was forgotten."""
    user = who if isinstance(who, int | None) else user_of(who)
    if user is not None:
        return f"<@{user}>"
    if isinstance(who, Open):
        return tr("anyone")
    return tr("Computer") if isinstance(who, Computer) else tr("Former player")


def readable(who: Seat | int | None) -> str:
    """As `person`, in a form of mention that the front replaces with the person's name.

    An app shows a silenced mention of someone whom it hasn't met as `@unknown-user`.
    """
    user = who if isinstance(who, int | None) else user_of(who)
    return person(who) if user is None else f"<@!{user}>"


def player(game: Game, seat: int) -> str:
    return f"{SEAT_EMOJI[seat]} {readable(game.seats[seat])}"


def players(game: Game) -> tuple[str, str]:
    return player(game, 0), player(game, 1)


def heading(game: Game) -> str:
    first, second = player(game, 0), player(game, 1)
    title = tr("{first} vs {second}", first=first, second=second)
    which = tr("Game {number}", number=game.id)
    return f"{title}\n-# {which} · {terms(game)}"


def level(name: str) -> str:
    return tr(LEVELS[name]) if name in LEVELS else name


def terms(game: Game) -> str:
    rated = game.outcome.rated if game.outcome else game.terms.rated
    parts = [tr(VARIANTS[game.position.variant.name])]
    parts.append(level(game.level) if game.level else tr("rated") if rated else tr("unrated"))
    if game.terms.pace is not Pace.NONE:
        parts.append(tr(CLOCKS[game.terms.pace]))
    if not game.terms.suggestions:
        parts.append(tr("no suggestions"))
    return " · ".join(parts)


def link(post: Post) -> str:
    place = f"https://discord.com/channels/{post.place.server or '@me'}/{post.place.channel}"
    return f"{place}/{post.message_id}" if post.message_id else place


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def when(at: float, style: str = "R") -> str:
    return f"<t:{int(at)}:{style}>"


def switch(on: bool) -> str:
    return tr("on") if on else tr("off")
