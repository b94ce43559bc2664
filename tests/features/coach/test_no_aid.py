"""The engine's view of a game that is being played is not to be had through a record."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.challenges.service import Challenges, Proposal
from bot.features.coach.refusals import DealInPlay
from bot.features.coach.service.reviews import Reviews
from bot.features.daily import rules
from bot.features.daily.rules import DailyDeal
from bot.features.daily.service import Daily
from bot.game.model.days import closes_at, day_of
from bot.game.model.seats import Computer
from bot.game.services.venue import Venue
from engine import variants
from engine.moves import Buy, Pass
from engine.position import Deal
from engine.records import Record
from tests.support.club import ANN, BOB, CAT, at, by, refusal_of
from tests.support.databases import execute
from tests.support.positions import random_game


def respelt(game, random):
    """A record of the same offer and quilts, with the rest of the circle in any order."""
    record, position = game.history.record, game.position
    bought = [move.patch for move in record.moves if isinstance(move, Buy)]
    far = list(position.circle[3 if len(bought) > 2 else 6 :])
    random.shuffle(far)
    near = [patch for patch in position.circle if patch not in far]
    return Record(replace(record.deal, circle=(*bought, *near, *far)), record.moves)


@pytest.mark.parametrize("variant", ["classic", "express"])
async def test_a_live_position_is_refused_however_its_record_is_spelt(club, variant):
    game, reviews = await club.start(variant=variant), club.services.of(Reviews)
    for seed in range(5):
        game = await club.play(game, 2)
        record = respelt(game, Random(seed))
        end = record.positions()[-1]
        assert (end.players, end.offer) == (game.position.players, game.position.offer)
        assert await refusal_of(reviews.attach(by(CAT), record)) is DealInPlay
    await club.do(club.services.requests.resign(at(game, ANN)))
    assert await reviews.attach(by(CAT), record)


async def test_so_is_that_of_a_game_from_before_an_upgrade(club):
    game = await club.play(await club.start(variant="classic"), 8)
    await execute(club.url, "UPDATE turns SET offer_key = NULL")
    attaching = club.services.of(Reviews).attach(by(CAT), respelt(game, Random(0)))
    assert await refusal_of(attaching) is DealInPlay


async def test_so_is_that_of_an_attempt_at_the_daily_deal(small_club):
    club, deal = small_club, Deal.shuffled(variants.load(rules.VARIANT), Random(1))
    await club.services.of(Daily).offer(dealt := DailyDeal(day_of(club.time), deal, 5))
    game = await club.do(club.services.of(Daily).open(by(ANN), Venue(), dealt))
    for _ in range(3):
        await club.move(await club.stored(game.id))
    record = respelt(await club.stored(game.id), Random(0))
    assert await refusal_of(club.services.of(Reviews).attach(by(CAT), record)) is DealInPlay
    club.time = closes_at(dealt.day) + 1
    assert await club.services.of(Reviews).attach(by(CAT), record)


@pytest.mark.parametrize("by_how_many", [1, -1, 7])
async def test_a_live_deal_is_refused_however_its_circle_is_turned(small_club, by_how_many):
    deal = (await small_club.start(variant="classic")).history.deal
    turned = replace(deal, circle=deal.circle[by_how_many:] + deal.circle[:by_how_many])
    attaching = small_club.services.of(Reviews).attach(by(CAT), Record(turned, (Pass(),)))
    assert await refusal_of(attaching) is DealInPlay


async def test_no_hint_is_given_in_a_game_that_was_steered_to_a_live_position(small_club):
    club = small_club
    live = await club.play(await club.start(variant="classic"), 8)
    proposal = Proposal(Computer("1"), seat=live.position.mover, start=respelt(live, Random(0)))
    await club.do(club.services.of(Challenges).challenge(by(CAT, 2), Venue(), proposal))
    assert await refusal_of(club.bot.coach.hint(by(CAT, 2))) is DealInPlay


async def test_other_records_are_reviewed_beside_many_live_games(small_club):
    club = small_club
    for channel in range(1, 21):
        await club.play(await club.start(channel), channel % 8)
    for seed in range(1000, 1030):
        assert await club.services.of(Reviews).attach(by(CAT), random_game("express", seed))


async def test_the_daily_opponent_keeps_its_answers_when_the_engine_changes(club, monkeypatch):
    deal = Deal.shuffled(variants.load(rules.VARIANT), Random(1))
    await club.services.of(Daily).offer(dealt := DailyDeal(day_of(club.time), deal, 5))

    async def attempt(user):
        game = await club.do(club.services.of(Daily).open(by(user), Venue(), dealt))
        while (game := await club.stored(game.id)).live:
            await club.move(game)
        return game.history.record.moves

    before = await attempt(ANN)
    await club.restart(down_for=60)
    choose = club.bot.runtime.computer.choose
    weaker = lambda urgency, position, _, seed: choose(urgency, position, 1, seed)  # noqa: E731
    monkeypatch.setattr(club.bot.runtime.computer, "choose", weaker)
    assert await attempt(BOB) == before
