"""Making games, who may see them, and what they count for."""

import json
from dataclasses import replace

from bot.model.refusals import Why
from bot.model.review import Subject
from bot.model.seats import Computer
from bot.services.lobby import Proposal, Venue
from tests.club import ANN, BOB, SERVER, by, refusal_of
from tests.hosting.databases import execute
from tests.positions import random_game

RECORD = random_game("express", 1)


async def test_a_game_can_begin_at_a_position_and_no_takeback_goes_before_it(club):
    moves = next(n for n, at in enumerate(RECORD.positions()) if n > 5 and not at.must_pass)
    start = replace(RECORD, moves=RECORD.moves[:moves])
    seat = start.positions()[-1].mover
    proposal = Proposal(Computer("casual"), seat=seat, start=start)
    await club.do(club.services.lobby.challenge(by(ANN), Venue(), proposal))
    assert (await club.stored()).position == RECORD.positions()[moves]
    assert await refusal_of(club.services.requests.undo(by(ANN))) is Why.NOTHING_TO_UNDO


async def test_the_rating_chart_outlasts_any_number_of_unrated_games(club, monkeypatch):
    monkeypatch.setattr("bot.services.standings._PLOTTED", 3)
    for rated in [True] * 4 + [False] * 3:
        await club.both_move(await club.start(rated=rated))
        await club.do(club.services.requests.resign(by(ANN)))
        club.time += 1
    stats = await club.services.standings.stats(SERVER, BOB, asker=BOB)
    course = stats.courses["express"]
    assert len(course) == 4 and (course[0], course[-1]) == (1579, stats.ratings["express"].rating)


async def test_a_review_that_cannot_be_read_counts_as_none(club):
    game = await club.play(await club.start())
    verdicts = json.dumps([{"best": "pasz", "reasons": []}] * len(game.history.effects))
    await execute(club.url, f"INSERT INTO reviews VALUES (1, '{verdicts}')")
    assert await club.services.reviews.of(Subject.of_game(game)) is None
