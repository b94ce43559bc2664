"""Learn the network that values a position, from games that the search plays against itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, cast

import numba
import numpy as np

from engine.position import Deal
from engine.search.compiling import Struct, bound, compiled, field
from engine.search.layout import (
    BITS,
    HIDDEN,
    INFINITY,
    INPUTS,
    LEATHER,
    PASS,
    PATCHES,
    PLIES,
    POINT,
    Array,
    Memory,
)
from engine.search.loading import load_position
from engine.search.quilts import GAPS, recall
from engine.search.rules import finished, lead, play, result
from engine.search.tree import search
from engine.search.value import GROUPS, OUTPUTS, STARTS, inputs
from engine.variants import Variant

EXPLORE = 0.07  # the share of moves made at random, so that the network also sees poor positions
TRACE = 0.75
BATCH = 4096
DECAY = 0.3
_ORDERED_GROUPS = (0, 1, 2, 3, 5, 6, 7, 8)  # time, buttons, income and empty squares
_PROSPECT_GROUPS = (4, 9)
_CIRCLE_GROUPS = range(13, 19)

_numba: Any = numba


class Game(Struct):
    rows: Array = field("i2", PLIES, len(GROUPS) + 1)  # the last is that of the output weights
    rooms: Array = field("f4", PLIES, 2)
    target: Array = field("f4", PLIES)  # the margin still to be made, beyond the lead
    value: Array = field("f4", PLIES)
    explored: Array = field("i1", PLIES)


@dataclass(frozen=True)
class Samples:
    rows: Array
    rooms: Array
    target: Array

    @classmethod
    def joined(cls, parts: Sequence["Samples"]) -> "Samples":
        columns = zip(*((part.rows, part.rooms, part.target) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


@compiled
def play_game(m: Memory, game: Game, depth: int, seed: int) -> int:
    np.random.seed(seed)
    m.salt, m.node_limit = seed << 20, 1 << 62
    ply = 0
    while not finished(m, m.states[ply]):
        state, frame = m.states[ply], m.frames[ply]
        rows, room, other_room, game.rows[ply, -1] = inputs(m, state)
        game.rooms[ply, 0], game.rooms[ply, 1] = room / 2**BITS, other_room / 2**BITS
        for group in range(len(rows)):
            game.rows[ply, group] = rows[group]
        # A root that found itself in the table would return early and name no move.
        m.salt += 1
        for step in range(2 - depth % 2, depth + 1, 2):
            game.value[ply] = search(m, ply, step, -INFINITY, INFINITY, 0) / POINT
        action, choice, seat = frame.best_action, frame.best_rank, state.seats[state.mover]
        game.explored[ply] = not state.owed and np.random.random() < EXPLORE
        if game.explored[ply]:
            action, choice = np.random.randint(PASS, min(state.count, 3)), np.random.randint(4)
        options = frame.options[0]
        if action != PASS:
            patch = LEATHER if state.owed else state.circle[action]
            recall(m, seat.low, seat.high, patch, state.tile_open, options)
            choice = max(0, min(choice, options.count - 1))
            if not options.count or m.cost[patch] > seat.buttons:
                action = PASS
        play(m, ply, action, options.spot[choice], options.room[choice], options.prospect[choice])
        ply += 1
    outcome = result(m, m.states[ply]) / POINT * (1 - 2 * m.states[ply].mover)
    for back in range(ply - 1, -1, -1):
        trace = 0.0 if game.explored[back] else TRACE
        outcome = trace * outcome + (1 - trace) * game.value[back]
        game.target[back] = outcome * (1 - 2 * m.states[back].mover) - lead(m, m.states[back])
    return ply


def self_play(m: Memory, variant: Variant, games: int, depth: int, random: Random) -> Samples:
    game, parts = Game.zeroed(), []
    play_out = bound(play_game, m)
    for _ in range(games):
        load_position(m, Deal.shuffled(variant, random).start())
        plies = play_out(game, depth, random.getrandbits(31))
        columns = game.rows, game.rooms, game.target
        parts.append(Samples(*(column[:plies].copy() for column in columns)))
    return Samples.joined(parts)


def _backpropagate(table: Array, rows: Array, rooms: Array, target: Array, slope: Array) -> float:
    """Add the gradient of the squared error to `slope`, and return that error's mean."""
    width = table.shape[1]  # loops of a constant length would be unrolled, not vectorised
    hidden = np.empty(width, np.float32)
    loss = 0.0
    for sample in range(len(target)):
        first, second = rooms[sample, 0], rooms[sample, 1]
        output = np.uint64(rows[sample, -1])
        for unit in range(width):
            hidden[unit] = first * table[0, unit] + second * table[1, unit]
        for group in range(rows.shape[1] - 1):
            row = np.uint64(rows[sample, group])
            for unit in range(width):
                hidden[unit] += table[row, unit]
        error = -target[sample]
        for unit in range(width):
            hidden[unit] = max(hidden[unit], np.float32(0))
            error += hidden[unit] * table[output, unit]
        loss += error * error
        for unit in range(width):
            slope[output, unit] += error * hidden[unit]
            hidden[unit] = error * table[output, unit] if hidden[unit] > 0 else np.float32(0)
            slope[0, unit] += first * hidden[unit]
            slope[1, unit] += second * hidden[unit]
        for group in range(rows.shape[1] - 1):
            row = np.uint64(rows[sample, group])
            for unit in range(width):
                slope[row, unit] += hidden[unit]
    return loss / len(target)


_gradient = cast(Callable[..., float], _numba.njit(fastmath=True)(_backpropagate))


def _smooth_curves() -> Array:
    """Ramps and bumps over the inputs that are quantities, so that neighbours learn together."""
    spans = [(STARTS[group], GROUPS[group]) for group in _ORDERED_GROUPS]
    spans += [(STARTS[g] + holes * GAPS, GAPS) for g in _PROSPECT_GROUPS for holes in range(4)]
    curves = []
    for start, size in spans:
        along = np.linspace(0, 1, size)
        bumps = [np.maximum(0, 1 - 7 * abs(along - peak)) for peak in np.linspace(0, 1, 8)]
        for shape in (4 * (along - 0.3), *bumps):
            curves.append(np.zeros(INPUTS, np.float32))
            curves[-1][start : start + size] = shape
    # Rows that differ only in the phase, or in who can pay for a patch, share most of their worth.
    kin = [(OUTPUTS, STARTS[0] - OUTPUTS)]
    for group in _CIRCLE_GROUPS:
        size = GROUPS[group] // PATCHES
        kin += [(start, size) for start in range(STARTS[group], STARTS[group + 1], size)]
    for start, size in kin:
        curves.append(np.zeros(INPUTS, np.float32))
        curves[-1][start : start + size] = 1
    return np.array(curves).T


class Learner:
    """Adam on the network's table, kept as a sum of smooth curves and a decaying remainder."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._curves = _smooth_curves()
        shape = INPUTS + self._curves.shape[1], HIDDEN
        self._weights = self._random.normal(0, 0.1, shape).astype(np.float32)
        self._weights[OUTPUTS:INPUTS] *= 0.3
        self._weights[INPUTS + self._curves[OUTPUTS].argmax()] = np.resize([0.35, -0.35], HIDDEN)

    @property
    def table(self) -> Array:
        return self._weights[:INPUTS] + self._curves @ self._weights[INPUTS:]

    @property
    def rounded(self) -> Array:
        """The table as the kernel takes it."""
        return np.round(self.table * 2**BITS).astype(np.int16)

    def error(self, samples: Samples) -> float:
        """The root of the mean squared error, in points."""
        table = self.table
        loss = _gradient(table, samples.rows, samples.rooms, samples.target, np.zeros_like(table))
        return float(np.sqrt(loss))

    def fit(self, samples: Samples, epochs: int, rate: float) -> None:
        count = len(samples.target)
        steps = max(1, epochs * count // BATCH)
        mean, square = np.zeros_like(self._weights), np.zeros_like(self._weights)
        for step in range(1, steps + 1):
            batch = self._random.integers(count, size=BATCH)
            slope = np.zeros((INPUTS, HIDDEN), np.float32)
            rows, rooms = samples.rows.take(batch, 0), samples.rooms.take(batch, 0)
            _gradient(self.table, rows, rooms, samples.target[batch], slope)
            # The small constant keeps unused rows from sinking into slow denormal numbers.
            slope = np.concatenate([slope, self._curves.T @ slope]) + np.float32(1e-12)
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            pace = rate * min(step / 50, 1 - step / (steps + 1))
            self._weights -= pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1)
            self._weights[OUTPUTS:INPUTS] *= 1 - pace * DECAY / 10
