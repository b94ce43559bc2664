"""Naming people, games, amounts and times. A person's name never passes through here."""

from collections.abc import Mapping

from bot.game.model.days import date_of, day_of
from bot.game.model.game import Game
from bot.game.model.pace import DAY, HOUR, MINUTE, Pace
from bot.game.model.posts import Place, Post
from bot.game.model.seats import Computer, Open, Seat, user_of
from engine.search.levels import SPELLINGS, number_of
from locales import N_, tr, trc
from locales.languages import codes, name_of
from renderers import SEAT_EMOJI

MATCHED = "matched"  # the choice of a level that follows the player
# Controls hold places in the tables of variants, clocks and seats, so add only at their ends.
VARIANTS = {
    "classic": N_("Classic"),
    "classic-2014": N_("Classic (2014 board)"),
    "express": N_("Express"),
    "halloween": N_("Halloween"),
}
CLOCKS: dict[str, str] = {
    Pace.NONE: N_("no clock"),
    Pace.TWO_MINUTES: N_("2 minutes a turn"),
    Pace.TEN_MINUTES: N_("10 minutes a turn"),
    Pace.ONE_DAY: N_("24 hours a turn"),
    Pace.THREE_DAYS: N_("3 days a turn"),
    Pace.BLITZ: N_("5 min + 10 s a move"),
    Pace.RAPID: N_("15 min + 20 s a move"),
    Pace.FIVE_DAYS: N_("5 days + 12 h a move"),
}
_SEASON_CLOCKS: dict[str, str] = {
    Pace.WEEK: N_("40 h + 1 h a move"),
    Pace.FORTNIGHT: N_("4 days + 2 h a move"),
    Pace.MONTH: N_("8 days + 4 h a move"),
}
LEVELS = {
    "1": N_("Level 1"),
    "2": N_("Level 2"),
    "3": N_("Level 3"),
    "4": N_("Level 4"),
    "5": N_("Level 5"),
    "6": N_("Level 6"),
    "7": N_("Level 7"),
    "8": N_("Level 8"),
    "9": N_("Level 9"),
    "10": N_("Level 10"),
}
SOLO_LEVELS = {MATCHED: N_("Matched to me"), **LEVELS}
HANDICAPS = {
    "even": N_("Even it out"),
    "opponent": N_("A head start for my opponent"),
    "me": N_("A head start for me"),
}
FIRST = {"random": N_("Random"), "me": N_("Me"), "opponent": N_("My opponent")}
SEAT_IF_FIRST = {"random": None, "me": 0, "opponent": 1}  # the challenger's
AUTOMATIC = "auto"  # the choice of no language of one's own


def translated(labels: Mapping[str, str]) -> dict[str, str]:
    """Return one of the tables above in the reader's language, for a menu."""
    return {str(value): tr(label) for value, label in labels.items()}


def languages() -> dict[str, str]:
    """The choices: each language under its own name, which needs no translating."""
    return {AUTOMATIC: N_("same as Discord")} | {code: name_of(code) for code in codes()}


def language(code: str | None) -> str:
    return name_of(code) if code in codes() else tr("same as Discord")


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
    title = tr("{first} vs {second}", first=player(game, 0), second=player(game, 1))
    which = tr("Game {number}", number=game.id)
    return f"{title}\n-# {which} · {terms(game)}"


def level(name: str) -> str:
    """A stored game may have one of the command line's names for its level."""
    return tr(LEVELS[str(number_of(name))]) if name in SPELLINGS else name


def clock(pace: Pace) -> str:
    return tr((CLOCKS | _SEASON_CLOCKS)[pace])


def day(number: int) -> str:
    """A daily deal's date, which is the same everywhere."""
    year, month, day = date_of(number).isoformat().split("-")
    return trc("date", "{year}-{month}-{day}", year=year, month=month, day=day)


def terms(game: Game) -> str:
    if game.is_daily:
        return tr("Daily deal of {date}", date=day(day_of(game.origin.at)))
    rated = game.outcome.rated if game.outcome else game.terms.rated
    parts = [tr(VARIANTS[game.position.variant.name])]
    parts.append(level(game.level) if game.level else tr("rated") if rated else tr("unrated"))
    if game.terms.pace is not Pace.NONE:
        parts.append(clock(game.terms.pace))
    parts += filter(None, [handicap(game)])
    if game.history.given:
        parts.append(tr("from move {number}", number=game.history.given + 1))
    if not game.terms.suggestions:
        parts.append(tr("no suggestions"))
    return " · ".join(parts)


def handicap(game: Game) -> str | None:
    """A challenge names the person, since who takes which seat may be secret."""
    if not (points := game.history.deal.handicap):
        return tr("evened out") if game.terms.evened else None
    seat = int(points < 0)
    who = SEAT_EMOJI[seat] if game.started else readable(game.seats[seat])
    if game.terms.evened:
        return tr("evened out: {who} +{points}", who=who, points=abs(points))
    return tr("head start: {who} +{points}", who=who, points=abs(points))


def link(post: Post) -> str:
    return link_to(post.place, post.message_id)


def link_to(place: Place, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{place.server or '@me'}/{place.channel}"
    return f"{channel}/{message_id}" if message_id else channel


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def when(at: float, style: str = "R") -> str:
    return f"<t:{int(at)}:{style}>"


def time_left(seconds: float, pace: Pace) -> str:
    """What is in a bank: `4:07` in a quick game, and `4 d 23 h` in a slow one."""
    whole = int(seconds + 0.5)
    if pace.quick:
        return f"{whole // MINUTE}:{whole % MINUTE:02}"
    days = whole // DAY
    hours = whole % DAY // HOUR
    if days and hours:
        return tr("{days} d {hours} h", days=days, hours=hours)
    if days:
        return tr("{days} d", days=days)
    return tr("{hours} h {minutes} min", hours=hours, minutes=whole % HOUR // MINUTE)


def switch(on: bool) -> str:
    return tr("on") if on else tr("off")
