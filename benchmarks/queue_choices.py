"""How many of those who join the queue get a game, if it offers two kinds of game or twelve.

A seeded model, not real players. People come at random; half want a quick game, and half a slow
one. Each has a favourite among the six kinds of that speed, most often Classic. Ratings are
left out, since they only delay a pairing. Of twelve, a person joins their favourite, unless they
are flexible and see someone waiting for another kind of that speed. Of two, all take what is
offered, except in `two_picky`: there, those who aren't flexible go away without their favourite,
and count as unpaired.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks import reporting
from bot.features.queue.rules import PACES, VARIANTS, GameKind, longest_wait, on_offer
from bot.game.model.pace import DAY

_PEOPLE = 50_000
_POPULARITY = dict(zip(VARIANTS, (6, 3, 1), strict=True))
_KINDS = [GameKind(variant, pace) for variant in VARIANTS for pace in PACES]


class Person(NamedTuple):
    favourite: GameKind
    flexible: bool


def of_twelve(person: Person, waiting: list[GameKind]) -> GameKind:
    if person.favourite in waiting or not person.flexible:
        return person.favourite
    alike = (kind for kind in waiting if kind.pace.quick == person.favourite.pace.quick)
    return next(alike, person.favourite)


def of_two(person: Person, waiting: list[GameKind]) -> GameKind:
    quick, slow = on_offer(dict.fromkeys(waiting, 1))
    return quick if person.favourite.pace.quick else slow


def of_two_or_none(person: Person, waiting: list[GameKind]) -> GameKind | None:
    offered = of_two(person, waiting)
    return offered if person.flexible or offered == person.favourite else None


def paired(
    choose: Callable[[Person, list[GameKind]], GameKind | None], a_day: float, flexible: float
) -> dict[str, float]:
    """The percentage of people who get a game, by speed."""
    random = Random(1)
    weights = [_POPULARITY[kind.variant] for kind in _KINDS]
    lapses: dict[GameKind, float] = {}
    came = {"quick": 0, "slow": 0}
    met = came.copy()
    now = 0.0
    for favourite in random.choices(_KINDS, weights, k=_PEOPLE):
        now += random.expovariate(a_day / DAY)
        lapses = {kind: at for kind, at in lapses.items() if at > now}
        speed = "quick" if favourite.pace.quick else "slow"
        came[speed] += 1
        kind = choose(Person(favourite, random.random() < flexible), list(lapses))
        if kind in lapses:
            del lapses[kind]
            met[speed] += 2
        elif kind:
            lapses[kind] = now + longest_wait(kind.pace)
    return {speed: 100 * met[speed] / came[speed] for speed in came}


def main() -> None:
    parser = reporting.parser(__doc__)
    parser.add_argument("--a-day", type=reporting.positive, default=20, help="people who join")
    parser.add_argument("--flexible", type=reporting.share, default=0.7, help="their share")
    options = parser.parse_args()
    figures = {}
    for name, choose in {"two": of_two, "two_picky": of_two_or_none, "twelve": of_twelve}.items():
        for speed, share in paired(choose, options.a_day, options.flexible).items():
            figures[f"{name}_{speed}_percent"] = share
    reporting.report(figures, options.json)


if __name__ == "__main__":
    main()
