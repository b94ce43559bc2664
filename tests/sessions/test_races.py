"""Two processes on one database: it, and no lock in memory, decides each race."""

import asyncio

import pytest
from sqlalchemy import update

from bot.sessions.clocks import HOUR
from bot.sessions.lobby import Terms, Venue
from bot.sessions.refusals import Refusal, Why
from bot.store.errors import Unavailable
from bot.store.prepared import Prepared, Write
from bot.store.rows import Shards
from bot.store.schema import notes
from tests.sessions.table import ANN, BOB, CAT, GUILD, Table, by


async def one_wins(*attempts):
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    [refusal] = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert isinstance(refusal, Refusal)
    return refusal.why


async def test_one_click_heard_by_two_processes_makes_one_move(table):
    game, other = await table.start(), await table.open()
    for _ in range(5):
        click = by(game.mover, game=1, step=game.row.step)
        if game.position.leather_owed:
            attempts = [club.turns.place(click) for club in (table.club, other)]
        else:
            attempts = [club.turns.advance(click) for club in (table.club, other)]
        assert await one_wins(*attempts) == Why.ALREADY_PLAYED
        game = await table.stored()
    assert game.history.automatic.count(False) == 5


async def test_one_channel_takes_one_of_two_challenges(table):
    pairs = ((table.club, ANN), (await table.open(), BOB))
    why = await one_wins(*(club.lobby.challenge(by(u), Venue(), Terms()) for club, u in pairs))
    assert why == Why.CHANNEL_BUSY


async def test_of_two_who_accept_at_once_one_gets_the_game(table):
    await table.club.lobby.challenge(by(ANN), Venue(), Terms())
    pairs = ((table.club, BOB), (await table.open(), CAT))
    why = await one_wins(*(club.lobby.accept(by(user, game=1), Venue()) for club, user in pairs))
    assert why == Why.CHALLENGE_CLOSED and ANN in (await table.stored()).row.players


async def test_a_result_is_rated_once(table):
    await table.start()
    clubs = (table.club, await table.open())
    assert await one_wins(*(club.requests.resign(by(ANN, game=1)) for club in clubs)) == Why.OVER
    board = await table.club.store.standings.leaderboard(GUILD, "express", 0, 10)
    assert board == [(BOB, 1579, 1), (ANN, 1421, 1)]


async def test_games_of_the_same_people_that_end_at_once_all_count(table):
    clubs = (table.club, await table.open())
    for channel in range(1, 7):
        await table.start(channel, *((ANN, BOB) if channel % 2 else (BOB, ANN)))
    await asyncio.gather(*(clubs[n % 2].requests.resign(by(ANN, n)) for n in range(1, 7)))
    standings = table.club.store.standings
    assert (await standings.rating(GUILD, "express", BOB)).games == 6
    assert await standings.rivals(GUILD, BOB, 3) == [(ANN, 6, 6)]


async def test_a_result_and_its_rating_are_one_transaction(table, monkeypatch):
    await table.start()
    fails_last = Write(Prepared(update(notes).values(value="none is there")), guard=True)
    monkeypatch.setattr("bot.store.results._tally", lambda *_: fails_last)
    with pytest.raises(Unavailable):
        await table.club.requests.resign(by(ANN))
    assert (await table.stored()).live
    assert await table.club.store.standings.leaderboard(GUILD, "express", 0, 10) == []


async def test_fifty_games_move_at_once(table):
    games = [await table.start(channel) for channel in range(1, 51)]
    await asyncio.gather(*(table.move(game) for game in games))
    for game in games:
        assert (await table.stored(game.row.id)).row.step == game.row.step + 1
    assert len(table.club.ledger.locks) == 0


async def test_two_timekeepers_ring_a_reminder_once(table):
    clubs = (table.club, await table.open())
    await table.start(clock="2m")
    notices = set()
    for _ in range(22):
        await asyncio.gather(*(club.timekeeper.tick(Shards()) for club in clubs))
        table.time += 5
        notices.add((await table.stored()).row.notice)
    assert len(notices - {None}) == 1 and (await table.stored()).row.stage == 1


async def test_downtime_is_given_back_once_and_only_on_the_shard_that_was_down(table):
    for shard in (0, 1):
        await table.start(shard + 1, guild=(8 + shard) << 22, clock="10m")
    began, survivor = table.time, await table.open()
    await table.club.timekeeper.tick(Shards(2, (0,)))
    await survivor.timekeeper.tick(Shards(2, (1,)))
    table.time += HOUR
    await survivor.timekeeper.tick(Shards(2, (1,)))
    restarted = [await table.open(), await table.open()]
    await asyncio.gather(*(club.timekeeper.tick(Shards(2, (0,))) for club in restarted))
    assert [(await table.stored(game)).row.turn_at - began for game in (1, 2)] == [HOUR, 0]


async def test_downtime_is_given_back_across_a_change_of_shard_count(table):
    began = (await table.start(clock="10m")).row.turn_at
    await table.club.timekeeper.tick(Shards())
    table.time += HOUR
    await (await table.open()).timekeeper.tick(Shards(4, (0, 1, 2, 3)))
    assert (await table.stored()).row.turn_at == began + HOUR


async def test_the_newer_process_takes_the_shard_and_the_older_takes_it_back_if_it_dies(
    postgres_url,
):
    table, shards = Table(postgres_url), Shards()
    old, new = await table.open(), await table.open()

    async def on_duty():
        await old.timekeeper.tick(shards)
        return [await club.timekeeper.on_duty(shards, GUILD) for club in (old, new)]

    assert await on_duty() == [True, False]
    await new.timekeeper.tick(shards)
    assert await on_duty() == [False, True]
    table.time += 20
    assert await on_duty() == [True, False]
    await table.close()


async def test_processes_that_start_together_migrate_once(database_url):
    table = Table(database_url)
    await asyncio.gather(*(table.open() for _ in range(3)))
    assert (await table.start()).live
    await table.close()
