"""The queue across servers, and the games that come of it."""

import asyncio

import pytest
from sqlalchemy import insert, select

from bot.db.schema import metadata
from bot.features.inbox.service import Inbox
from bot.features.queue.refusals import QueueOff
from bot.features.queue.service import Queue
from bot.features.ratings.service import Standings
from bot.game.model.pace import DAY, HOUR, MINUTE, Alarm
from bot.game.model.posts import PostKind
from bot.game.model.terms import QUEUE_POOL
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import GameGone, NotLate
from tests.support.club import ANN, BOB, CAT, SERVER, at, refusal_of

pytestmark = pytest.mark.usefixtures("few_heartbeats")

DAN = CAT + 1


async def rate(club, ratings):
    rows = [
        {"pool": QUEUE_POOL, "box": "express", "user_id": user, "mu": 25 + (rating - 1500) / 30}
        for user, rating in ratings.items()
    ]
    async with club.store.database.writing() as connection:
        await connection.execute(insert(metadata.tables["ratings"]).values(sigma=3, games=20), rows)


def close_direct_messages(club, user):
    club.fails = lambda _, post: post.place.channel == user and Undelivered("no", refused=True)


async def test_only_those_who_want_the_same_game_meet_and_only_the_queue_rates_it(club):
    assert await club.queue(CAT, "5d+12h") is await club.queue(DAN, variant="classic") is None
    game = await club.play(await club.pair())
    assert {*game.users} == {ANN, BOB} and game.outcome.rated
    standings = club.services.of(Standings)
    assert len(await standings.leaderboard(QUEUE_POOL, "express", 0, 9)) == 2
    assert await standings.leaderboard(SERVER, "express", 0, 9) == []
    assert await club.store.servers.known() == {}
    assert await club.services.of(Queue).lengths() == {
        ("express", "5d+12h"): 1,
        ("classic", "24h"): 1,
    }


async def test_near_ratings_meet_first_and_far_ones_after_a_wait(club):
    await rate(club, {ANN: 1200, BOB: 1800, CAT: 1700, DAN: 2400})
    assert await club.queue(ANN) is await club.queue(BOB) is None
    assert {*(await club.queue(CAT)).users} == {BOB, CAT}
    assert await club.queue(DAN) is None
    await club.restart(down_for=0)
    await club.run_for(5 * MINUTE + 1)
    assert {*(await club.stored(2)).users} == {ANN, DAN}
    assert await club.services.of(Queue).lengths() == {}


@pytest.mark.parametrize("people", [2, 7])
async def test_those_who_join_at_the_same_instant_get_one_game_each(club, people):
    both = [club.services, (await club.open()).services if club.services.shared else club.services]
    users = [ANN + number for number in range(people)]
    await asyncio.gather(*(club.queue(user, services=both[user % 2]) for user in users))
    games = [len(await club.services.of(Inbox).of(user)) for user in users]
    assert sorted(games) == [0] * (people % 2) + [1] * (people - people % 2)
    assert sum((await club.services.of(Queue).lengths()).values()) == people % 2


async def test_joining_again_replaces_your_place_and_leaving_gives_it_up(club):
    assert await club.queue(ANN, "5m+10s") is await club.queue(ANN) is await club.queue(ANN) is None
    assert await club.queue(BOB, "5m+10s") is None
    assert (await club.services.of(Queue).leave(ANN)).pace == "24h"
    assert await club.services.of(Queue).leave(ANN) is await club.queue(CAT) is None


async def test_a_place_lapses_and_is_not_paired_after_a_long_break(small_club):
    club = small_club
    await club.queue(ANN, "5m+10s")
    await club.queue(CAT)
    club.time += 16 * MINUTE
    assert await club.queue(BOB, "5m+10s") is None
    await club.run_for(1)
    assert club.lapsed == [ANN]
    await club.run_for(7 * DAY)
    assert club.lapsed == [ANN, BOB, CAT]


async def test_a_host_can_turn_it_off(small_club):
    club = small_club
    await club.queue(ANN)
    club.services.of(Queue).enabled = False
    assert await refusal_of(club.services.of(Queue).check(BOB)) is QueueOff
    await club.run_for(6 * MINUTE)
    assert club.lapsed == [ANN]


async def test_someone_avoided_is_never_met_whoever_joins_first(club):
    game, pairing = await club.pair(), club.services.of(Queue)
    assert await refusal_of(pairing.avoid(at(game, CAT))) is GameGone
    assert await pairing.avoid(at(game, ANN)) == BOB
    for first, second in ((ANN, BOB), (BOB, ANN)):
        assert await club.queue(first) is await club.queue(second) is None
    await club.run_for(6 * MINUTE)
    assert await pairing.lengths() == {("express", "24h"): 2}
    await pairing.avoid_nobody(ANN)
    await club.run_for(5)
    assert await pairing.lengths() == {} and (await club.stored(2)).live


@pytest.mark.parametrize("moves", [0, 1])
async def test_a_quick_game_is_called_off_if_either_does_not_show_up(small_club, moves):
    club, game = small_club, await small_club.pair("5m+10s")
    await club.run_for(170)
    if moves:
        game = await club.do(club.services.turns.advance(at(game, game.mover)))
        assert game.clock.banks == (310, 300)
        await club.run_for(170)
    assert (await club.stored()).live
    await club.run_for(15)
    outcome = (await club.stored()).outcome
    assert (outcome.ending, outcome.winner, outcome.rated) == ("no-show", None, False)


async def test_a_preview_is_shown_only_to_its_player(small_club):
    club, game = small_club, await small_club.pair()
    slot = next(n for n, p in enumerate(game.position.offer, 1) if not game.position.obstacle(p))
    change = await club.services.turns.choose(at(game, game.mover), slot)
    assert [change.after.post(event.post).place.channel for event in change.outbox] == [game.mover]


async def test_the_opponent_is_told_to_claim_only_once_the_mover_has_been_warned(small_club):
    club, game = small_club, await small_club.pair()
    await club.run_for(25 * HOUR)
    assert [post.seat for _, post in club.sent if post.kind is PostKind.WARNING] == [0, 0, 1]
    assert (await club.stored(game.id)).late


async def test_a_table_that_discord_refuses_stops_that_players_clock_and_frees_the_other(
    small_club,
):
    club, game = small_club, await small_club.pair("15m+20s")
    first, second = game.users
    game = await club.do(club.services.turns.advance(at(game, first)))
    close_direct_messages(club, first)
    await club.run_for(10)
    assert not (await club.stored()).clock.holds
    game = await club.do(club.services.turns.advance(at(game, second)))
    await club.run_for(5 * MINUTE)
    assert (await club.stored()).clock.stalled
    assert (await club.do(club.services.requests.abort(at(game, second)))).live
    await club.run_for(HOUR)
    assert not (await club.stored()).late
    assert (await club.do(club.services.requests.abort(at(game, second)))).outcome.rated is False


async def test_a_player_who_shuts_out_warnings_is_warned_by_their_table(small_club):
    club, game = small_club, await small_club.pair("5m+10s")
    for user in game.users:
        game = await club.do(club.services.turns.advance(at(game, user)))
    club.fails = lambda _, post: (
        post.seat == 0 and post.kind is not PostKind.TABLE and Undelivered("no", refused=True)
    )
    claim, waiting = club.services.requests.answer_lateness, at(game, game.users[1])
    await club.run_for(309)
    assert club.posted(PostKind.TABLE)[-1].clock.rung is Alarm.REMINDER
    assert await refusal_of(claim(waiting, claim=True)) is NotLate
    await club.run_for(2)
    assert [post.seat for _, post in club.sent if post.kind is PostKind.WARNING] == [1]
    assert (await club.do(claim(waiting, claim=True))).outcome.rated


async def test_shutting_out_the_table_too_refills_no_bank_and_loses_no_game_unwarned(small_club):
    club, game = small_club, await small_club.pair("5m+10s")
    for user in game.users:
        game = await club.do(club.services.turns.advance(at(game, user)))
    closed = Undelivered("closed", refused=True, unwanted=True)
    club.fails = lambda _, post: post.seat == 0 and closed
    await club.do(club.services.posts.redraw(game.id))
    await club.run_for(14 * MINUTE)
    assert (await club.stored()).clock.stalled and not (await club.stored()).late
    game = await club.do(club.services.turns.advance(at(game, game.users[0])))
    assert game.clock.banks[0] == 10


async def test_the_clock_goes_on_when_they_are_open_again(small_club):
    club, game = small_club, await small_club.pair()
    close_direct_messages(club, game.users[1])
    await club.do(club.services.turns.advance(at(game, game.mover)))
    await club.run_for(2 * DAY)
    club.break_posts()
    await club.run_for(HOUR + 5)
    clock = (await club.stored()).clock
    assert not clock.holds and clock.deadline > club.time + 22 * HOUR


async def test_being_forgotten_leaves_no_trace_in_any_table(club):
    game = await club.play(await club.pair(), moves=6)
    for user in (ANN, BOB):
        await club.services.of(Queue).avoid(at(game, user))
    await club.queue(ANN)
    await club.services.members.prefer(ANN, direct_alerts="always")
    under_way = (await club.services.games.load(game.id)).table_of(game.seat_of(ANN))
    for change in await club.services.forgetting.forget(ANN):
        await club.bot.deliver(change)
    for record in (club.services.posts.sent, club.services.posts.sent_late):
        await record(game.id, under_way, 777)
    async with club.store.database.reading() as connection:
        for table in metadata.sorted_tables:
            # A person's direct messages have that person's id here, so this finds those too.
            assert str(ANN) not in str((await connection.execute(select(table))).all()), table.name
    [past] = await club.services.of(Standings).private_history(BOB, BOB, 0, 9)
    assert past.winner == past.seat
