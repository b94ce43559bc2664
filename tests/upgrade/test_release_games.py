"""The release itself runs on the stand-in, and today's code takes over its database."""

import asyncio
import sys
import time

import pytest
from discord.utils import snowflake_time

from benchmarks.match import PASS, SEW
from engine.moves import Pass
from tests.standin import BotExited
from tests.upgrade import stories
from tests.upgrade.host import PATIENCE, TODAY, deadline_of

BACKED_UP = [
    stories.an_open_preview_is_sewn_where_it_was_moved_to,
    stories.an_abort_request_is_allowed,
    stories.a_saved_move_is_shown_unasked,
    stories.standings_read_the_same_and_ratings_go_on,
    stories.a_servers_settings_hold,
    stories.personal_settings_hold,
    stories.new_games_get_higher_numbers,
]


async def go_on(begun):
    """Runs every story to its next stop, all at once, and reports each that fails."""
    ends = await asyncio.gather(*(anext(each, None) for each in begun), return_exceptions=True)
    if failed := {each.__name__: end for each, end in zip(begun, ends, strict=True) if end}:
        raise BaseExceptionGroup(", ".join(failed), list(failed.values()))


async def left_by_the_release(host, url, chosen):
    release = await host.start_release(url)
    begun = [story(host) for story in chosen]
    await go_on(begun)
    await host.release_at_rest()
    await host.note_deals()
    # As when the newest games went with their server. Posted controls still carry their numbers.
    await host.sql(
        f"UPDATE sqlite_sequence SET seq = {stories.LAST_NUMBER} WHERE name = 'games'"
        if url.startswith("sqlite")
        else f"SELECT setval('games_id_seq', {stories.LAST_NUMBER})"
    )
    await release.kill()
    host.end_outages()
    # Old enough that Discord no longer knows their nonces, and would post a repeat.
    host.standin.age(600)
    return begun


async def finished_today(host, url, begun):
    # The earlier releases filled placeholders by follow-ups. Today's code must not.
    found = host.standin.violations
    found[:] = [each for each in found if each.rule != "deprecated"]
    today = await host.start_today(url)
    try:
        await go_on(begun)
    finally:
        print(today.log)
    assert "Traceback" not in today.log and host.standin.violations == []


async def test_everything_goes_on_after_an_upgrade(host, database_url, compiled_search):
    begun = await left_by_the_release(host, database_url, stories.STORIES)
    await finished_today(host, database_url, begun)


async def test_the_releases_backup_is_restored_and_plays_on(host, database_url):
    old = f"sqlite:///{host.folder}/old.db"
    begun = await left_by_the_release(host, old, BACKED_UP)
    await host.patchwork(host.release, old, "backup", "backup.db")
    await host.patchwork(TODAY, database_url, "restore", "backup.db")
    await finished_today(host, database_url, begun)


@pytest.mark.parametrize("what", ["your turn", "Pass"])
async def test_a_message_that_the_release_sent_but_never_noted_is_not_sent_again(host, what):
    url = f"sqlite:///{host.folder}/games.db"
    release = await host.start_release(url)
    game = await host.game(passes=2)
    await game.ask(game.bob, "patchwork settings", pings="always")
    await host.release_at_rest()
    host.standin.inject("POST", "/channels/*/messages", after=True, hook=lambda _: release.kill())
    game.ann.slash(game.channel, "pass" if what == "your turn" else "board")
    await release.wait(PATIENCE)
    sends = "POST /channels/{channel_id}/messages"
    before = host.standin.counts[sends]
    await host.start_today(url)
    await host.standin.until(lambda: host.standin.counts[sends] > before, PATIENCE)
    await game.until(lambda: sum(bool(m.control(PASS)) for m in game.channel.messages) == 1)
    for _ in range(2):
        await game.press(PASS)
    await game.ask(game.ann, "patchwork settings", pings="never")
    await game.ask(game.bob, "patchwork settings", pings="never")
    await game.press(PASS)
    await game.until(lambda: game.channel.messages == [game.table])


async def test_after_a_long_upgrade_a_player_with_seconds_left_is_warned_again(host):
    url = f"sqlite:///{host.folder}/games.db"
    release = await host.start_release(url)
    game = await host.game(passes=2, clock="10m")
    await game.let_pass(8 * 60)
    await game.shows("your time runs out")
    await host.release_at_rest()
    await release.kill()
    # The release was killed an hour ago, when Ann had three seconds left.
    killed = time.time() - 3600
    await host.sql(f"UPDATE shards SET beat_at = {killed}")
    await host.sql(
        f"UPDATE games SET turn_at = {killed - 597}, wake_at = {killed + 3} WHERE clock = '10m'"
    )
    await host.start_today(url)
    [ping, *_] = await game.until(lambda: game.posts_of("your time")[1:])
    assert "your time runs out" in ping.text and ping.pinged == {game.ann.id}
    assert deadline_of(ping) - snowflake_time(ping.id).timestamp() > 3
    await game.press(PASS)
    await game.until(lambda: game.channel.messages == [game.table])


async def test_todays_bot_refuses_a_file_that_the_release_still_has_open(host):
    path = host.folder / "games.db"
    url = f"sqlite:///{path}"
    release = await host.start_release(url)
    game = await host.game(passes=2)
    await host.note_deals()

    async def contents():
        return path.read_bytes(), await host.sql("SELECT * FROM sqlite_master")

    before = await contents()
    only_errors = ["sh", "-c", 'exec "$0" -m bot run >/dev/null', sys.executable]
    early = host.bot(TODAY, url, command=only_errors)
    with pytest.raises(BotExited):
        await early.start(timeout=PATIENCE)
    [sentence] = early.log.splitlines()
    assert await early.wait() == 1 and "still running" in sentence
    assert await contents() == before
    await game.move()
    assert await release.terminate(PATIENCE) == 0
    await host.start_today(url)
    await game.finish()


async def test_while_both_run_on_postgres_each_move_is_made_once_and_shown(host, postgres_url):
    release = await host.start_release(postgres_url)
    game = await host.game(suggestions=False)
    await host.note_deals()
    today = await host.start_today(postgres_url)
    await today.logged("Ready", PATIENCE)
    for member in game.members:
        table = game.table.copy()
        member.slash(game.channel, "pass")
        game.moves.append(Pass())
        await game.changed_from(table, PATIENCE)
    await game.press(game.affordable)
    first_spot = game.previewed.squares
    await game.react("➡️")
    await game.press(SEW)
    assert game.moves[-1].squares == first_spot << 1
    # While it runs, the release may take a command's one answer, and say that it failed.
    await release.kill()
    await game.finish()
    assert len(game.posts_of(" wins")) == 1
    board = await game.ask(game.ann, "patchwork leaderboard", variant="express")
    assert board.text.count("· 1 game\n") == 2 and "Traceback" not in today.log


async def test_once_postgres_is_migrated_the_release_changes_no_game(host, postgres_url):
    release = await host.start_release(postgres_url)
    game = await host.game(passes=2)
    record, table = await game.exported(), game.table.copy()
    question = await game.ask(game.bob, "patchwork resign")
    await (await host.start_today(postgres_url)).kill()
    for member, message, control in ((game.ann, table, PASS), (game.bob, question, "Yes, resign")):
        click = member.click(message, control)
        await game.until(lambda click=click: click.replies or game.final or moved_on(game, table))
        assert not game.final and not moved_on(game, table)
    await release.kill()
    await host.start_today(postgres_url)
    assert await game.exported() == record
    await game.move()


def moved_on(game, table):
    return game.table and game.table.controls != table.controls
