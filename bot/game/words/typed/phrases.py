"""The phrases that times are made of, and every way to read some words as such phrases.

A phrase lists kinds of word: `a|b` is either kind, `a?` may be left out, and `slot=a` keeps the
word's value. A reading uses every word, and fills no slot from two phrases.
"""

from collections.abc import Iterator, Sequence

from bot.game.words.typed.vocabulary import UNITS, Word

Slots = dict[str, str]  # in the order in which they were typed

_SMALL = "skip|at|on|from"
_IN_FIGURES = (
    "hour=hour meridiem=meridiem",
    "hour=hhmm oclock? meridiem=meridiem?",
    "hour=hour exact=colon|point minute=sixty meridiem=meridiem?",
    "hour=hour exact=colon|point minute=sixty oclock",
    "hour=hour exact=colon minute=sixty colon second=sixty meridiem=meridiem?",
    "hour=hour exact=oclock",
    "hour=hour exact=oclock and? minute=sixty|half|quarter meridiem=meridiem?",
)
_PLAIN = (*_IN_FIGURES, "at=at? hour=hour")
_CLOCKS = (
    *_PLAIN,
    "hour=hour exact=oclock and? minute=few minutes",
    "hour=hour exact=oclock minute=few minutes second=few seconds",
    "hour=hour exact=oclock early=few minutes before",
    "hour=hour and minute=few|half|quarter meridiem=meridiem?",
    "hour=hour minute=sixty meridiem=meridiem",
    "at=at hour=hour minute=sixty",
    "meridiem=meridiem hour=hour exact=oclock|colon minute=sixty|half? minutes?",
    "hour=hour oclock? minus on? early=few|quarter",
    "a? minute=few|half|quarter minutes? past hour=hour oclock? meridiem=meridiem?",
    "a? early=fives|quarter minutes? before hour=dial oclock? meridiem=meridiem?",
    "early=halfway hour=hour oclock?",
    "minute=half hour=hour",
)
_TIMES = (_SMALL, "period=period", *_CLOCKS)
_ENDS = [f"period=period? {clock} period=period?".replace("=", "_end=") for clock in _CLOCKS]
_ZONES = (
    "in|time? zone=zone time?",
    "offset=offset",
    *(f"{clock} dash west=hour|hhmm" for clock in _IN_FIGURES),
    *(f"{clock} dash west=hour colon west=sixty" for clock in _IN_FIGURES),
)
_DAYS = (
    "ahead=ahead",
    "ahead=this period=period",
    "tonight=tonight",
    "this=this? weekday=weekday",
    "next=next weekday=weekday",
    "weekday=weekday next=next",
    "weekday=weekday skip? day=day",
    "week=week",
    "week=this|next weeks",
    "weeks week=next",
    "on day=day",
    "day=day th=th",
    "day=day th? skip|dash|slash? month=month",
    "month=month on? day=day th?",
    "dash|slash? year=year",
    *(f"year=year {sign} month=day {sign} day=day" for sign in ("dash", "slash", "dot")),
    *(
        f"first=day {sign} other=day {rest}"
        for sign in ("dash", "slash", "dotted=dot")
        for rest in ("dot?", f"{sign.removeprefix('dotted=')} year=year|yy")
    ),
)
_LENGTHS = (
    "in=in",
    "hours=amount|a hours and? minutes=sixty",
    "hours=amount colon minutes=sixty hours",
    *(
        phrase.replace("$", f"{unit}s")
        for unit in UNITS
        for phrase in (
            "and? $=amount|a $",
            "$=amount $=point $=decimals $",
            "$=amount and a? $=half $",
            "$=amount|a $ and? a? $=half|quarter",
            "$=$ and $=half|quarter",
            "a? $=half|quarter skip? a? $",
        )
    ),
)

ZONED_TIME = (*_TIMES, *_ZONES)
RANGE = (*_TIMES, *(f"to|and {end}" for end in _ENDS))
LENGTH = (_SMALL, *_LENGTHS, "hours=amount colon minutes=sixty", "minutes=few colon seconds=sixty")
MOMENT = (
    *(*ZONED_TIME, *_DAYS, *_LENGTHS, "months=amount|a months"),
    *(f"until {end}" for end in _ENDS),
    *(f"from {clock} to|and {end}" for clock in _PLAIN for end in _ENDS[: len(_PLAIN)]),
)


def readings(words: Sequence[Word], phrases: Sequence[str]) -> tuple[list[Slots], int]:
    """Every reading, and how many of the words the best attempt could use."""
    reached: dict[int, dict[object, Slots]] = {0: {(): {}}}
    for start in range(len(words)):
        for phrase in phrases if start in reached else ():
            for end, new in _matches(phrase.split(), words, start):
                for old in reached[start].values():
                    if not old.keys() & new.keys():
                        reached.setdefault(end, {})[*old.items(), *new.items()] = old | new
    return list(reached.get(len(words), {}).values()), max(reached)


def _matches(parts: list[str], words: Sequence[Word], at: int) -> Iterator[tuple[int, Slots]]:
    """A slot that a phrase names several times gets the values joined, as in "1" "." "5"."""
    if not parts:
        yield at, {}
        return
    slot, _, kinds = parts[0].removesuffix("?").rpartition("=")
    if parts[0].endswith("?"):
        yield from _matches(parts[1:], words, at)
    meanings = words[at].meanings if at < len(words) else {}
    for kind in kinds.split("|"):
        if kind in meanings:
            for end, rest in _matches(parts[1:], words, at + 1):
                own = {slot: meanings[kind] + rest.pop(slot, "")} if slot else {}
                yield end, own | rest
