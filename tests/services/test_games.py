"""Making games, who may see them, and what they count for."""

from dataclasses import replace

import pytest

from bot.model.game import Game
from bot.model.posts import Place, Post, PostKind, posts_for
from bot.model.refusals import Refusal, Why
from bot.model.seats import Computer, Person
from bot.model.terms import Origin, OriginKind, Scope, Terms
from bot.runtime.platform import Undelivered
from bot.services.lobby import Proposal, Venue
from tests.club import ANN, BOB, CAT, SERVER, by
from tests.positions import random_game

RECORD = random_game("express", 1)
NOWHERE = Scope(server=None, shard_key=0, pool=None, kept_for=None)


async def outside_any_server(club):
    """One game, with a table in a channel of each player's own."""
    origin = Origin(OriginKind.CHALLENGE, 0, club.time)
    game = Game.new(Terms(), (Person(ANN), Person(BOB)), RECORD.deal, origin, NOWHERE)
    posts = (
        *posts_for(Place(None, 1)),
        Post(9, PostKind.TABLE, Place(None, 2), holds_channel=True),
    )
    return await club.do(club.services.writer.create(game, posts))


async def refusal_of(action):
    with pytest.raises(Refusal) as refusal:
        await action
    return refusal.value.why


async def test_a_game_can_begin_at_a_position_and_no_takeback_goes_before_it(club):
    moves = next(n for n, at in enumerate(RECORD.positions()) if n > 5 and not at.must_pass)
    start = replace(RECORD, moves=RECORD.moves[:moves])
    seat = start.positions()[-1].mover
    proposal = Proposal(Computer("casual"), seat=seat, start=start)
    await club.do(club.services.lobby.challenge(by(ANN), Venue(), proposal))
    assert (await club.stored()).position == RECORD.positions()[moves]
    assert await refusal_of(club.services.requests.undo(by(ANN))) is Why.NOTHING_TO_UNDO


async def test_outside_a_server_only_its_players_see_a_game_and_no_server_counts_it(club):
    await outside_any_server(club)
    games = club.services.games
    assert (await games.find(by(BOB, 2, server=0))).id == 1
    for server in (0, SERVER):
        assert await refusal_of(games.find(by(CAT, server=server, game=1))) is Why.GONE
    await club.services.requests.resign(by(ANN, 1, server=0))
    assert await club.services.standings.history(0, BOB, 0, 9) == []
    assert await club.store.servers.known() == {}


async def test_each_of_a_games_tables_fails_and_is_tried_again_alone(club):
    game = await outside_any_server(club)
    club.fails = lambda _, post: post.place.channel == 2 and Undelivered("closed")
    club.shown.clear()
    await club.do(club.services.turns.advance(by(game.mover, game=1, step=1)))
    await club.run_for(10)
    assert len(club.posted(PostKind.TABLE)) == 1
    club.break_posts()
    await club.run_for(10)
    assert len(club.posted(PostKind.TABLE)) == 2


async def test_the_rating_chart_outlasts_any_number_of_unrated_games(club, monkeypatch):
    monkeypatch.setattr("bot.services.standings._PLOTTED", 3)
    for rated in [True] * 4 + [False] * 3:
        await club.start(rated=rated)
        await club.do(club.services.requests.resign(by(ANN)))
        club.time += 1
    stats = await club.services.standings.stats(SERVER, BOB, asker=BOB)
    course = stats.courses["express"]
    assert len(course) == 4 and (course[0], course[-1]) == (1579, stats.ratings["express"].rating)


async def test_a_review_that_cannot_be_read_counts_as_none(club):
    game = await club.play(await club.start())
    await club.store.games.save_review(1, '[{"best": "pasz"}]')
    assert await club.services.reviews.of(game) is None
