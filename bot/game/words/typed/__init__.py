"""Times, lengths of time and zones, as people type them in their own language or in English.

Each function gives the `Readings` of a text, in which every word is used. If there are none, it
raises a `Refusal` whose `cause` says why.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from typing import Generic, TypeVar

from babel.units import format_unit
from dateutil import tz

from bot.game.model.days import FURTHEST_START, LONGEST_SPAN, Start
from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.model.quiet_hours import MOST_HOURS, zone_named
from bot.game.words.typed import moments, phrases, zones
from bot.game.words.typed.folding import folded
from bot.game.words.typed.moments import LENGTHS, Impossible
from bot.game.words.typed.phrases import Slots
from bot.game.words.typed.refusals import (
    BadPostTime,
    BadQuietHours,
    BadSpan,
    BadStartTime,
    BadTime,
    BadTimeZone,
    StartOutOfRange,
)
from bot.game.words.typed.vocabulary import UNITS, words
from locales import current, either, tr, trc
from locales.languages import ENGLISH

T = TypeVar("T")

_TIMESTAMP = re.compile(r"(?:<t:)?(\d{10})(?::[a-z])?>?", re.ASCII)
_ISO = re.compile(r"(?<=-\d\d)t(\d\d:\d\d)(:\d\d)?(?:\.\d+)?")
_MOST_NAMED = 8  # readings in a question


@dataclass(frozen=True)
class Reading(Generic[T]):
    """Both texts, typed again, have this reading and no other."""

    value: T
    label: str  # in the reader's language
    spelling: str  # in any language


@dataclass(frozen=True)
class Readings(Generic[T]):
    found: list[Reading[T]]
    refusal: BadTime
    doubted: bool = False  # the text has another meaning too, which can't be used

    def only(self) -> T:
        """Raises a `Refusal` that asks which is meant, unless that is certain."""
        if len(self.found) == 1 and not self.doubted:
            return self.found[0].value
        labels = either(tr("“{text}”", text=each.label) for each in self.found[:_MOST_NAMED])
        question = tr("Do you mean {readings}? Pick from the list as you type.", readings=labels)
        raise replace(self.refusal, cause=question)


def start(text: str, now: float, usual_zone: str) -> Readings[Start]:
    """From `friday 8pm Berlin`, `5 Jan 18:00`, `in 2 hours` or one of Discord's timestamps."""

    def starts(slots: Slots) -> Iterator[Start]:
        for zone in moments.zones_of(slots, usual_zone):
            here = datetime.fromtimestamp(int(now), zone_named(zone))
            yield from (Start(at.timestamp(), zone) for at in moments.moments(slots, here))

    refusal = BadStartTime()
    text = _ISO.sub(lambda iso: f" {iso[1]}{iso[2] or ':00'}", folded(text))
    if stamp := _TIMESTAMP.fullmatch(text):
        found = [Start(int(stamp[1]), usual_zone)]
    elif re.fullmatch(r"\d\d?", text):
        raise replace(refusal, cause=tr("A number alone could be an hour, a day or a length."))
    else:
        found = _values(_likely(_slots(text, phrases.MOMENT, refusal)), starts, refusal)
    # Of two zones that agree at that moment, the better known comes first and is kept.
    distinct = {each.at: each for each in reversed(found)}
    coming = [distinct[at] for at in sorted(distinct) if at > now]
    near = [each for each in coming if each.at <= now + FURTHEST_START * DAY]
    if not near:
        label = _start_reading((coming or found)[0]).label
        cause = tr("{time} is too far off.", time=label) if coming else None
        cause = cause or tr("{time} has passed.", time=label)
        raise StartOutOfRange(days=FURTHEST_START, cause=cause)
    return Readings([_start_reading(each) for each in near], refusal, doubted=near != coming)


def _likely(found: list[Slots]) -> list[Slots]:
    """`20h` is a time of day and `in 1d 12h` a length, but `2h` may be either."""
    # After a date, 2025 is a year and not 20:25.
    dated = [slots for slots in found if slots.keys() & {"month", "first"}]
    if with_year := [slots for slots in dated if len(slots.get("year", "")) == 4]:
        return with_year
    # In `friday 12 noon`, 12 is no day of the month.
    undated = [slots for slots in found if "day" not in slots]
    if any(slots.get("hour") == "12" and slots.get("period") in ("12", "24") for slots in undated):
        found = undated
    lengths = [slots for slots in found if slots.keys() <= {*LENGTHS, "in"}]
    in_english = current().language is ENGLISH
    if in_english and any("in" in slots and "days" in slots for slots in lengths):
        return lengths
    clocks = [slots for slots in found if "hour" in slots and not slots.keys() & {*LENGTHS, "in"}]
    if any((12 if in_english else 6) < int(slots["hour"]) < 24 for slots in clocks):
        return [slots for slots in found if slots not in lengths or "in" in slots]
    return found


def _start_reading(start: Start) -> Reading[Start]:
    at = datetime.fromtimestamp(start.at, zone_named(start.zone))
    rest = f"{at:%H:%M:%S}".removesuffix(":00") + f" {zones.shown(start.zone)}"
    if tz.datetime_ambiguous(at):
        rest += f" (UTC{at.isoformat()[-6:]})"
    return Reading(start, f"{moments.day_shown(at.date())} {rest}", f"{at:%Y-%m-%d} {rest}")


def span(text: str) -> Readings[int]:
    """Seconds, from `10 minutes`, `1h30` or `1,5 Stunden`."""

    def seconds(slots: Slots) -> list[int]:
        if (length := moments.length(slots)) > LONGEST_SPAN * DAY:
            raise Impossible(tr("That is too long."))
        return [length] if length else []

    refusal = BadSpan(days=LONGEST_SPAN)
    if folded(text).isdigit():
        raise replace(refusal, cause=tr("The unit is missing, such as minutes or days."))
    found = _values(_slots(text, phrases.LENGTH, refusal), seconds, refusal)
    return Readings([Reading(each, _span_label(each), f"{each}s") for each in found], refusal)


def _span_label(seconds: int) -> str:
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, UNITS[unit])
        if count:
            parts.append(format_unit(count, f"duration-{unit}", locale=current().language.locale))
    return " ".join(parts)


def post_time(text: str) -> Readings[str]:
    """From `9`, `7:30pm` or `09:00 Berlin`, to `09:00 Europe/Berlin`."""

    def times(slots: Slots) -> Iterator[str]:
        if "zone" in slots and slots.keys() & {"offset", "west"}:
            raise Impossible
        for zone in moments.zones_of(slots, zones.UTC):
            yield from (f"{_clock(each):%H:%M} {zone}" for each in moments.times_of_day(slots))

    refusal = BadPostTime()
    found = _values(_slots(text, phrases.ZONED_TIME, refusal), times, refusal)
    return Readings([Reading(each, zones.shown(each), each) for each in found], refusal)


def quiet_hours(text: str) -> Readings[tuple[time, time] | None]:
    """From `22-7` or `10:30pm to 7am`, on a 24-hour clock unless it says otherwise; or `off`."""

    def hours(slots: Slots) -> Iterator[tuple[time, time]]:
        if "hour_end" not in slots:
            raise Impossible(tr("The end is missing."))
        for first, last in moments.ranges(slots):
            if not 0 < (last - first) // MINUTE * MINUTE % DAY <= MOST_HOURS * HOUR:
                raise Impossible(tr("That is too long."))
            yield _clock(first), _clock(last)

    refusal = BadQuietHours(hours=MOST_HOURS)
    off = trc("typed", "off").split("|")
    if folded(text) in ("off", "none", *map(folded, off)):
        return Readings([Reading(None, off[0], "off")], refusal)
    found = _values(_slots(text, phrases.RANGE, refusal), hours, refusal)
    labels = {each: "{:%H:%M}–{:%H:%M}".format(*each) for each in found}
    return Readings([Reading(each, label, label) for each, label in labels.items()], refusal)


def _clock(seconds: int) -> time:
    return time(*divmod(seconds % DAY // MINUTE, 60))


def zone(text: str, *, unfinished: bool = False) -> Readings[str]:
    """From `Europe/Berlin`, `new york`, `India`, `PST` or `UTC+5:30`.

    An `unfinished` name also stands for those that begin with it, after its own zones.
    """
    wanted = folded(text)
    known = zones.by_name(current().language.locale)
    offset = zones.OFFSET.fullmatch(wanted)
    found = [zones.of_offset(offset)] if offset else known.get(wanted, [])
    if unfinished:
        longer = sorted(name for name in known if name.startswith(wanted))
        found = [*dict.fromkeys((*found, *(each for name in longer for each in known[name])))]
    refusal = BadTimeZone()
    if not found:
        raise replace(refusal, cause=_not_understood(wanted) if wanted else "")
    return Readings([Reading(each, zones.shown(each), each) for each in found], refusal)


def _slots(text: str, grammar: Sequence[str], refusal: BadTime) -> list[Slots]:
    typed = words(re.sub(r"(?<=\d)([ap])\b", r"\1m", folded(text)))
    found, used = phrases.readings(typed, grammar)
    if not found:
        unknown = [word for word in typed if not word.meanings][:1] or typed[used : used + 2]
        raise replace(refusal, cause=_not_understood(" ".join(word.text for word in unknown)))
    return found


def _not_understood(text: str) -> str:
    shown = "".join(each if each.isprintable() else "?" for each in text.strip()[:30])
    return tr("I don't understand “{text}” here.", text=shown)


def _values(found: list[Slots], meant: Callable[[Slots], Iterable[T]], refusal: BadTime) -> list[T]:
    values: list[T] = []
    causes: list[str] = []
    for slots in found:
        try:
            values += list(meant(slots))
        except Impossible as error:
            causes += error.args
        except (OverflowError, ValueError):
            causes.append(tr("The calendar has no such date."))
    if not values:
        raise replace(refusal, cause=causes[0] if causes else tr("That is not one whole time."))
    return list(dict.fromkeys(values))
