"""From a reading's slots to the times that it can mean."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

from babel.dates import format_skeleton
from dateutil import tz
from dateutil.relativedelta import relativedelta

from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.model.quiet_hours import zone_named
from bot.game.words.typed import zones
from bot.game.words.typed.phrases import Slots
from bot.game.words.typed.vocabulary import UNITS
from locales import current, tr
from locales.languages import ENGLISH

LENGTHS = {f"{unit}s" for unit in (*UNITS, "month")}


class Impossible(Exception):
    """A reading means no time. The sentence, if it has one, says why."""


def day_shown(day: date) -> str:
    midnight = datetime.combine(day, time())
    return format_skeleton("yMMMEd", midnight, locale=current().language.locale)


def length(slots: Slots) -> int:
    """In seconds."""
    try:
        return round(sum(float(slots.get(f"{unit}s", 0)) * each for unit, each in UNITS.items()))
    except ValueError:
        raise Impossible from None


def zones_of(slots: Slots, usual: str) -> list[str]:
    if "zone" in slots:
        return zones.by_name(current().language.locale)[slots["zone"]]
    return [_offset(slots) or usual]


def _offset(slots: Slots) -> str | None:
    if "west" not in slots:
        return slots.get("offset")
    found = zones.OFFSET.fullmatch(f"-{slots['west']}")
    # 10:00-12:00 is a range, but 18:00-03:00 may have an offset.
    is_range = found and (int(found[2]) or 24) > int(slots["hour"][:2]) and "second" not in slots
    if not found or is_range or "offset" in slots:
        raise Impossible
    return zones.of_offset(found)


def times_of_day(slots: Slots, *, either_half: bool = False) -> list[int]:
    """In seconds from the day's start, which a night's small hours take beyond 24 hours."""
    if "hour" not in slots:
        raise Impossible(tr("The hour is missing."))
    typed = slots["hour"]
    hour, minute = divmod(int(typed), 100) if len(typed) > 2 else (int(typed), 0)
    # Japanese counts on past midnight: 25時 is one in the morning.
    if hour > (29 if current().language.code == "ja" else 24):
        raise Impossible(tr("A day has no hour {hour}.", hour=hour))
    meridiem = slots.get("meridiem")
    period = slots.get("period") or slots.get("tonight")
    hours = [hour]
    if hour <= 12 and (meridiem or period):
        hours = [hour % 12, hour % 12 + 12, hour % 12 + 24][: 3 if period else 2]
    elif hour <= 12 and either_half and typed[0] != "0":
        hours = [hour, hour + 12]
    if meridiem:
        hours = [each for each in hours if (each % 24 >= 12) == (meridiem == "pm")]
    if period:
        hours = [each for each in hours if abs(each - float(period)) <= 6][: 2 if hour else 1]
        # "Friday at 2 at night" is early on Saturday to some, and early on Friday to others.
        hours += [each - 24 for each in hours if each > 24 >= hour]
    if not hours:
        raise Impossible(tr("That hour is not in that part of the day."))
    past = MINUTE * (minute + _minutes(slots.get("minute")) - _minutes(slots.get("early")))
    return [each * HOUR + past + int(slots.get("second", 0)) for each in hours]


def _minutes(typed: str | None) -> int:
    return round(60 * float(typed)) if typed and typed[0] == "." else int(typed or 0)


def _names_its_half(slots: Slots) -> bool:
    return bool(slots.keys() & {"meridiem", "period", "tonight"})


def ranges(slots: Slots) -> list[tuple[int, int]]:
    """In "7-9pm" and "11-7am", the end says which half of the day the start is in."""
    end = {slot.removesuffix("_end"): slots[slot] for slot in slots if slot.endswith("_end")}
    found = [
        (first, last)
        for first in times_of_day(slots, either_half=_names_its_half(end))
        for last in times_of_day(end, either_half=_names_its_half(slots))
    ]
    return sorted(found, key=lambda pair: (pair[1] - pair[0]) % DAY or DAY)[:1]


def _start_times(slots: Slots) -> list[int]:
    if "hour_end" in slots and "second" in slots and "second_end" not in slots:
        raise Impossible  # what follows seconds is an offset
    if slots.keys() & {"meridiem_end", "period_end"} and not _names_its_half(slots):
        return [first for first, _ in ranges(slots)]
    # People say "at 9" of the evening too. Written as "9:00" it is the morning, but "3:00" is not.
    doubtful = 12 if "early" in slots else 11
    if slots.get("exact", "oclock").replace(" ", "") != "oclock":
        doubtful = 0 if "year" in slots else 8 if current().language is ENGLISH else 6
    hour = slots.get("hour", "0")
    return times_of_day(slots, either_half=int(hour[:-2] or hour) <= doubtful)


def moments(slots: Slots, now: datetime) -> list[datetime]:
    """In the zone of `now`. Without a time of day, it is the present one."""
    _check_whole(slots)
    if slots.get("period") in ("12", "24"):
        slots = {"hour": slots["period"]} | slots
    if slots.keys() & LENGTHS and slots.keys() <= LENGTHS | {"in", "zone", "offset"}:
        begin = now + relativedelta(months=int(slots["months"])) if "months" in slots else now
        return [datetime.fromtimestamp(begin.timestamp() + length(slots), now.tzinfo)]
    if slots.keys() & {"hour", "period", "tonight", "hour_end"} or slots == {"ahead": "0"}:
        times = _start_times(slots)
    else:
        times = [now.hour * HOUR + now.minute * MINUTE]
    found = []
    for days in _days(slots, now.date()):
        for seconds in times:
            on_each = {
                day: datetime.combine(day, time(), now.tzinfo) + timedelta(seconds=seconds)
                for day in days
            }
            coming = (d for d in days if on_each[d].replace(fold=1).timestamp() > now.timestamp())
            day = next(coming, days[0])
            if _agrees(slots, day, now.date()):
                found += _on_the_clocks(on_each[day], _offset(slots))
    if not found:
        raise Impossible(tr("The day and the date disagree: {date}.", date=day_shown(day)))
    return found


def _check_whole(slots: Slots) -> None:
    """Phrases that are sound alone may not belong together."""
    has = slots.keys()
    order = list(slots)
    dated = has & {"day", "first"}
    lengths = has & LENGTHS
    others = has - LENGTHS - {"in", "zone", "offset"}
    # In "15-17 January", 15 is no hour.
    is_bare = "hour" in has and not has & {"at", "exact", "meridiem", "period", "minute"}
    # "The 3rd Saturday" counts Saturdays.
    is_nth = {"th", "weekday"} <= has and order.index("th") < order.index("weekday")
    if (
        (is_nth and slots["th"].isascii())
        or not (lengths or others)
        or ("in" in has and not lengths)
        or (lengths and "in" not in has and has != lengths)
        or (lengths and others and (dated or has & {"hours", "minutes", "seconds", "week", "next"}))
        or (lengths and others and "." in "".join(slots[each] for each in lengths))
        or ("months" in has and ("weekday" in has or not slots["months"].isdigit()))
        or (is_bare and dated and order.index("hour") < order.index(min(dated)))
        or len(dated) > 1
        or ("year" in has and not has & {"month", "first"})
        or ("week" in has and "weekday" not in has)
        or ("tonight" in has and "period" in has)
    ):
        raise Impossible


def _days(slots: Slots, today: date) -> list[list[date]]:
    """For each way to take the day, the dates of which the first that is still to come is meant."""
    if "day" in slots or "first" in slots:
        found = [days for month, day in _dates(slots) if (days := _real(slots, month, day, today))]
        if not found:
            raise Impossible(tr("The calendar has no such date."))
        return found
    ahead = timedelta(days=int(slots.get("ahead", 0)), seconds=length(slots))
    base = today + ahead + relativedelta(months=int(slots.get("months", 0)))
    if "weekday" in slots and not slots.keys() & {"ahead", "tonight", "days"}:
        return _weekdays(slots, base)
    if slots.keys() & {"ahead", "tonight", *LENGTHS}:
        return [[base]]
    return [[today + timedelta(days=days) for days in (-1, 0, 1)]]


def _weekdays(slots: Slots, base: date) -> list[list[date]]:
    weekday = int(slots["weekday"])
    coming = base + relativedelta(weekday=weekday)
    week = timedelta(weeks=1)
    # Where weeks begin on Sunday, many count them from Monday all the same.
    in_this_week = [
        base + timedelta(days=(weekday - first) % 7 - (base.weekday() - first) % 7)
        for first in (0, current().language.locale.first_week_day)
    ]
    if "week" in slots:
        return [[day + int(slots["week"]) * week] for day in in_this_week]
    if "weeks" in slots:
        return [[coming], [in_this_week[0]]]
    if "next" in slots:
        # On a Thursday, "next Saturday" is in two days to some, and in nine to others.
        return [[coming + week if coming == base else coming], [in_this_week[0] + week]]
    return [[coming] if "this" in slots else [coming, coming + week]]


def _dates(slots: Slots) -> list[tuple[int | None, int]]:
    """Months and days. English has both orders, so there 5/1 is either, and only 5.1. is clear."""
    if "first" not in slots:
        return [(int(slots["month"]) if "month" in slots else None, int(slots["day"]))]
    pattern = current().language.locale.date_formats["short"].pattern
    first = int(slots["first"])
    other = int(slots["other"])
    usual = (other, first) if pattern.index("d") < pattern.index("M") else (first, other)
    if "dotted" in slots or (current().language is not ENGLISH and usual[0] <= 12):
        return [usual]
    return [(month, day) for month, day in dict.fromkeys((usual, usual[::-1])) if month <= 12]


def _real(slots: Slots, month: int | None, day: int, today: date) -> list[date]:
    if month is None:
        months = [today + relativedelta(months=ahead) for ahead in range(3)]
        wanted = [(each.year, each.month) for each in months]
    elif year := slots.get("year"):
        wanted = [(int(year) + 2000 * (len(year) == 2), month)]
    else:
        wanted = [(today.year, month), (today.year + 1, month)]
    found = []
    for each in wanted:
        with suppress(ValueError):
            found.append(date(*each, day))
    return found


def _agrees(slots: Slots, day: date, today: date) -> bool:
    """Whether a day that was named twice, as in "Friday 5 January", is one day."""
    ahead = slots.get("ahead", "0" if "tonight" in slots else None)
    if ahead and not slots.keys() & LENGTHS and (day - today).days != int(ahead):
        return False
    return day.weekday() == int(slots.get("weekday", day.weekday()))


def _on_the_clocks(moment: datetime, offset: str | None) -> list[datetime]:
    """An hour comes twice when summer time ends, and an offset then says which is meant."""
    if not tz.datetime_exists(moment):
        raise Impossible(tr("The clocks skip that time, as summer time begins."))
    both = [moment, moment.replace(fold=1)]
    found = [at for at in both if not offset or at.utcoffset() == zone_named(offset).utcoffset(at)]
    if not found:
        raise Impossible(tr("That place has another offset from UTC."))
    return found
