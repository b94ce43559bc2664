"""Start times and spans of time, as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import count

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.quiet_hours import minutes_of, parse_zone, zone_named
from bot.model.refusals import Refusal, Why
from bot.model.tournaments.plan import Repeat

FURTHEST_START, LONGEST_SPAN = 180, 30  # days

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_UNIT = r"s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?"
_PART = rf"(\d{{1,6}}(?:\.\d\d?)?|an?\b)\s*({_UNIT})(?![a-z])"
_SPAN = re.compile(rf"(?:{_PART}(?:[\s,]|and)*)+")
_TIMESTAMP = re.compile(r"(?:<t:)?(\d{10})(?::[a-z])?>?")
# Each has the hour, the minutes, and a or p. A bare number is an hour only after a day.
_TIMES = (
    re.compile(r"\b(\d{1,2})(?:[:.](\d\d))?\s*([ap])\.?m\b\.?"),
    re.compile(r"\b(\d{1,2})(?::|h)(\d\d)?(?::\d\d(?:\.\d+)?)?()(?!\w)"),
)
_BARE_TIME = re.compile(r"(?:^|(?<=\s))(\d{1,2})(?:\.(\d\d))?()$")
_IN_FIGURES = re.compile(r"(?:[a-z]+\s+)?(\d\d?)([./-])(\d\d?)(?:\2(20\d\d|\d\d)?)?")
_FILLERS = re.compile(r"\b(?:at|on|this|the|of)\b|[,@]")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_NAMES = parser.parserinfo()


def parse_span(typed: str) -> float:
    """Seconds, from `10 minutes`, `2d` or `1 day 12h`. Raises a `Refusal`."""
    seconds = _span(typed.lower().strip())
    if not seconds or seconds > LONGEST_SPAN * DAY:
        raise Refusal(Why.BAD_SPAN, number=LONGEST_SPAN)
    return seconds


def _span(text: str) -> float | None:
    text = text.replace("half an hour", "30m")
    if not _SPAN.fullmatch(text):
        return None
    parts = re.findall(_PART, text)
    return sum((1 if n[0] == "a" else float(n)) * _UNITS[unit[0]] for n, unit in parts)


def parse_start(typed: str, now: float, zone: str) -> tuple[float, str]:
    """The time, and the zone in which it was read: `zone`, unless it names one.

    It takes `friday 8pm Berlin`, `5 Jan 18:00`, `2027-01-05 18:00`, `in 2 hours` and Discord's
    timestamps. Raises a `Refusal`.
    """
    text = " ".join(typed.lower().split())
    span = None if _TIMES[1].fullmatch(text) else _span(text.removeprefix("in "))
    if stamp := _TIMESTAMP.fullmatch(text):
        at = float(stamp[1])
    elif span is not None:
        at = now + span
    else:
        text, zone = _without_zone(text, zone)
        try:
            at = _moment(text, datetime.fromtimestamp(now, zone_named(zone))).timestamp()
        except (ValueError, OverflowError):
            raise Refusal(Why.BAD_START_TIME) from None
    if not now < at <= now + FURTHEST_START * DAY:
        raise Refusal(Why.START_OUT_OF_RANGE, number=FURTHEST_START)
    return at, zone


def _without_zone(text: str, default: str) -> tuple[str, str]:
    text = re.sub(r"(?<=\d)t(?=\d)", " ", re.sub(r"(?<=\d)z$", " utc", text))
    words = re.sub(r"(?<=:\d\d)(?=[-+])", " ", text).split()
    for start in range(1, len(words)):
        with suppress(Refusal):
            named = " ".join(words[start:]).removeprefix("in ").removesuffix(" time")
            return " ".join(words[:start]), parse_zone(named.strip("()"))
    return text, default


def _moment(text: str, now: datetime) -> datetime:
    """Without a time of day, it is the present one. Raises `ValueError`."""
    text = _FILLERS.sub(" ", text.replace("midnight", "23:59").replace("noon", "12:00")).strip()
    found = next(filter(None, (pattern.search(text) for pattern in _TIMES)), None)
    if found is None and (bare := _BARE_TIME.search(text)):
        day = text[: bare.start()].strip()
        found = bare if re.search(r"\d", day) or _named_days(day, now.date()) else None
    clock = now.time().replace(second=0, microsecond=0)
    if found:
        evening = "p" if "tonight" in text and int(found[1]) < 12 else None
        if (minutes := minutes_of(found[1], found[2], found[3] or evening)) is None:
            raise ValueError(text)
        clock, text = time(*divmod(minutes, 60)), text.replace(found[0], " ", 1).strip()
    elif not text or text in ("today", "tonight"):
        raise ValueError(text)
    days = _named_days(text, now.date()) or _dates(text, now.date())
    moments = [datetime.combine(day, clock, now.tzinfo) for day in days]
    return next((moment for moment in moments if moment > now), moments[0])


def _named_days(text: str, today: date) -> list[date]:
    """The days that a word could mean, the nearest first."""
    if not text:
        ahead = [0, 1]
    elif text in _DAYS_AHEAD:
        ahead = [_DAYS_AHEAD[text]]
    elif (weekday := _NAMES.weekday(text.removeprefix("next "))) is not None:
        days = (weekday - today.weekday()) % 7
        ahead = [days or 7] if text.startswith("next ") else [days, days + 7]
    else:
        ahead = []
    return [today + timedelta(days=days) for days in ahead]


def _dates(text: str, today: date) -> list[date]:
    """In this year and the next, unless it has its own. 5/1 is refused: it could be either."""
    if found := _IN_FIGURES.fullmatch(text):
        day, month = int(found[1]), int(found[3])
        if found[2] != ".":
            if day != month and max(day, month) <= 12:
                raise ValueError(text)
            month, day = sorted((day, month))
        years = [2000 + int(found[4]) % 100] if found[4] else [today.year, today.year + 1]
        return [date(year, month, day) for year in years]
    # Whatever it leaves out, other than the year, shows as a difference between these two.
    defaults = datetime(today.year, 1, 1), datetime(today.year + 1, 3, 3)
    days = [parser.parse(text, default=each, ignoretz=True).date() for each in defaults]
    if len({(day.month, day.day) for day in days}) > 1:
        raise ValueError(text)
    return days


def next_repeat(anchor: float, repeat: Repeat, zone: str, after: float) -> float:
    """At the anchor's time of day, summer or winter. A short month has it on its last day."""
    first = datetime.fromtimestamp(anchor, zone_named(zone))
    step = relativedelta(weeks=1) if repeat is Repeat.WEEKLY else relativedelta(months=1)
    return next(at for n in count(1) if (at := (first + step * n).timestamp()) > after)
