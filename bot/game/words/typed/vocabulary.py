"""What each typed word may mean. English is understood beside the reader's own language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.dates import format_timedelta
from babel.units import format_unit

from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.words.typed import zones
from bot.game.words.typed.folding import folded
from locales import Voice, current, speaking, trc
from locales.languages import ENGLISH, Language

UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}

Meanings = dict[str, str]  # a value for each kind of thing that a word can be

_NUMBERS = {
    "amount": r"\d{1,7}",
    "decimals": r"\d|25|50|75",  # 1.30 h may be an hour and a half
    "hour": r"[012]?\d",
    "hhmm": r"[012]?\d[0-5][05]",
    "sixty": r"[0-5]\d",
    "few": r"[0-5]?\d",
    "fives": r"5|10|15|20|25",
    "dial": r"[1-9]|1[0-2]",
    "day": r"0?[1-9]|[12]\d|3[01]",
    "year": r"20(?!00)\d\d|[3-9]\d{3}",
    "yy": r"\d\d",
}
_SIGNS = {
    ":": "colon",
    "/": "slash",
    "-": "dash to until",
    " - ": "dash to until skip",
    ".": "dot point",
    ". ": "dot th",
    ",": "point skip",
    "+": "in",
    **dict.fromkeys((", ", "(", ")", "@", "、", "。", "!"), "skip"),
}
_PIECE = re.compile(r"\d+|[a-z]+| - |\S", re.ASCII)
_AFTER_ON = {"day", "weekday", "period", "this", "next", "year"}
_MIDDLES = {"am": 6, "morning": 6, "noon": 12, "pm": 18, "midnight": 24}
_NIGHT = 24.9  # its middle, so that 7 at night is before midnight and 6 is after it
_LONGEST = 50  # characters in a name


class Word(NamedTuple):
    text: str
    meanings: Meanings


def words(text: str) -> list[Word]:
    """Of folded text. A word that isn't known has no meanings."""
    found: list[Word] = []
    while text:
        word, length = _first(text, leads=not found)
        text = text[length:]
        if not text.startswith(" - "):
            text = text.lstrip()
        # In German, "am" stands before a day. Before anything else it is the English word.
        if found and "meridiem" in found[-1].meanings and not word.meanings.keys() & _AFTER_ON:
            found[-1].meanings.pop("on", None)
        meanings = _in_context(word.meanings, found, last=not text)
        found.append(Word(word.text, meanings))
    return found


def _first(text: str, *, leads: bool) -> tuple[Word, int]:
    """The longest word at the start, and how many characters it takes."""
    if (offset := zones.OFFSET.match(text)) and text[0] in ("ug" if leads else "ug+"):
        return Word(offset[0], {"offset": zones.of_offset(offset)}), offset.end()
    known = _vocabulary(current().language)
    for length in range(min(len(text), _LONGEST), 0, -1):
        if meanings := known.get(text[:length]):
            # German joins words, as in "Freitagabend" and "Viertelstunde".
            joins = length > 5 and meanings.keys() & {"weekday", "quarter"}
            if joins or not re.fullmatch("[a-z]{2}", text[length - 1 : length + 1]):
                return Word(text[:length], meanings), length
    piece = _PIECE.findall(text)[0]
    # A dot or a comma belongs to a number only if a digit follows at once.
    sign = f"{piece} " if piece in ".," and not text[1:2].isdigit() else piece
    meanings = _number(piece) | dict.fromkeys(_SIGNS.get(sign, "").split(), ".")
    return Word(piece, meanings), len(piece)


def _number(digits: str) -> Meanings:
    return {kind: digits for kind, form in _NUMBERS.items() if re.fullmatch(form, digits, re.ASCII)}


def _in_context(meanings: Meanings, earlier: list[Word], *, last: bool) -> Meanings:
    before = earlier[-1].meanings.keys() if earlier else set()
    ruled_out = {"at", "on"} if last else set()
    # Portuguese "dia" stands before a date, except in a length such as "1 dia".
    counted = "days" in before and len(earlier) > 1 and "amount" in earlier[-2].meanings
    if "on" in before and "at" not in before and "amount" in meanings and not counted:
        ruled_out |= {"hour"}
    if "at" in before and "on" not in before:
        ruled_out |= {"day", "amount"} if len(earlier) > 1 else {"day"}
    if "amount" in before and "th" in meanings:
        ruled_out |= {"weekday"}
    # "Morgen" and "mañana" are the morning of a day that was just named, and otherwise tomorrow.
    if {"ahead", "period"} <= meanings.keys():
        ruled_out |= {"ahead"} if before & {"ahead", "weekday", "this", "on"} else {"period"}
    kept = {kind: value for kind, value in meanings.items() if kind not in ruled_out}
    return kept | {"skip": ""} if last and meanings.keys() & {"dot", "dash"} else kept


@cache
def _vocabulary(language: Language) -> dict[str, Meanings]:
    known: dict[str, Meanings] = defaultdict(dict)
    for each in (ENGLISH, language):
        with speaking(Voice(each)):
            for names, kind, value in (*_from_cldr(each.locale), *_from_catalogue()):
                for name in filter(None, map(folded, names.split("|"))):
                    known[name].setdefault(kind, value or name)
    for name, meanings in known.items():
        # In "samedi 17 à 20h", no range runs from 17 to 20.
        if "to" in meanings and not meanings.keys() & {"at", "and"}:
            meanings["until"] = name
    return {name: {"zone": name} for name in zones.by_name(language.locale)} | known


def _from_cldr(locale: Locale) -> Iterator[tuple[str, str, str]]:
    """Names, their kind and their value."""
    for width in ("wide", "abbreviated"):
        for number, name in locale.months["format"][width].items():
            yield f"{name}|{name[:3] if width == 'abbreviated' else ''}", "month", str(number)
            if name[0].isdigit():
                yield name.zfill(3), "month", str(number)
        for number, name in locale.days["format"][width].items():
            shortest = 4 if folded(name).isascii() else 2
            cut_short = (name[:length] for length in range(shortest, len(name)))
            yield "|".join((name, *cut_short)), "weekday", str(number)
        for context in ("format", "stand-alone"):
            for period, name in sorted(locale.day_periods[context][width].items()):
                if period in ("am", "pm") and folded(name).isascii():
                    yield name, "meridiem", period
                    continue
                middle = _middle(period, locale)
                yield name, "period", str(middle)
                if middle in (12, 24):
                    yield name, "hour", str(middle)
    for unit, seconds in (*UNITS.items(), ("month", 30 * DAY)):
        for count in (1, 2):
            names = [format_unit(count, f"duration-{unit}", "long", locale=locale)]
            if unit != "month":
                names.append(format_unit(count, f"duration-{unit}", "short", locale=locale))
                names.append(format_unit(count, f"duration-{unit}", "narrow", locale=locale))
            # After "in", a unit may be inflected.
            ahead = timedelta(seconds=count * seconds)
            phrase = format_timedelta(ahead, threshold=1, add_direction=True, locale=locale)
            if not phrase[0].isdigit():
                names.append(phrase)
            yield "|".join(name.rpartition(str(count))[2] for name in names), f"{unit}s", "1"


def _middle(period: str, locale: Locale) -> float:
    """The hour that a part of the day lies around. A night belongs to the day before it."""
    if fixed := _MIDDLES.get(period.rstrip("12")):
        return fixed
    rule = locale.day_period_rules[None][period][0]
    begins: int = rule["from"] // HOUR
    ends: int = rule["before"] // HOUR
    if ends < 12:
        return _NIGHT
    return 12 if (begins, ends) == (12, 13) else (begins + ends) / 2


def _from_catalogue() -> Iterator[tuple[str, str, str]]:
    """What CLDR lacks, or Babel doesn't give out."""
    yield "am|a m", "meridiem", "am"
    yield "pm|p m", "meridiem", "pm"
    yield "h", "oclock", ""
    yield trc("typed", "today"), "ahead", "0"
    yield trc("typed", "tomorrow|tmrw|tmr"), "ahead", "1"
    yield trc("typed", "day after tomorrow"), "ahead", "2"
    # Translators: only words that aren't made of "today" or "this" and a part of the day.
    yield trc("typed", "tonight"), "tonight", "22.5"
    # Translators: everyday words that CLDR lacks. So are the next four.
    yield trc("typed", "morning"), "period", "6"
    yield trc("typed", "evening"), "period", "21"
    yield trc("typed", "night"), "period", str(_NIGHT)
    yield trc("typed", "midday"), "hour", "12"
    yield trc("typed", "midnight"), "hour", "24"
    yield trc("typed", "midday"), "period", "12"
    yield trc("typed", "midnight"), "period", "24"
    yield trc("typed", "this|coming|this coming"), "this", "0"
    yield trc("typed", "next"), "next", "1"
    # Translators: only words that aren't made of "this" or "next" and "week". So is the next.
    yield trc("typed", "this week"), "week", "0"
    yield trc("typed", "next week"), "week", "1"
    # Translators: before an hour, as in "at 8".
    yield trc("typed", "at|around"), "at", ""
    # Translators: before a day or a part of one, as in "on the 5th".
    yield trc("typed", "on|the"), "on", ""
    # Translators: after a day of the month.
    yield trc("typed", "st|nd|rd|th"), "th", ""
    # Translators: small words that change nothing, wherever they stand.
    yield trc("typed", "of|by|for|more"), "skip", ""
    # Translators: what follows the hour in a time of day, as in "20 o'clock".
    yield trc("typed", "o'clock|oclock"), "oclock", ""
    # Translators: as in "Berlin time".
    yield trc("typed", "time"), "time", ""
    # Translators: as in "from 22 to 7". So is the next.
    yield trc("typed", "from|between"), "from", ""
    yield trc("typed", "to|until|till"), "to", ""
    # Translators: as in "in 2 hours". It may stand before or after.
    yield trc("typed", "in|from now"), "in", ""
    # Translators: as in "1 day and 2 hours".
    yield trc("typed", "and"), "and", ""
    yield trc("typed", "half"), "half", ".5"
    yield trc("typed", "quarter"), "quarter", ".25"
    # Translators: as in "10 past 8".
    yield trc("typed", "past|after"), "past", ""
    # Translators: between the minutes and the hour that they precede, as in "10 to 8".
    yield trc("typed", "to|before"), "before", ""
    # Translators: the same, where the hour comes first, as in "8 minus 10".
    yield trc("typed", "minus"), "minus", ""
    # Translators: a word that takes half an hour off the hour after it, as German "halb" does.
    yield trc("typed", "half to"), "halfway", ".5"
    # Translators: as in "an hour".
    yield trc("typed", "a|an"), "a", "1"
    yield trc("typed", "one and a half"), "amount", "1.5"
    # Translators: forms of units that CLDR lacks. So are the next four.
    yield trc("typed", "weeks"), "weeks", "1"
    yield trc("typed", "days"), "days", "1"
    yield trc("typed", "hours"), "hours", "1"
    yield trc("typed", "minutes"), "minutes", "1"
    yield trc("typed", "seconds"), "seconds", "1"
    # Translators: in this order, with commas between the numbers. Leave out a month's short name.
    numbers = trc("typed", "one,two,three,four,five,six,seven,eight,nine,ten,eleven,twelve")
    for number, names in enumerate(numbers.split(","), 1):
        kinds = _number(str(number)).keys() & {"amount", "hour", "dial", "few", "fives"}
        yield from ((names, kind, str(number)) for kind in kinds)
