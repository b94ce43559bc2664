"""Events are delivered after their change, and one that is stuck holds up nothing else."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.challenges.service import Challenges, Proposal
from bot.features.coach.service.reviews import Reviews
from bot.features.ratings.service import Standings
from bot.game.model.pace import DAY, Alarm
from bot.game.model.posts import PostKind
from bot.game.model.seats import Computer
from bot.game.model.settings import Pings
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import LineFull
from bot.game.services.venue import Venue
from bot.game.words.refusals import Refusal
from engine.search.answers import Assessment
from tests.support.club import ANN, BOB, CAT, SERVER, by

on_sqlite = pytest.mark.parametrize("migrated_url", ["sqlite"], indirect=True)


def passing(game):
    return by(game.mover, game=game.id, step=game.turn.step)


@pytest.fixture
def instant_engine(club, monkeypatch):
    """Searches take no time and no process. The computer plays its first legal move."""

    async def run(_, urgency, search, position, *arguments):
        await asyncio.sleep(0)
        move = next(position.legal_moves())
        return Assessment(move, 0) if search.__name__ == "assess" else move

    monkeypatch.setattr("bot.game.runtime.workers.Workers.run", run)


async def test_a_change_that_was_committed_but_not_shown_is_shown_after_a_crash(club):
    await club.services.members.prefer(BOB, pings=Pings.ALWAYS)
    game = await club.start(variant="classic")
    await club.bot.tick()
    await club.services.turns.advance(passing(game))
    club.shown.clear()
    await club.restart(down_for=1)
    await club.run_for(30)
    assert sorted(kind for _, kind, _ in club.shown) == [PostKind.PING, PostKind.TABLE]
    assert await club.services.outbox.of_game(1) == []


async def test_a_ping_that_fails_holds_up_neither_the_table_nor_the_clock(club):
    await club.services.members.prefer(BOB, pings=Pings.ALWAYS)
    game = await club.start(variant="classic", clock="10m")
    club.break_posts(PostKind.PING)
    game = await club.do(club.services.turns.advance(passing(game)))
    assert club.posted(PostKind.TABLE)[-1] == game and not (await club.stored()).clock.holds
    club.break_posts()
    await club.run_for(10)
    assert len(club.posted(PostKind.PING)) == 1


@pytest.mark.parametrize(("refused", "announced"), [(True, 0), (False, 1)])
async def test_trouble_in_the_results_channel_never_repeats_the_result(club, refused, announced):
    servers = club.services.servers
    await servers.change_settings(by(CAT), lambda old: replace(old, results_channel=9))
    await club.start()
    club.break_posts(PostKind.RESULT, refused=refused)
    await club.do(club.services.requests.resign(by(ANN)))
    await club.run_for(30)
    club.break_posts()
    await club.run_for(60)
    assert sum(game.outcome is not None for game in club.posted(PostKind.TABLE)) == 1
    assert len(club.posted(PostKind.RESULT)) == announced


async def test_a_burst_of_changes_is_drawn_once(club):
    game = await club.start(variant="classic")
    club.shown.clear()
    changes = []
    for _ in range(3):
        changes.append(await club.services.turns.advance(passing(game)))
        game = changes[-1].game
    for change in changes:
        club.bot.runtime.delivery.send(change)
    await club.bot.settle()
    assert club.posted(PostKind.TABLE) == [game]


async def test_the_computer_plays_a_whole_game_though_no_table_can_be_shown(club, instant_engine):
    club.break_posts(PostKind.TABLE)
    proposal = Proposal(Computer("expert"), "express", seat=1)
    await club.do(club.services.of(Challenges).challenge(by(ANN), Venue(), proposal))
    while (game := await club.stored()).live:
        assert game.mover == ANN
        await club.move(game)
    assert game.position.finished and club.posted(PostKind.TABLE) == []


@on_sqlite
async def test_after_a_restart_the_nearest_deadline_goes_first(club):
    for channel in range(1, 61):
        await club.start(channel, clock="24h")
    quick = await club.start(61, clock="2m", variant="classic")
    unclocked = await club.start(62, variant="classic")
    await club.bot.tick()
    for game in (unclocked, quick):
        await club.services.turns.advance(passing(game))
    club.shown.clear()
    await club.restart(down_for=60)
    first = [game.id for game in club.posted(PostKind.TABLE)]
    assert len(first) == club.bot.room() and {61, 62} <= {*first}
    await club.run_for(10)
    assert len(club.posted(PostKind.TABLE)) == 62


@on_sqlite
async def test_a_reconnect_wakes_no_idle_solo_game(club, instant_engine):
    for channel in range(1, 21):
        solo = Proposal(Computer("casual"), "classic", seat=0)
        await club.do(club.services.of(Challenges).challenge(by(CAT, channel), Venue(), solo))
    quick = await club.start(21, clock="2m")
    await club.run_for(119)
    await club.bot.scheduler.pause()
    club.time += 0.5
    club.attempts.clear()
    await club.run_for(1.1)
    assert {game for _, game, _ in club.attempts} == {quick.id}
    assert (await club.stored(quick.id)).clock.rung is Alarm.LATE


@on_sqlite
async def test_games_that_discord_refuses_wait_behind_those_that_merely_failed(club):
    games = [await club.start(channel, variant="classic") for channel in range(1, 32)]
    club.fails = lambda game, _: Undelivered("broken", refused=game.id != 31)
    for game in games:
        await club.do(club.services.turns.advance(passing(game)))
    club.attempts.clear()
    await club.run_for(4.1)
    assert club.attempts[0][1] == 31


async def test_reviews_end_in_the_order_asked_for_and_a_full_line_refuses(club, instant_engine):
    for channel in range(1, 14):
        game = await club.start(channel, variant="classic")
        await club.do(club.services.turns.advance(passing(game)))
        await club.do(club.services.requests.resign(by(ANN, channel)))
    coach, places, done, go_on = club.bot.coach, [], [], asyncio.Event()
    assess = coach._assess

    async def slowly(*arguments):
        await go_on.wait()
        return await assess(*arguments)

    async def review(game_id):
        subject = await club.services.of(Reviews).find(by(CAT, game=game_id))
        await coach.review(game_id, subject, places.append, lambda *_: None)
        done.append(game_id)

    coach._assess, asked = slowly, []
    for game_id in range(1, 13):
        asked.append(asyncio.create_task(review(game_id)))
        while len(coach._line) < game_id:
            await asyncio.sleep(0.001)
    with pytest.raises(Refusal) as refusal:
        await review(13)
    go_on.set()
    await asyncio.gather(*asked)
    assert isinstance(refusal.value, LineFull)
    assert done == list(range(1, 13)) and places == list(range(1, 12))


@pytest.mark.parametrize("still_gone", [True, False])
async def test_a_server_is_purged_only_if_discord_agrees_that_the_bot_is_gone(
    club, still_gone, caplog, monkeypatch
):
    caplog.set_level("INFO")
    monkeypatch.setattr("bot.game.store.servers._PURGE_BATCH", 2)
    for _ in range(5):
        await club.both_move(await club.start())
        await club.do(club.services.requests.resign(by(ANN)))
    await club.store.servers.mark_removed([SERVER], club.time - 31 * DAY)
    club.left = {SERVER} if still_gone else set()
    await club.run_for(3)
    standings = club.services.of(Standings)
    assert len(await standings.history(SERVER, ANN, 0, 9)) == (0 if still_gone else 5)
    assert len(await standings.leaderboard(SERVER, "express", 0, 9)) == (0 if still_gone else 2)
    assert (f"server {SERVER}: its data is deleted" in caplog.text) == still_gone
