"""Games in direct messages and through a person's own install."""

import pytest

from bot.features.admin.service import Admin
from bot.features.challenges.refusals import ChallengeClosed, NobodyHere, NoClockHere, NoRatingsHere
from bot.features.challenges.service import Challenges, Proposal
from bot.features.planning.service import Plans
from bot.features.queue.service import Queue
from bot.features.ratings.service import Standings
from bot.game.model.pace import DAY, Pace
from bot.game.model.seats import Computer, Open
from bot.game.services import venue
from bot.game.services.refusals import (
    GameGone,
    GuestMuted,
    NoFinishedGame,
    NoGame,
    TooManyPrivateGames,
    WhichGame,
)
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, CAT, SERVER, at, by, refusal_of
from tests.support.guests import GUEST, as_guests, chat


async def test_a_stranger_can_neither_find_nor_use_a_game_even_in_its_own_chat(club):
    over = await as_guests(club)
    await club.do(club.services.requests.resign(chat(ANN)))
    live, s = await as_guests(club), club.services
    actions = [
        *(s.games.find, s.games.find_current_or_latest, s.games.find_over),
        *(s.posts.repost, s.posts.redraw, s.turns.advance, s.of(Plans).open, s.of(Queue).avoid),
        *(s.requests.resign, s.requests.abort, club.pause_or_resume, s.requests.undo),
        *(s.of(Challenges).decline, s.of(Challenges).withdraw, s.of(Admin).end_game),
        *(
            lambda who: s.of(Challenges).accept(who, GUEST),
            lambda who: s.of(Challenges).rematch(who, GUEST),
        ),
    ]
    for action in actions:
        for server in (None, SERVER):
            missing = await refusal_of(action(by(CAT, 5, server, game=99)))
            assert missing in (GameGone, ChallengeClosed)
            for number in (over.id, live.id):
                assert await refusal_of(action(by(CAT, 5, server, game=number))) is missing
            assert await refusal_of(action(by(CAT, 5, server))) in (
                NoGame,
                NoFinishedGame,
            )
    assert await s.of(Standings).private_history(CAT, ANN, 0, 9) == []
    assert await s.of(Standings).running_scores(CAT, ANN) == []
    assert await club.stored(live.id) == live


async def test_an_open_challenge_in_a_chat_is_accepted_only_there(small_club):
    challenges = small_club.services.of(Challenges)
    await challenges.challenge(chat(ANN), GUEST, Proposal(Open()))
    assert await refusal_of(challenges.accept(chat(CAT, 6, game=1), GUEST)) is ChallengeClosed
    assert (await challenges.accept(chat(CAT, game=1), GUEST)).game.live


@pytest.mark.parametrize(
    ("place", "proposal", "why"),
    [
        (GUEST, Proposal(Open(BOB), pace=Pace.THREE_DAYS), NoClockHere),
        (GUEST, Proposal(Open(BOB), rated=True), NoRatingsHere),
        (Venue(guest=True, lacking=("Attach Files",)), Proposal(Open()), GuestMuted),
        (Venue(), Proposal(Open(BOB)), NobodyHere),
    ],
)
async def test_what_cannot_be_had_there_is_refused(small_club, place, proposal, why):
    assert (
        await refusal_of(small_club.services.of(Challenges).challenge(chat(ANN), place, proposal))
        is why
    )


async def test_a_running_score_follows_two_people_and_private_games_outlive_a_server(club):
    for game, loser in (
        (await as_guests(club, 5), ANN),
        (await as_guests(club, 6), BOB),
        (await club.pair(), BOB),
        (await club.start(), BOB),
    ):
        await club.do(club.services.requests.resign(at(await club.both_move(game), loser)))
    standings = club.services.of(Standings)
    assert await standings.running_scores(ANN, BOB) == [(BOB, 3, 4)]
    assert [each.games for each in await standings.leaderboard(SERVER, "express", 0, 9)] == [1, 1]
    club.left.add(SERVER)
    await club.services.servers.left(SERVER)
    club.time += 31 * DAY
    await club.bot.tick()
    assert await standings.history(SERVER, ANN, 0, 9) == []
    assert len(await standings.private_history(ANN, ANN, 0, 9)) == 3


async def test_in_one_chat_a_command_means_the_game_that_you_touched_last(small_club):
    club, games = small_club, small_club.services.games
    first, others, second = [
        await as_guests(club, 5, *pair) for pair in ((ANN, BOB), (BOB, CAT), (ANN, CAT))
    ]
    assert await games.meant_by(chat(ANN)) == second.id
    club.time += 1
    await club.do(club.services.turns.advance(at(first, ANN)))
    assert (
        await games.meant_by(chat(ANN))
        == (await games.find_current_or_latest(chat(ANN))).id
        == first.id
    )
    assert await games.meant_by(chat(BOB)) == others.id


async def test_a_command_for_a_game_that_has_just_ended_reaches_no_other(small_club):
    club, services = small_club, small_club.services
    slow = await as_guests(club)
    club.time += DAY
    quick = await as_guests(club, 5, ANN, CAT)
    await club.do(services.requests.resign(at(quick, CAT)))
    club.time += 1
    typed = chat(ANN, sent_at=club.time)
    assert await refusal_of(services.turns.advance(typed)) is WhichGame
    assert await services.games.meant_by(chat(ANN, sent_at=club.time + 601)) == slow.id
    await club.do(services.posts.repost(typed))
    assert await services.games.meant_by(typed) == slow.id


async def test_games_outside_servers_are_limited_and_a_solo_one_goes_with_its_player(
    club, monkeypatch
):
    monkeypatch.setattr(venue, "MOST_PRIVATE_GAMES", 2)
    challenges, solo = (
        club.services.of(Challenges),
        Proposal(Computer("beginner"), "express", seat=0),
    )
    await challenges.challenge(chat(ANN, ANN), Venue(), solo)
    await as_guests(club)
    assert await refusal_of(challenges.challenge(chat(ANN), GUEST, solo)) is TooManyPrivateGames
    assert await refusal_of(club.services.of(Queue).check(ANN)) is TooManyPrivateGames
    assert [change.game.id for change in await club.services.forgetting.forget(ANN)] == [2]
    assert await club.store.games.load(1) is None
