"""How often the lesson names a planted habit, and how often it finds one in the expert.

python -m benchmarks.habits --variant classic

Each of the players in `benchmarks.habitual` meets level 6 on fresh deals, from both seats. The
expert plays itself with the work that it has in the bot, and both of its sides count.
"""

import argparse
import secrets
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from benchmarks import habitual
from engine import habits, variants
from engine.habits import Decision, Habit
from engine.moves import Move
from engine.position import Deal, Position
from engine.search.answers import FIRST_LOOK
from engine.search.coach import assess
from engine.search.levels import EXPERT
from engine.search.player import choose
from engine.variants import Variant

NAMED_AT_LEAST, SPARED_AT_LEAST = 0.8, 0.9
_OPPONENT = 6

_Player = Callable[[Position, Random], Move]


def _level(number: int, position: Position, random: Random) -> Move:
    return choose(position, number, 1.0, random.getrandbits(31), None)


def lessons(
    variant: Variant, players: dict[int, _Player], seconds: float, random: Random
) -> list[Habit | None]:
    """Play one game, and return the habit that is named for each of these seats."""
    position = Deal.shuffled(variant, random).start()
    decisions: dict[int, list[Decision]] = {seat: [] for seat in players}
    while not position.finished:
        move = players.get(position.mover, partial(_level, _OPPONENT))(position, random)
        if position.mover in players and not position.must_pass:
            found = assess(position.as_seen(), move, seconds)
            decisions[position.mover].append(Decision(position, move, found))
        position = position.play(move)
    return [*map(habits.chief, decisions.values())]


def _told(named: Counter[Habit | None], right: Habit | None) -> str:
    others = ", ".join(f"{h or 'none'} {n}" for h, n in named.most_common() if h is not right)
    return f"{named[right]} of {named.total()}" + (f" ({others})" if others else "")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.habits", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--games", type=int, default=20, help="for each habit, and the expert")
    parser.add_argument("--seconds", type=float, default=FIRST_LOOK)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    options = parser.parse_args(arguments)
    print(f"{options.games} games of {options.variant} for each, seed {options.seed}", flush=True)
    random = Random(options.seed)
    play = partial(lessons, variants.load(options.variant), seconds=options.seconds, random=random)
    shares = []
    for habit in Habit:
        named = Counter[Habit | None]()
        kinds = habitual.kinds_with(habit)
        for game in range(options.games):
            named.update(play({game % 2: partial(kinds[game // 2 % len(kinds)], habit)}))
        print(f"{habit}: named in {_told(named, habit)}", flush=True)
        shares.append(named[habit] / named.total())
    named = Counter()
    for _ in range(options.games // 2):
        named.update(play(dict.fromkeys((0, 1), partial(_level, EXPERT))))
    print(f"the expert: none in {_told(named, None)}")
    return int(min(shares) < NAMED_AT_LEAST or named[None] < SPARED_AT_LEAST * named.total())


if __name__ == "__main__":
    sys.exit(main())
