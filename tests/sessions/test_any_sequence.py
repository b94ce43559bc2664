"""Arbitrary actions by arbitrary people: each is made or refused, and the store stays sound."""

from random import Random

import pytest

from bot.front.controls import Adjustment
from bot.front.exchange import REFUSED
from bot.sessions.lobby import Terms, Venue
from bot.store.rows import Shards
from bot.words.refusals import worded
from tests.sessions.table import ANN, BOB, CAT, GUILD, by

ADJUSTMENTS = [how.word for how in Adjustment]


def some_action(random, club, game):
    row, fitting = game.row, game.fitting
    user = random.choice([game.mover or ANN] * 10 + [ANN, BOB, CAT])
    who = by(user, game=row.id, step=row.step - (random.random() < 0.1))
    patch, yes = fitting.patch.id if fitting else 1, random.random() < 0.7
    taps = random.choices([*ADJUSTMENTS[:6], "confirm", "cancel"], k=3)
    weighted = [
        (20, lambda: club.turns.choose(who, random.choice([1, 2, 3, 1, 2, 3, 0, 4]))),
        (
            20,
            lambda: club.turns.place(
                who, random.choice([None, None, None, None, "c3", "a1 b1", "?", "z9"])
            ),
        ),
        (
            8,
            lambda: club.turns.adjust(who, patch, random.choice(ADJUSTMENTS), random.randint(0, 9)),
        ),
        (8, lambda: club.turns.tap(who, taps)),
        (14, lambda: club.turns.advance(who)),
        (2, lambda: club.turns.cancel(who)),
        (4, lambda: club.requests.undo(who)),
        (6, lambda: club.requests.answer(who, random.choice(["undo", "undo", "abort"]), allow=yes)),
        (3, lambda: club.requests.judge_lateness(who, claim=not yes)),
        (0.5, lambda: club.requests.abort(who)),
        (0.3, lambda: club.requests.resign(who)),
        (2, lambda: club.members.prefer(user, auto_pass=yes, text_mode=not yes)),
        (3, lambda: club.timekeeper.tick(Shards())),
        (
            1 if row.open else 60,
            lambda: club.lobby.challenge(by(ANN), Venue(), Terms(BOB, "express", "2m")),
        ),
        (1 if game.live else 30, lambda: club.lobby.accept(who, Venue())),
    ]
    weights, actions = zip(*weighted, strict=True)
    return random.choices(actions, weights)[0]()


@pytest.mark.parametrize("seed", [1, 2])
async def test_any_sequence_of_actions(table, seed):
    random, club, made = Random(seed), table.club, 0
    game = await table.start(clock="2m")
    for _ in range(300):
        table.time += random.choice([0, 1, 5, 60])
        refused = False
        try:
            await some_action(random, club, game)
        except REFUSED as refusal:
            refused = bool(worded(refusal))
        latest = await club.store.games.latest(1, "challenge", "live", "over", "void")
        before, remembered, game = (
            game,
            await club.ledger.load(latest.id),
            await table.stored(latest.id),
        )
        assert game == remembered and (game == before or not refused)
        row, made = game.row, made + (game.row.step != before.row.step)
        assert (row.held_channel == 1) == row.open == (row.wake_at is not None)
        assert not (game.live and game.position.finished)
        if game.live and game.position.leather_owed:
            assert game.fitting.patch.id == 0
        elif game.fitting:
            assert game.live and game.fitting.patch in game.position.offer
    assert made > 20, "the sequence hardly played"
    standings = club.store.standings
    decided = [
        past for past in await standings.history(GUILD, ANN, 0, 99) if past.winner is not None
    ]
    rating = await standings.rating(GUILD, "express", ANN)
    assert len(decided) == (rating.games if rating else 0)
