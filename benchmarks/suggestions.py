"""How a player fares who always takes the first suggestion, against one who takes the snuggest fit.

Each deal is played twice, with seats swapped. The same level of the computer chooses both players'
patches, so they differ only in where they sew them.
"""

import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from benchmarks import reporting
from engine import ghost, suggestions, variants
from engine.moves import Buy, Move, Pass
from engine.position import Deal, Position
from engine.search.levels import number_of
from engine.search.novices import novice_at
from engine.variants import LEATHER, Patch
from tests.support.greedy import snuggest

Ranking = Callable[[Position, int, Patch], tuple[int, ...]]

Z_95 = 1.96
_TIMED = 2000  # placements
_UNHURRIED = 3600  # seconds, so that the depth alone ends a search and games repeat


RANKINGS: dict[str, Ranking] = {"suggested": suggestions.suggested, "snuggest": snuggest}


def choose(position: Position, level: str, seed: int) -> Move:
    if novice := novice_at(position, number_of(level)):
        return novice.choose(position, Random(seed))
    # Imported late, because it loads numba.
    from engine.search import player

    return player.choose(position, level, _UNHURRIED, seed)


def play(
    deal: Deal, seats: Sequence[Ranking | None], level: str, asked: list[tuple[Position, Patch]]
) -> Position:
    """A seat without a ranking sews where the computer would. `asked` gains what was ranked."""
    position, number = deal.start(), 0
    while not position.finished:
        move, ranking = choose(position, level, number), seats[position.mover]
        if ranking and not isinstance(move, Pass):
            patch = position.variant.patch(move.patch) if isinstance(move, Buy) else LEATHER
            move = replace(move, squares=ranking(position, position.mover, patch)[0])
            if len(asked) < _TIMED:
                asked.append((position, patch))
        position, number = position.play(move), number + 1
    return position


def times(asked: Sequence[tuple[Position, Patch]]) -> list[float]:
    """Each ranking's mean CPU time, uncached. They take turns, so a busy machine slows both."""
    spent = [0.0] * len(RANKINGS)
    for position, patch in asked:
        for index, ranking in enumerate(RANKINGS.values()):
            ghost.ranked.cache_clear()
            suggestions._ranked.cache_clear()
            start = time.process_time()
            ranking(position, position.mover, patch)
            spent[index] += time.process_time() - start
    return [seconds / len(asked) for seconds in spent]


def error(differences: Sequence[float]) -> float:
    """Half the 95% interval of a mean. The two games of a deal share its luck, so count as one."""
    deals = [(a + b) / 2 for a, b in zip(differences[::2], differences[1::2], strict=True)]
    return Z_95 * stdev(deals) / math.sqrt(len(deals)) if len(deals) > 1 else 0.0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--deals", type=reporting.positive, default=500)
    parser.add_argument("--seed", type=int, default=2026, help="of the deals")
    parser.add_argument("--variant", choices=variants.NAMES, default="classic")
    parser.add_argument("--level", choices=("beginner", "casual", "strong"), default="casual")
    parser.add_argument("--player", choices=RANKINGS, default="suggested")
    parser.add_argument("--opponent", choices=(*RANKINGS, "computer"), default="snuggest")
    options = parser.parse_args(arguments)
    variant, random = variants.load(options.variant), Random(options.seed)
    pair = RANKINGS[options.player], RANKINGS.get(options.opponent)
    asked: list[tuple[Position, Patch]] = []
    ends: list[tuple[Position, int]] = []
    for _ in range(options.deals):
        deal = Deal.shuffled(variant, random)
        for seat, seats in enumerate((pair, pair[::-1])):
            ends.append((play(deal, seats, options.level, asked), seat))
    figures: dict[str, object] = {"games": len(ends)}
    for name, other in (("player", 0), ("opponent", 1)):
        own = [(end, seat ^ other) for end, seat in ends]
        figures |= {
            f"{name}_wins": sum(end.winner == seat for end, seat in own),
            f"{name}_tiles": sum(end.players[seat].has_bonus for end, seat in own),
            f"{name}_empty": fmean(end.empty(seat) for end, seat in own),
            f"{name}_score": fmean(end.score(seat) for end, seat in own),
        }
    for name, measure in (("empty", Position.empty), ("score", Position.score)):
        leads = [measure(end, seat) - measure(end, 1 - seat) for end, seat in ends]
        figures |= {f"{name}_lead": fmean(leads), f"{name}_lead_error": error(leads)}
    new, old = times(asked)
    figures |= {"suggested_ms": 1000 * new, "snuggest_ms": 1000 * old, "time_ratio": new / old}
    reporting.report(figures, options.json)
    return 0


if __name__ == "__main__":
    sys.exit(main())
