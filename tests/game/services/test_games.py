"""Making games, who may see them, and what they count for."""

import json
from dataclasses import replace

from bot.features.challenges.service import Challenges, Proposal
from bot.features.coach.rules import ReviewedGame
from bot.features.coach.service.reviews import Reviews
from bot.features.ratings.service import Standings
from bot.game.model.seats import Computer
from bot.game.services.refusals import NothingToUndo
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, SERVER, by, refusal_of
from tests.support.databases import execute
from tests.support.positions import random_game

RECORD = random_game("express", 1)


async def test_a_game_can_begin_at_a_position_and_no_takeback_goes_before_it(club):
    moves = next(n for n, at in enumerate(RECORD.positions()) if n > 5 and not at.must_pass)
    start = replace(RECORD, moves=RECORD.moves[:moves])
    seat = start.positions()[-1].mover
    proposal = Proposal(Computer("casual"), seat=seat, start=start)
    await club.do(club.services.of(Challenges).challenge(by(ANN), Venue(), proposal))
    assert (await club.stored()).position == RECORD.positions()[moves]
    assert await refusal_of(club.services.requests.undo(by(ANN))) is NothingToUndo


async def test_the_rating_chart_outlasts_any_number_of_unrated_games(club, monkeypatch):
    monkeypatch.setattr("bot.features.ratings.service._PLOTTED", 3)
    for rated in [True] * 4 + [False] * 3:
        await club.both_move(await club.start(rated=rated))
        await club.do(club.services.requests.resign(by(ANN)))
        club.time += 1
    stats = await club.services.of(Standings).stats(SERVER, BOB, asker=BOB)
    course = stats.courses["express"]
    assert len(course) == 4 and (course[0], course[-1]) == (1579, stats.ratings["express"].rating)


async def test_a_review_that_cannot_be_read_counts_as_none(club):
    game = await club.play(await club.start())
    verdicts = json.dumps([{"best": "pasz", "reasons": []}] * len(game.history.effects))
    await execute(club.url, f"INSERT INTO reviews VALUES (1, '{verdicts}')")
    assert await club.services.of(Reviews).of(ReviewedGame.of_game(game)) is None
