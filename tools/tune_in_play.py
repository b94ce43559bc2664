"""Tune the quilt patterns again, in real games that the search plays against itself.

Solitaire knows nothing of the clock, the purse or the race for the tile. Here each position's
error is shared among the patterns of both quilts, while the network stays as it is.
"""

from collections.abc import Sequence
from random import Random

from engine.position import Deal
from engine.search.compiling import bound, compiled
from engine.search.layout import POINT, Array, Memory
from engine.search.loading import load_position
from engine.search.quilts import plan_for, window
from engine.search.rules import lead
from engine.search.value import estimate
from engine.variants import Variant
from tools.tune_network import Game, play_game
from tools.tune_quilts import Solitaire, solitaire_of

DEPTH = 3
RATE = 4e-5  # at first; it falls to a twentieth of that
_BATCH = 500  # games, after which the cache of placements is too old


@compiled
def _learn(m: Memory, game: Game, mirrors: Solitaire, plies: int, rate: float) -> None:
    for ply in range(plies):
        state = m.states[ply]
        error = game.target[ply] + lead(m, state) - estimate(m, state) / POINT
        for index in range(2):
            seat, nudge = state.seats[index], rate * (error if index == state.mover else -error)
            plan, stage = plan_for(m, seat.low, seat.high, state.tile_open)[0], m.stage[seat.empty]
            for row in range(m.side - 2):
                for column in range(m.side - 2):
                    pattern = window(seat.low, seat.high, row, column)
                    for image in range(8):
                        y = mirrors.images[row, column, image, 0]
                        x = mirrors.images[row, column, image, 1]
                        block = mirrors.plan_images[image, plan]
                        m.patterns[block, stage, y, x, mirrors.pattern_images[image, pattern]] += (
                            nudge
                        )


def tune_in_play(m: Memory, edition: Sequence[Variant], games: int, seed: int) -> None:
    game, mirrors, random = Game.zeroed(), solitaire_of(edition[0]), Random(f"in play {seed}")
    play_out, learn = bound(play_game, m), bound(_learn, m)
    cache: Array = m.cache
    for number in range(games):
        load_position(m, Deal.shuffled(edition[number % len(edition)], random).start())
        plies = play_out(game, DEPTH, random.getrandbits(31))
        learn(game, mirrors, plies, RATE * (1 - 0.95 * number / games))
        if number % _BATCH == _BATCH - 1:
            cache.fill(0)
        if number % 100_000 == 99_999:
            print(f"in play: {number + 1:,} games")
