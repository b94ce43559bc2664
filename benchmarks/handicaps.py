"""Whether Even it out evens games out, with the computer's levels as the two players.

python -m benchmarks.handicaps --variant classic

Each pair plays many series of rematches, with no ratings to start from. A head start changes no
move, so the series are drawn from one pool of games for each pair. `--levels` measures the table
of the levels' strengths instead.
"""

import argparse
import secrets
import sys
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from statistics import fmean

from bot.features.challenges import rules
from bot.features.challenges.rules import Meeting
from engine import variants
from engine.position import Deal, Position
from engine.search.levels import EXPERT, LEVELS
from engine.search.player import choose

PAIRS = (2, 5), (3, 8), (6, 6)
FROM_GAME, FAIR = 6, (0.4, 0.6)
_GAMES = 20  # in a series
_SERIES = 400
_IMPROVES = 3, 6  # a player's level before and after, against level 8
_MATCHED = 2, 4, 6  # the levels of players who choose "Matched to me"
_EXPERTS_SECONDS = 0.25

_Play = Callable[[int, int, int], Position]  # from my level, theirs and my seat


def _played(name: str, levels: tuple[int, int], random: Random) -> Position:
    position = Deal.shuffled(variants.load(name), random).start()
    while not position.finished:
        level = levels[position.mover]
        move = choose(position, level, _EXPERTS_SECONDS, random.getrandbits(31), None)
        position = position.play(move)
    return position


def _pools(name: str, size: int, random: Random) -> _Play:
    @cache
    def game(levels: tuple[int, int], _: int) -> Position:
        return _played(name, levels, random)

    return lambda mine, theirs, seat: game(
        (theirs, mine) if seat else (mine, theirs), random.randrange(size // 2)
    )


def series(
    play: _Play, name: str, levels: Sequence[int], theirs: int | None, seat: int
) -> list[bool]:
    """Return whether I won each game, with my level in each. None is a matched computer."""
    variant = variants.load(name)
    meetings: list[Meeting] = []
    won = []
    for mine in levels:
        recent = meetings[: rules.LOOKED_BACK]
        if theirs is None:
            level, head_start = rules.against_computer(recent, variant, seat)
        else:
            level, head_start = theirs, rules.between(recent, 0, variant, seat)
        end = play(mine, level, seat)
        margin = end.score(seat) - end.score(1 - seat)
        won.append(margin + head_start > 0 if margin + head_start else end.first_home == seat)
        meetings.insert(0, Meeting(margin, seat, variant.edition, level))
        seat = 1 - seat
    return won


def _shares(play: _Play, name: str, levels: Sequence[int], theirs: int | None) -> list[float]:
    """Return the share that I win of the first games, of the second, and so on."""
    all_series = [series(play, name, levels, theirs, number % 2) for number in range(_SERIES)]
    return [*map(fmean, zip(*all_series, strict=True))]


def _told(shares: Sequence[float]) -> str:
    return " ".join(f"{share:.0%}" for share in shares)


def _strengths(name: str, games: int, random: Random) -> list[int]:
    strengths = [0.0]
    for level in LEVELS[1:]:
        count = games // 4 if level >= EXPERT - 1 else games
        pairs = ((level, level - 1), (level - 1, level))
        ends = [(seat, _played(name, pairs[seat], random)) for seat in (0, 1) * (count // 2)]
        strengths.append(strengths[-1] + fmean(e.score(s) - e.score(1 - s) for s, e in ends))
    return [*map(round, strengths)]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.handicaps", description=__doc__)
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--games", type=int, default=200, help="in the pool of each pair")
    parser.add_argument("--levels", action="store_true")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    options = parser.parse_args(arguments)
    name, random = options.variant, Random(options.seed)
    print(f"{name}, seed {options.seed}", flush=True)
    if options.levels:
        print("Each level's lead over level 1:", *_strengths(name, options.games, random))
        return 0
    play = _pools(name, options.games, random)
    is_fair = True
    for mine, theirs in (*PAIRS, *((level, None) for level in _MATCHED)):
        shares = _shares(play, name, [mine] * _GAMES, theirs)
        early, later = shares[: FROM_GAME - 1], shares[FROM_GAME - 1 :]
        print(
            f"Level {mine} against {theirs or 'a matched computer'} wins {_told(early)}, and then "
            f"{fmean(later):.1%} ({min(later):.0%} to {max(later):.0%} in any one game)",
            flush=True,
        )
        is_fair &= FAIR[0] <= fmean(later) <= FAIR[1]
    before, after = _IMPROVES
    shares = _shares(play, name, [before] * _GAMES + [after] * 12, 8)[_GAMES:]
    print(f"A player who goes from level {before} to {after} overnight then wins {_told(shares)}")
    return int(not is_fair)


if __name__ == "__main__":
    sys.exit(main())
