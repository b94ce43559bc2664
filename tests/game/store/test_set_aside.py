"""What becomes of each kind of bad row, and of a chore that fails."""

import json
import logging
from dataclasses import replace

import pytest

from bot.db.errors import Unavailable
from bot.features.daily.rules import DailyDeal
from bot.features.daily.service import Daily
from bot.features.queue.service import Queue
from bot.features.ratings.service import Standings
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.days import day_of
from bot.game.model.pace import HOUR, MINUTE
from bot.game.model.settings import DirectAlerts
from bot.game.services.refusals import NeedsRole, WrongChannel
from bot.game.services.venue import Venue
from bot.game.store.damage import unreadable
from tests.support.club import ANN, BOB, CAT, SERVER, at, by, refusal_of
from tests.support.databases import execute, patchwork
from tests.support.organiser import Organiser


def warnings(caplog):
    return [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]


async def named(club):
    return [*map(str, await unreadable(club.store, lambda *_: None, ended_too=True))]


async def test_bad_rows_at_the_head_of_the_outbox_and_the_queue_stay_and_block_nothing(
    club, caplog
):
    game = await club.start(clock="2m")
    for n in range(20, 35):
        await execute(club.url, f"INSERT INTO events VALUES (1, 'tabke', {n}, 1, 0, 0, 0, 0)")
        await execute(
            club.url, f"INSERT INTO seekers VALUES ({CAT + n}, 'express', '24g', 1, 5, 6, 0, 0)"
        )
    await club.queue(CAT, "5m+10s")
    await execute(club.url, f"UPDATE seekers SET due_at = 1, joined_at = 1 WHERE user_id = {CAT}")
    await club.run_for(121)
    assert (await club.stored(game.id)).late and club.lapsed == [CAT]
    assert await club.bot.tick() > 1, "they are not due"
    assert await execute(club.url, "SELECT count(*) FROM seekers WHERE due_at = 0") == [(15,)]
    assert await execute(club.url, "SELECT count(*) FROM events WHERE kind = 'tabke'") == [(15,)]
    assert len(warnings(caplog)) == 16 and "a row of seekers (pace)" in warnings(caplog)[-1]
    assert "a row of events with game_id 1 and post 20 (kind)" in await named(club)


async def test_an_event_for_a_version_that_never_was_is_tried_once(small_club):
    await small_club.start()
    await small_club.run_for(5)
    await execute(small_club.url, "INSERT INTO events VALUES (1, 'table', 0, 999, 0, 0, 0, 0)")
    await small_club.bot.tick()
    assert await small_club.bot.tick() > MINUTE
    assert await named(small_club) == ["a row of events with game_id 1 and post 0 (due_at)"]


@pytest.mark.parametrize("text", ["{", "[]", '{"channels": "1", "ratings": null, "theme": "x"}'])
async def test_what_admins_chose_holds_when_the_settings_cannot_be_read(small_club, text, caplog):
    club = small_club
    chosen = {"channels": (5,), "ratings": False, "theme": "midnight"}
    await club.services.servers.change_settings(by(CAT), lambda old: replace(old, channels=(4,)))
    await club.services.servers.change_settings(by(CAT), lambda old: replace(old, **chosen))
    before = await club.services.servers.settings(SERVER)
    await execute(club.url, f"UPDATE servers SET settings = '{text}'")
    assert await club.services.servers.settings(SERVER) == before
    assert await refusal_of(club.start(channel=4)) is WrongChannel
    assert (await club.start(channel=5)).live and len(warnings(caplog)) == 1
    assert await named(club) == [f"a row of servers with guild_id {SERVER} (settings)"]

    await club.services.servers.change_settings(by(CAT), lambda old: replace(old, max_games=3))
    assert await club.services.servers.settings(SERVER) == replace(before, max_games=3)
    assert await named(club) == []
    [(stored,)] = await execute(club.url, "SELECT settings FROM servers")
    assert json.loads(stored)["set aside"] == text


async def test_if_the_record_of_changes_is_bad_too_nothing_is_opened_up(club):
    servers = club.services.servers
    await servers.change_settings(by(CAT), lambda old: replace(old, channels=(5,), role=6))
    await execute(club.url, "UPDATE servers SET settings = 'x'")
    await execute(club.url, "UPDATE changes SET value = 'x'")
    assert await refusal_of(club.start(channel=4)) is WrongChannel
    await servers.change_settings(by(CAT), lambda old: replace(old, channels=(4,)))
    assert await refusal_of(club.start(channel=4)) is NeedsRole
    await servers.change_settings(by(CAT), lambda old: replace(old, role=None))
    assert (await club.start(channel=4)).live


async def test_a_bad_preference_leaves_the_others_and_sends_nothing_unasked(small_club):
    await small_club.services.members.prefer(ANN, text_mode=True, direct_alerts=DirectAlerts.NEVER)
    await execute(small_club.url, "UPDATE players SET direct_alerts = 'nevex'")
    found = await small_club.store.people.preferences(ANN)
    assert found.text_mode and found.direct_alerts is DirectAlerts.NEVER


async def test_a_bad_rating_goes_on_from_the_last_result(club):
    async def ann_wins():
        game = await club.both_move(await club.start())
        await club.do(club.services.requests.resign(at(game, BOB)))
        return (await club.services.of(Standings).rating_changes(game.id))[0]

    _, earned = await ann_wins()
    await execute(club.url, f"UPDATE ratings SET mu = 1e300 WHERE user_id = {ANN}")
    board = club.services.of(Standings).leaderboard
    assert [each.user_id for each in await board(SERVER, "express", 0, 9)] == [BOB]
    before, after = await ann_wins()
    assert before == earned and (await board(SERVER, "express", 0, 9))[0] == (ANN, after, 2)


async def test_a_bad_daily_deal_is_the_one_that_others_played_or_else_is_dealt_again(club):
    daily = club.services.of(Daily)
    day = day_of(club.time)
    first, second = [(await club.start(channel)).history.deal for channel in (1, 2)]
    await daily.offer(DailyDeal(day, first, 7))
    await execute(club.url, "UPDATE daily_deals SET record = 'x'")
    assert await daily.deal(day) is None
    await daily.offer(DailyDeal(day, second, 9))
    assert await execute(club.url, "SELECT record FROM daily_deals WHERE day < 0") == [("x",)]
    await daily.open(by(CAT, 3), Venue(), await daily.deal(day))
    await execute(club.url, "UPDATE daily_deals SET record = ''")
    assert await daily.deal(day) == DailyDeal(day, second, 9)


async def test_a_damaged_event_lets_its_games_end_and_goes_on_once_it_is_mended(small_club):
    club = small_club
    boss = Organiser(club)
    await boss.begin(2, legs=1)
    [game] = await boss.live()
    await execute(club.url, "UPDATE entrants SET gone = 'x' WHERE player = 1")
    await club.restart(down_for=1)
    await boss.resign(game, 2)
    await club.run_for(10)
    assert "event 1 (entrants.gone)" in await named(club) and await club.bot.tick() > MINUTE
    assert await club.services.of(Tournaments).queries.count_open(SERVER) == 0
    await execute(club.url, "UPDATE entrants SET gone = NULL")
    await club.run_for(HOUR)
    event = await boss.event()
    assert event.user(event.champion) == 1


@pytest.mark.parametrize(
    "spoiling",
    ["played = 1e300", "beat_at = 1e300", "shard_id = 9", "shard_count = 0", "shard_count = 9"],
)
async def test_a_bad_heartbeat_under_a_running_bot_costs_no_player_time(small_club, spoiling):
    await small_club.start(clock="2m")
    await small_club.run_for(3)
    await execute(small_club.url, f"UPDATE shards SET {spoiling}")
    await small_club.run_for(6)
    assert 6 <= small_club.played - (await small_club.stored()).clock.started_at <= 9


async def test_one_clock_that_was_set_in_the_future_runs_out_no_other(small_club):
    for channel in (1, 2):
        await small_club.start(channel, clock="2m")
    await execute(small_club.url, "UPDATE turns SET set_at = 9e9 WHERE game_id = 1")
    await small_club.restart(down_for=1)
    assert (await small_club.stored(2)).clock.rung is None


async def test_check_fails_on_a_bad_clock_and_a_backup_is_still_made(
    club, monkeypatch, tmp_path, capsys
):
    await club.start()
    await execute(club.url, "UPDATE turns SET started_at = 'NaN'")
    monkeypatch.chdir(tmp_path)
    assert await patchwork(monkeypatch, club.url, "backup", "backup.db") == 0
    assert await patchwork(monkeypatch, club.url, "check") == 1
    assert "FAILED  Database: game 1 (turns.started_at)" in capsys.readouterr().out


@pytest.mark.parametrize("error", [ValueError, Unavailable])
async def test_a_chore_that_fails_is_logged_once_and_stops_no_other(small_club, error, caplog):
    club = small_club
    tries = []

    async def failing(_):
        tries.append(club.time)
        raise error("broken")

    club.services.of(Queue).serve_due = failing
    await club.queue(CAT)
    await execute(club.url, "UPDATE seekers SET due_at = 1")
    if error is Unavailable:
        with pytest.raises(Unavailable):
            await club.bot.tick()
    boss = Organiser(club)
    await boss.begin(2)
    await club.run_for(30)
    assert len(await boss.live()) == 1
    assert 3 <= len(tries) <= 6 and len(warnings(caplog)) == 1
    assert await club.bot.tick() > 2, "what it leaves undone is no backlog"
