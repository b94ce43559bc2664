"""Naming people, games, amounts and times. People appear only as mentions, never as text."""

from bot.model.clock import Pace
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.seats import Computer, Open, Seat, user_of
from renderers import SEAT_EMOJI

VARIANTS = {"classic": "Classic", "classic-2014": "Classic (2014 board)", "express": "Express"}
CLOCKS: dict[str, str] = {
    Pace.NONE: "no clock",
    Pace.TWO_MINUTES: "2 minutes a turn",
    Pace.TEN_MINUTES: "10 minutes a turn",
    Pace.ONE_DAY: "24 hours a turn",
    Pace.THREE_DAYS: "3 days a turn",
}


def person(who: Seat | int | None, capital: bool = True) -> str:
    """Whoever is in a seat, or has this id. None is someone who has been forgotten."""
    user = who if isinstance(who, int | None) else user_of(who)
    if user is not None:
        return f"<@{user}>"
    if isinstance(who, Open):
        return "anyone"
    name = "the computer" if isinstance(who, Computer) else "a former player"
    return name.capitalize() if capital else name


def player(game: Game, seat: int, capital: bool = True) -> str:
    return f"{SEAT_EMOJI[seat]} {person(game.seats[seat], capital)}"


def players(game: Game) -> tuple[str, str]:
    return player(game, 0), player(game, 1)


def terms(game: Game) -> str:
    rated = game.outcome.rated if game.outcome else game.terms.rated
    parts = [VARIANTS[game.position.variant.name], game.level or ("rated" if rated else "unrated")]
    if game.terms.pace is not Pace.NONE:
        parts.append(CLOCKS[game.terms.pace])
    if not game.terms.suggestions:
        parts.append("no suggestions")
    return " · ".join(parts)


def link(post: Post) -> str:
    place = f"https://discord.com/channels/{post.place.server or '@me'}/{post.place.channel}"
    return f"{place}/{post.message_id}" if post.message_id else place


def amount(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def when(at: float, style: str = "R") -> str:
    return f"<t:{int(at)}:{style}>"


def switch(on: bool) -> str:
    return "on" if on else "off"
