"""Nobody can keep the search, or the line for reviews, from the others."""

import asyncio
from collections import Counter

import pytest

from bot.features.coach.service.reviews import Reviews
from bot.game.runtime.fair_shares import Claim, FairShares, Purpose
from bot.game.services.refusals import TooFast
from tests.support.club import ANN, BOB, CAT, at, by, refusal_of


def served(claims, turns):
    """Who gets the worker, when each claim is made again as soon as it is served."""
    shares, order = FairShares(), []
    waiting = {shares.join(claim): (claim, seconds) for claim, seconds in claims}
    for _ in range(turns):
        claim, seconds = job = waiting.pop(shares.next_turn())
        order.append(job)
        shares.charge(claim, seconds)
        waiting[shares.join(claim)] = job
    return order


def seconds_by_person(order):
    totals = Counter()
    for claim, seconds in order:
        totals[claim.person] += seconds
    return totals


async def test_three_expert_games_get_no_more_of_the_search_than_one_easy_game():
    order = served([(Claim(ANN, Purpose.MOVE), 1)] * 3 + [(Claim(CAT, Purpose.MOVE), 0.1)], 220)
    totals = seconds_by_person(order)
    assert order[1][0].person == CAT and totals[ANN] == pytest.approx(totals[CAT], abs=1.1)


async def test_reviews_and_hints_go_on_beside_endless_moves_and_a_review_takes_less():
    claims = [Claim(ANN, Purpose.MOVE), Claim(BOB, Purpose.HINT), Claim(CAT, Purpose.REVIEW)]
    totals = seconds_by_person(served([(claim, 0.25) for claim in claims], 900))
    assert totals == pytest.approx({ANN: 100, BOB: 100, CAT: 25}, abs=1)


async def test_one_person_can_not_fill_the_line_for_the_search():
    shares = FairShares()

    async def ask(person):
        shares.join(Claim(person, Purpose.HINT))

    for _ in range(10):
        await ask(ANN)
    assert await refusal_of(ask(ANN)) is TooFast
    await ask(CAT)
    assert len(shares) == 11


async def test_a_person_has_one_place_in_the_line_for_reviews(club):
    for channel in (1, 2, 3):
        game = await club.start(channel, variant="classic")
        await club.do(club.services.turns.advance(at(game, game.mover)))
        await club.do(club.services.requests.resign(by(ANN, channel)))
    coach, places, judged, go_on = club.bot.coach, [], [], asyncio.Event()
    judge = coach._judge

    async def slowly(person, subject, progress):
        judged.append(person)
        await go_on.wait()
        return await judge(person, subject, progress)

    coach._judge = slowly
    first, second, third = [
        await club.services.of(Reviews).find(by(CAT, game=n)) for n in (1, 2, 3)
    ]
    asks = [(ANN, first)] * 12 + [(ANN, second), (CAT, third)]
    asked = [
        asyncio.create_task(coach.review(*ask, places.append, lambda *_: None)) for ask in asks
    ]
    while len(coach._line) < 2:
        await asyncio.sleep(0.001)
    go_on.set()
    await asyncio.gather(*asked)
    assert Counter(judged) == {ANN: 2, CAT: 1} and judged[-1] == ANN and set(places) == {1}


async def test_study_waits_for_live_games_and_is_not_charged_to_them():
    shares = FairShares()
    shares.charge(Claim("busy", Purpose.MOVE), 100)
    shares.charge(Claim("student", Purpose.STUDY), 5)
    claims = (
        Claim("idle", Purpose.STUDY),
        Claim("student", Purpose.STUDY),
        Claim("busy", Purpose.MOVE),
        Claim("student", Purpose.MOVE),
        Claim("other", Purpose.MOVE),
    )
    turns = [*map(shares.join, claims)]
    assert [turns.index(shares.next_turn()) for _ in turns] == [3, 4, 2, 0, 1]
