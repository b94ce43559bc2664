"""The kernel's rules against the main engine's."""

from random import Random

import pytest

from engine import variants
from engine.position import Deal
from engine.search.compiling import bound
from engine.search.layout import INFINITY, NOBODY, PASS, POINT, SPLIT
from engine.search.loading import load_position, memory_for
from engine.search.player import memory
from engine.search.quilts import appraise
from engine.search.root import lines_of
from engine.search.rules import play
from engine.search.tree import search
from engine.squares import cells_of, mask_of, whole
from tests.engine.search.games import positions


def kernel_view(state):
    seats = [
        (seat["low"].item() | seat["high"].item() << SPLIT, *seat.item()[2:6])
        for seat in state.seats
    ]
    circle = tuple(state.circle[: state.count])
    return seats, circle, state.waiting, state.mover, state.owed, state.tile_owner, state.first_home


def engine_view(position):
    quilt = whole(position.variant.side)
    seats = [
        (quilt & ~player.filled, player.buttons, player.income, player.time, position.empty(seat))
        for seat, player in enumerate(position.players)
    ]
    owner = next((seat for seat in (0, 1) if position.players[seat].has_bonus), NOBODY)
    home = NOBODY if position.first_home is None else position.first_home
    waiting = len(position.reserve)
    return seats, position.circle, waiting, position.mover, position.leather_owed, owner, home


@pytest.mark.slow
@pytest.mark.parametrize("name", variants.NAMES)
def test_whole_games_agree_move_by_move(name):
    variant, random = variants.load(name), Random(name)
    # One memory only lists moves. The other plays on from its own states, so errors would add up.
    lister, m = memory(variant), memory_for(variant)
    seen = set()
    for game in range(18):
        position, ply = Deal.shuffled(variant, random).start(), 0
        load_position(m, position)
        while not position.finished:
            lines = lines_of(lister, position)
            assert sorted(map(str, position.legal_moves())) == sorted(str(x.move) for x in lines)
            tidy = [line for line in lines if line.place == 0 and line.action != PASS]
            line = random.choice(tidy if tidy and random.random() < (game % 3) * 0.5 else lines)
            free = engine_view(position)[0][position.mover][0] & ~getattr(line.move, "squares", 0)
            high, low = divmod(free, 1 << SPLIT)
            looks = bound(appraise, m)(low, high, m.states[ply].tile_open)
            bound(play, m)(ply, line.action, line.spot, *looks)
            (position, effect), ply = position.step(line.move), ply + 1
            assert kernel_view(m.states[ply]) == engine_view(position)
            seen |= {key for key in ("bonus_won", "reserve_joined") if getattr(effect, key)}
        value = bound(search, m)(ply, 1, -INFINITY, INFINITY, 0)
        assert round(value / POINT) == position.score(0) - position.score(1)
        assert (value < 0) == position.winner
    assert seen == {"reserve_joined" if variant.reserve_ids else "bonus_won"}


def test_the_weights_treat_a_quilt_and_its_mirror_image_alike():
    m = memory(variants.load("express"))

    def room(cells):
        high, low = divmod(mask_of(cells), 1 << SPLIT)
        return bound(appraise, m)(low, high, 0)[0]

    rooms = set()
    for position in positions("express", seed=1):
        free = cells_of(whole(7) & ~position.players[0].filled)
        assert room((6 - x, y) for x, y in free) == pytest.approx(room(free), abs=8)
        assert room((y, x) for x, y in free) == pytest.approx(room(free), abs=8)
        rooms.add(room(free))
    assert len(rooms) > 5
