"""The daily deal across midnight, restarts, processes and forgetting."""

import asyncio
from dataclasses import replace
from itertools import count

import pytest

from bot.features.coach.service.reviews import Reviews
from bot.features.daily.queries.attempts import AttemptQueries
from bot.features.daily.refusals import DayStillOpen
from bot.features.daily.service import Daily
from bot.game.model.days import closes_at, day_of, next_post
from bot.game.model.outcome import Ending
from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.model.posts import OLD_EDITS_EVERY
from bot.game.runtime.platform import Undelivered
from bot.game.services.venue import Venue
from engine.search.levels import EXPERT, NAMED
from tests.support.club import ANN, BOB, CAT, SERVER, at, by, refusal_of

OTHER = 9 << 22
ACTIONS = map(str, count())
pytestmark = pytest.mark.usefixtures("few_heartbeats")


async def begin(club, user, server=SERVER, process=None):
    process = process or club.bot
    dealt = await process.daily_chores.today()
    intent = by(user, 1, server, action=next(ACTIONS))
    return await process.deliver(await process.services.of(Daily).open(intent, Venue(), dealt))


async def play(club, game, moves=1000, passing=False):
    for _ in range(moves):
        game = (await club.services.games.reload(game.id)).game
        if not game.live:
            break
        if passing and not game.position.leather_owed:
            await club.do(club.services.turns.advance(at(game, game.mover)))
        else:
            await club.move(game)
    return await club.stored(game.id)


async def whole(club, user, server=SERVER, passing=False):
    game = await play(club, await begin(club, user, server), passing=passing)
    return await club.services.of(Daily).standing(game, server)


def until_midnight(club):
    return closes_at(day_of(club.time)) - club.time


async def name_a_channel(club, time="09:00 UTC+00:00"):
    await club.services.servers.change_settings(
        by(CAT), lambda settings: replace(settings, daily_channel=77, daily_time=time)
    )


async def test_a_deal_is_worth_playing_and_par_is_the_experts_margin(small_club):
    dealer = small_club.bot.daily_chores
    dealt = await dealer.today()
    assert not dealt.deal.start().must_pass
    assert dealt.par == await dealer._margin(dealt.deal, EXPERT) > 0
    assert dealt.par - await dealer._margin(dealt.deal, NAMED["casual"]) >= 5
    assert await small_club.services.of(Daily).deal(dealt.day + 1) is None


async def test_two_processes_make_one_deal_and_one_attempt_for_each_person(club):
    other = await club.open()
    one, two = await asyncio.gather(begin(club, ANN), begin(club, ANN, None, other))
    assert one.id == two.id and len(await club.services.games.open_for(ANN)) == 1
    assert (await begin(club, BOB, OTHER, other)).history.deal == one.history.deal


async def test_the_same_moves_get_the_same_answers_after_a_restart_and_on_another_worker(
    small_club, monkeypatch
):
    club = small_club
    monkeypatch.undo()  # each restart has a new worker
    first = await play(club, await begin(club, ANN))
    second = await play(club, await begin(club, BOB), 3)
    await club.restart(HOUR)
    club.bot.services.random.seed(99)
    assert (await begin(club, BOB)).id == second.id
    assert (await play(club, second)).history.record == first.history.record
    assert (await begin(club, BOB)).outcome.ending is Ending.PLAYED


async def test_ranks_count_everyone_and_each_server_its_own(club):
    assert (await whole(club, ANN, None)).rank_in_server is None
    last = await whole(club, BOB, passing=True)
    assert (last.rank, last.rank_in_server) == ((2, 2), (1, 1))
    await begin(club, ANN)
    equal = await whole(club, CAT)
    assert (equal.rank, equal.rank_in_server) == ((1, 3), (1, 3))


async def test_an_attempt_across_midnight_can_be_finished_for_the_streak_but_no_rank(small_club):
    club = small_club
    assert (await whole(club, ANN)).streak == 1
    club.time += until_midnight(club) + DAY - MINUTE
    late = await play(club, await begin(club, ANN), 2)
    review = club.services.of(Reviews).check_not_in_play(BOB, late.history.record, steered=False)
    assert await refusal_of(review) is DayStillOpen
    await club.run_for(2 * MINUTE)
    standing = await club.services.of(Daily).standing(await play(club, late), SERVER)
    assert (standing.streak, standing.rank, standing.rank_in_server) == (2, None, None)
    assert (await begin(club, ANN)).history.deal != late.history.deal
    assert (await whole(club, ANN)).streak == 3
    club.time += 2 * DAY
    assert (await whole(club, ANN)).streak == 1


async def test_an_attempt_that_is_left_closes_after_a_day_and_calls_nobody(small_club):
    club = small_club
    game = await begin(club, ANN)
    await club.run_for(HOUR)
    await play(club, game, 2)
    await club.run_for(DAY + MINUTE)
    assert (await club.stored(game.id)).outcome.ending is Ending.ABANDONED
    assert not {kind for _, _, kind in club.attempts} & {"ping", "warning"}


async def test_a_forgotten_player_leaves_no_trace_in_ranks_or_the_ranking(club):
    await name_a_channel(club)
    await whole(club, ANN)
    await whole(club, BOB, passing=True)
    await begin(club, CAT)
    for user in (ANN, CAT):
        assert await club.services.forgetting.forget(user) == []
        assert await AttemptQueries(club.store.database).attempt(user, day_of(club.time)) is None
    assert (await whole(club, BOB)).rank == (1, 1)
    club.time += until_midnight(club) + 10 * HOUR
    await club.bot.tick()
    assert [[entry.user_id for entry in each.leaders] for each in club.rankings] == [[BOB]]


async def test_a_ranking_is_posted_once_through_failures_restarts_and_a_second_process(club):
    await name_a_channel(club)
    await whole(club, ANN)
    await whole(club, BOB, OTHER)
    club.ranking_fails = Undelivered("down")
    await club.restart(until_midnight(club) + 9 * HOUR)
    club.ranking_fails, club.time = None, club.time + 2 * MINUTE
    other = await club.open()
    shards = club.bot.own_shards
    await asyncio.gather(*(each.daily_chores.serve_due(shards) for each in (club.bot, other)))
    await asyncio.gather(club.bot.settle(), other.settle())
    await name_a_channel(club, "12:00 UTC+00:00")
    await club.restart(4 * HOUR)
    await club.restart(DAY)
    [ranking] = club.rankings
    assert (ranking.channel, ranking.players, ranking.leaders[0].user_id) == (77, 1, ANN)


@pytest.mark.parametrize(
    ("time", "start"),
    [("23:00 UTC+00:00", 1_800_000_000), ("19:00 America/New_York", 1_793_268_000)],
)
async def test_no_day_is_skipped_by_a_break_or_by_the_clocks_changing(small_club, time, start):
    """The second begins on 2026-10-29, and New York's 19:00 then steps over midnight UTC."""
    club, first = small_club, day_of(start)
    club.time = start
    await name_a_channel(club, time)
    for _ in range(4):
        await whole(club, ANN, passing=True)
        club.time += until_midnight(club) + 6 * MINUTE
        await club.bot.tick()
    for _ in range(2):
        await club.run_for(DAY)
    assert [each.day - first for each in club.rankings] == [0, 1, 2, 3]


async def test_posted_rankings_lose_whoever_is_forgotten_one_at_a_time(club):
    await name_a_channel(club)
    for users in ([ANN], [ANN, BOB], [BOB]):
        for user in users:
            await whole(club, user, passing=True)
        await club.restart(until_midnight(club) + 9 * HOUR)
    await club.services.forgetting.forget(ANN)
    await club.run_for(5 * MINUTE)
    (began, shared, left), (then, alone, nothing) = club.edited_rankings
    assert [alone.day, shared.day] == [each.day for each in club.rankings[:2]]
    assert [entry.user_id for entry in left.leaders] == [BOB] and nothing is None
    assert then - began == pytest.approx(OLD_EDITS_EVERY, abs=1)


async def test_so_does_one_that_is_on_its_way(small_club, monkeypatch):
    club, post = small_club, small_club.bot.ranking_posts.post

    async def crossed(ranking):
        await club.services.forgetting.forget(ANN)
        return await post(ranking)

    await name_a_channel(club)
    await whole(club, ANN, passing=True)
    monkeypatch.setattr(club.bot.ranking_posts, "post", crossed)
    await club.run_for(until_midnight(club) + 10 * HOUR)
    assert [ranking for *_, ranking in club.edited_rankings] == [None]


async def test_a_ranking_that_the_channel_refuses_is_not_tried_again(small_club):
    club = small_club
    await name_a_channel(club)
    await whole(club, ANN)
    club.ranking_fails = Undelivered("no access", refused=True)
    await club.restart(until_midnight(club) + 9 * HOUR)
    club.ranking_fails = None
    await club.restart(HOUR)
    assert club.rankings == []


def test_the_time_follows_its_zone_into_summer():
    spring = 1_806_192_000  # midnight UTC on 2027-03-28, when Berlin's clocks go forward
    assert next_post("09:00 Europe/Berlin", spring - DAY) == spring - DAY + 8 * HOUR
    assert next_post("09:00 Europe/Berlin", spring - 16 * HOUR) == spring + 7 * HOUR
