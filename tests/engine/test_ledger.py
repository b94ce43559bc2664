import pytest

from engine import variants
from engine.ledger import Part, of_margin
from tests.support.positions import random_game


@pytest.mark.parametrize("name", variants.NAMES)
def test_the_parts_are_what_was_earned_and_paid_and_add_up_to_the_margin(name):
    for seed in range(20):
        game = random_game(name, seed)
        positions = game.positions()
        effects = [at.step(move)[1] for at, move in zip(positions, game.moves, strict=False)]
        signed = [(1 - 2 * effect.seat, effect) for effect in effects]
        parts = of_margin(positions, game.moves, 0)
        assert parts[Part.INCOME] == sum(sign * effect.income for sign, effect in signed)
        assert parts[Part.PRICES] == sum(-sign * effect.paid for sign, effect in signed)
        assert parts[Part.TIME] == sum(sign * effect.earned for sign, effect in signed)
        assert sum(parts.values()) == positions[-1].score(0) - positions[-1].score(1)
        assert of_margin(positions, game.moves, 1) == {part: -n for part, n in parts.items()}


def test_an_unfinished_game_counts_as_if_both_passed_from_there():
    game = random_game("classic", 1)
    positions = game.positions()[:21]
    end = positions[-1]
    scores = [end.projected(seat) - end.players[seat].time for seat in (0, 1)]
    assert sum(of_margin(positions, game.moves[:20], 0).values()) == scores[0] - scores[1]
