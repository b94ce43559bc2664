"""Being forgotten leaves no id behind, and lifts nothing that others rely on."""

import asyncio
import sqlite3
import struct
import subprocess
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import insert

from bot.db.errors import Unavailable
from bot.db.notes import REBUILD
from bot.features.daily import rules
from bot.features.daily.refusals import AttemptUsedUp
from bot.features.daily.rules import DailyDeal
from bot.features.daily.service import Daily
from bot.features.queue.service import Queue
from bot.features.tournaments.refusals import RemovedByOrganiser
from bot.features.tournaments.rules.notices import NoticeKind
from bot.game.model.days import day_of
from bot.game.model.pace import DAY, HOUR, MINUTE
from bot.game.runtime.name_removal import OLD_EVERY
from bot.game.services.forgetting import REBUILD_EVERY
from bot.game.services.venue import Venue
from bot.game.store.schema import players
from bot.hosting.logs import discreet
from engine import variants
from engine.position import Deal
from tests.support.club import ANN, BOB, CAT, Club, at, by, refusal_of
from tests.support.databases import rows
from tests.support.organiser import Organiser


async def is_stored(club, user):
    return str(user) in str(await rows(club.url))


def files_with(club, user):
    """Read by another process, since closing a file in this one would drop the locks on it."""
    path = club.store.database.path
    spellings = struct.pack(">q", user), str(user).encode()
    contents = {f.name: subprocess.check_output(["cat", f]) for f in path.parent.glob("*.db*")}
    return [name for name, data in contents.items() if any(each in data for each in spellings)]


async def test_never_meet_again_outlasts_the_other_persons_being_forgotten(club):
    await club.services.of(Queue).avoid(at(await club.pair(), ANN))
    for _ in range(2):
        await club.services.forgetting.forget(BOB)
        assert not await is_stored(club, BOB)
        await club.restart(down_for=0)
        assert await club.pair() is None
    await club.services.of(Queue).avoid_nobody(ANN)
    assert await club.queue(ANN, "24h")


@pytest.mark.parametrize("forgotten", [ANN, BOB])
async def test_a_block_that_crosses_it_stores_no_id(club, monkeypatch, forgotten):
    game, games = await club.pair(), club.services.games
    find = games.find_current_or_latest

    async def then_forgotten(intent):
        found = await find(intent)
        await club.services.forgetting.forget(forgotten)
        return found

    monkeypatch.setattr(games, "find_current_or_latest", then_forgotten)
    await club.services.of(Queue).avoid(at(game, BOB))
    assert not await is_stored(club, forgotten)
    assert (await club.pair() is None) == (forgotten == ANN)


@pytest.mark.usefixtures("few_heartbeats")
async def test_someone_removed_from_an_event_stays_out_until_it_has_begun(club):
    boss = Organiser(club)
    await boss.create(2)
    await boss.join(CAT)
    await boss.deeds.remove(boss.intent, await boss.event(), CAT)
    await club.services.forgetting.forget(CAT)
    await club.run_for(2 * DAY)
    assert await refusal_of(boss.join(CAT)) is RemovedByOrganiser
    assert not await is_stored(club, CAT)
    await boss.deeds.start(boss.intent, await boss.event())
    await club.run_for(2 * HOUR)
    assert [why for _, why, *_ in (await rows(club.url))["marks"]] == ["forgotten"]


async def test_the_days_attempt_stays_used(club):
    async def open_the_deal():
        deal = Deal.shuffled(variants.load(rules.VARIANT), Random(1))
        await club.services.of(Daily).offer(dealt := DailyDeal(day_of(club.time), deal, 5))
        return await club.services.of(Daily).open(by(ANN), Venue(), dealt)

    await open_the_deal()
    await club.services.forgetting.forget(ANN)
    assert await refusal_of(open_the_deal()) is AttemptUsedUp
    await club.restart(down_for=DAY + 1)
    assert [why for _, why, *_ in (await rows(club.url))["marks"]] == ["forgotten"]
    assert await open_the_deal()


async def test_no_file_holds_the_id_once_a_reader_has_gone(small_club):
    club, user = small_club, 0x0123_4567_89AB_CDEF
    await club.play(await club.start(first=user), 4)
    with closing(sqlite3.connect(club.store.database.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()
        await club.services.forgetting.forget(user)
        await club.run_for(10)
        assert files_with(club, user)
    await club.run_for(MINUTE)
    assert files_with(club, user) == []


@pytest.mark.usefixtures("few_heartbeats")
@pytest.mark.slow
async def test_nor_does_a_page_from_which_their_rows_had_moved(small_club):
    club, random = small_club, Random(1)
    await club.services.forgetting.forget(ANN)
    await club.run_for(1)
    users = [random.getrandbits(60) | 1 << 60 for _ in range(8000)]
    new = insert(players).values(pings="away", auto_pass=True, text_mode=False)
    async with club.store.database.writing() as connection:
        await connection.execute(new, [{"user_id": user} for user in users])
    await club.store.database.wipe()
    data = subprocess.check_output(["cat", club.store.database.path])
    # Once in its row and once in the index, and then any leftover.
    copied = [user for user in users if data.count(struct.pack(">q", user)) > 2][:20]
    for user in copied:
        await club.services.forgetting.forget(user)
    await club.run_for(MINUTE)
    assert any(files_with(club, user) for user in copied), "it is not rebuilt every time"
    await club.run_for(REBUILD_EVERY)
    assert not any(files_with(club, user) for user in copied)


async def test_a_rebuild_that_fails_stops_no_clock_and_is_made_after_a_restart(small_club, caplog):
    club = small_club
    game = await club.start(clock="2m")

    async def full():
        raise Unavailable("database or disk is full")

    club.store.database.rebuild = full
    await club.services.forgetting.forget(CAT)
    await club.run_for(125)
    assert (await club.stored(game.id)).late and caplog.text.count("disk is full") == 1
    assert await club.store.notes.get(REBUILD)
    await club.restart(down_for=1)
    assert await club.store.notes.get(REBUILD) is None


async def test_other_processes_drop_the_name_within_a_beat(postgres_url):
    async with Club(postgres_url) as club:
        other = await club.open()
        await club.services.forgetting.forget(ANN)
        assert await other.tick() <= 5 and other.known == {BOB, CAT}
        other.known.add(ANN)  # they have come back
        await other.tick()
        assert ANN in other.known


@pytest.mark.usefixtures("few_heartbeats")
async def test_their_old_messages_are_edited_one_game_at_a_time_in_each_channel(club):
    for channel in (1, 1, 1, 2):
        await club.do(club.services.requests.resign(at(await club.start(channel), ANN)))
    await club.run_for(2 * HOUR)
    await club.services.forgetting.forget(ANN)
    began = club.time
    await club.run_for(5 * MINUTE)
    assert [game.users for _, game in club.rewritten] == [(None, BOB)] * 4
    in_one = [when - began for when, game in club.rewritten if game.id < 4]
    assert in_one == pytest.approx([0, OLD_EVERY, 2 * OLD_EVERY], abs=3)


@pytest.mark.usefixtures("few_heartbeats")
async def test_an_ended_events_board_and_notices_are_edited(club):
    boss = Organiser(club)
    await boss.begin(2)
    await boss.lowest_numbers_win()
    await club.run_for(2 * HOUR)
    await club.services.forgetting.forget(1)
    await club.run_for(MINUTE)
    assert (
        club.tournament_posts.boards[-1].user(0) is None
        and club.tournament_posts.boards[-1].champion == 0
    )
    assert club.tournament_posts.edited == club.tournament_posts.notices == [(1, NoticeKind.ENDED)]


async def test_a_notice_that_is_on_its_way_is_edited_too(club, monkeypatch):
    boss, announce = Organiser(club), club.tournament_posts.announce

    async def crossed(event, notice):
        monkeypatch.undo()
        await club.services.forgetting.forget(1)
        return await announce(event, notice)

    await boss.begin(2)
    monkeypatch.setattr(club.tournament_posts, "announce", crossed)
    await boss.lowest_numbers_win()
    await club.run_for(MINUTE)
    assert club.tournament_posts.edited == club.tournament_posts.notices == [(1, NoticeKind.ENDED)]


async def test_a_games_messages_are_edited_only_once_none_is_on_its_way(club, monkeypatch):
    game, arrived, show = await club.start(), asyncio.Event(), club.bot.show

    async def slowly(stored, post):
        await arrived.wait()
        return await show(stored, post)

    monkeypatch.setattr(club.bot, "show", slowly)
    club.bot.runtime.delivery.send(await club.services.requests.resign(at(game, ANN)))
    await club.services.forgetting.forget(ANN)
    others = set(club.bot.runtime.tasks.running)
    for _ in range(10):
        club.time += min(3, await club.bot.scheduler.tick())
        await asyncio.gather(*set(club.bot.runtime.tasks.running) - others)
    assert club.rewritten == []
    arrived.set()
    await club.run_for(MINUTE)
    assert len(club.rewritten) == 1


def test_the_log_has_no_id_from_the_address_of_a_limited_request():
    line = "GET http://x/guilds/1/members/4242 and /users/4242 responded with 429"
    assert "4242" not in discreet(line, None)
