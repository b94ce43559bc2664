"""Ways in which other Discord bots have failed in public."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from random import Random

from bot.front.posting.reaction_bar import REACTIONS, meaning
from tests.support.forked import ForkedBot
from tests.support.match import PASS, SEW, Match, past_games, step_of


async def previewing(match):
    """Play on until a preview is open. Returns its message and its player."""
    random = Random(0)
    if match.table is None:
        await match.start(variant="express")
    while not match.table.control(SEW):
        await match.tap(random)
    return match.table, match.mover(match.table)


async def test_two_confirms_at_once_make_one_move(standin, bot, match):
    table, mover = await previewing(match)
    before = table.copy()
    clicks = [mover.click(before, "Sew") for _ in range(2)]
    await match.changed_from(before)
    [refusal] = await match.channel.until(lambda: [r for c in clicks for r in c.replies])
    assert refusal.ephemeral and "already played" in refusal.text
    assert step_of(match.table) == step_of(before) + 1


async def test_old_controls_and_reactions_work_without_their_token(standin, bot, match):
    table, mover = await previewing(match)
    standin.age(20 * 60)
    before = table.copy()
    mover.tap(table, "➡️")
    await match.changed_from(before)
    standin.age(86_400)
    await bot.kill()
    await bot.start()
    assert step_of(await match.tap(Random(0))) == step_of(before) + 1


async def test_blocked_drawing_stops_no_acknowledgement_or_heartbeat(
    standin, guild, match, tmp_path
):
    standin.gateway.heartbeat_seconds = 1
    other = Match.seated(guild)
    async with ForkedBot(
        standin, tmp_path, command=[sys.executable, "-m", "tests.support.slow_drawing"]
    ):
        table = (await match.start()).copy()
        await other.start()
        (tmp_path / "block").touch()
        clicks, beats = [match.mover(table).click(table, PASS)], len(standin.gateway.heartbeats)
        for _ in range(5):
            await asyncio.sleep(2)
            clicks.append(other.members[0].slash(other.channel, "patchwork help"))
        await clicks[-1].reply("Two players")
        assert all(click.acknowledged for click in clicks) and match.table.text == table.text
        assert len(standin.gateway.heartbeats) > beats
        (tmp_path / "block").unlink()
        await match.channel.shows("passed")


async def test_an_interaction_that_discord_calls_unknown_makes_its_move_once(standin, bot, match):
    table = (await match.start()).copy()
    fault = standin.inject("POST", "*/callback", status=404, code=10062)
    match.mover(table).click(table, PASS)
    assert step_of(await match.moved_on_from(table)) == step_of(table) + 1 and fault.hits == 1
    await match.mover(table).click(table, PASS).reply("already played")


async def test_each_missing_permission_is_named(standin, bot, match):
    standin.excuse("permission")
    ann, bob = match.members
    for flag in (
        "view_channel",
        "send_messages",
        "embed_links",
        "attach_files",
        "read_message_history",
        "add_reactions",
    ):
        match.channel.deny(flag)
        await ann.slash(match.channel, "patchwork challenge", opponent=bob).reply(
            flag.replace("_", " ").title()
        )
        match.channel.allow(flag)
    assert match.channel.messages == []
    table = await match.start()
    match.channel.deny("attach_files")
    await (
        match.mover(table)
        .slash(match.channel, "pass")
        .reply("saved, but I can't show it without: **Attach Files")
    )
    match.channel.allow("attach_files")
    await match.channel.shows("passed", timeout=20)


async def test_a_deleted_table_or_preview_is_replaced_by_the_next_action(bot, match):
    table = await match.start()
    table.delete(event=False)
    match.mover(table).slash(match.channel, "pass")
    await match.channel.shows("passed")
    preview, mover = await previewing(match)
    preview.delete()
    mover.slash(match.channel, "place")
    await match.channel.shows("for a patch")
    assert step_of(match.table) == step_of(preview) + 1 and len(match.channel.messages) == 1


async def test_deleting_the_channel_closes_the_game_online_and_offline(standin, bot, guild, match):
    standin.excuse("rate limit")  # a new process can't know what the last one has used up
    admin = guild.add_member("admin", "manage_guild")
    await admin.slash(match.channel, "patchwork-admin set", max_games=1).reply("Saved")
    for game, online in enumerate((True, False), 1):
        await match.start()
        if not online:
            await bot.kill()
        match.channel.delete()
        if not online:
            await bot.start()
        await bot.logged(f"game {game}: ended (no-channel)")
        match = Match(guild.add_channel(), match.members)
    assert await match.start()


async def test_when_the_mover_has_left_the_opponent_can_end_the_game(bot, match):
    await match.start()
    for _ in range(8):
        await match.tap(Random(0))
    old = match.table.copy()
    gone = match.mover(old)
    [stays] = (member for member in match.members if member is not gone)
    gone.leave()
    stays.slash(match.channel, "board")
    await match.channel.until(lambda: match.table.id != old.id)
    await match.more(stays, "Abort")
    await match.channel.shows("aborted")


async def test_fifty_games_at_once_and_a_lock_held_too_long(standin, bot, guild, tmp_path):
    standin.rates.clear()
    matches = [Match.seated(standin.add_guild()) for _ in range(50)]
    for start in range(0, 50, 10):
        await asyncio.gather(
            *(match.start(variant="express") for match in matches[start : start + 10])
        )
    steps = [step_of(match.table) for match in matches]
    for match in matches:
        match.mover(match.table).click(match.table, PASS)
    for match, step in zip(matches, steps, strict=True):
        await match.channel.until(lambda m=match, s=step: step_of(m.table) == s + 1, 30)
    match = next(match for match in matches if match.table.control(PASS))
    table = match.table.copy()
    with closing(sqlite3.connect(tmp_path / "patchwork.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await match.mover(table).click(table, PASS).reply("can't reach my database", 30)
    match.mover(table).click(table, PASS)
    assert step_of(await match.moved_on_from(table, 30)) == step_of(table) + 1


async def test_early_taps_count_once_with_or_without_a_variation_selector(standin, bot, match):
    table, mover = await previewing(match)
    await mover.slash(match.channel, "patchwork settings", all_reactions=True).reply()
    await match.channel.until(lambda: "↔️" in table.reactions)
    assert "❌" not in table.reactions

    async def after(emoji):
        before = table.copy()
        mover.tap(table, emoji)
        return (await match.moved_on_from(before)).control("Sew").custom_id

    home = table.control("Sew").custom_id
    moved = await after("➡️")
    await match.channel.until(lambda: "❌" in table.reactions)
    assert table.control("Sew").custom_id == moved
    assert [await after(emoji) for emoji in ("⬅", "➡", "⬅️")] == [home, moved, home]


def test_every_reaction_means_the_same_either_way():
    for how, emoji in REACTIONS.items():
        bare = emoji.rstrip("\ufe0f")
        assert meaning(bare) == meaning(bare + "\ufe0f") == how


async def test_a_table_that_may_no_longer_be_edited_is_reposted(standin, bot, match):
    await match.start()
    for retry_after in (0.05, 20, 3000):
        fault = standin.inject(
            "PATCH", "*/messages/*", status=429, code=30046, retry_after=retry_after, times=99
        )
        old = match.table.copy()
        match.mover(old).slash(match.channel, "pass")
        new = await match.changed_from(old, 20)
        fault.clear()
        assert new.id != old.id
    await match.tap(Random(0))
    await match.channel.until(lambda: len(match.channel.messages) == 1)


async def test_a_turn_ping_is_a_new_message_for_that_player_alone(standin, bot, match):
    ann, bob = match.members
    await bob.slash(match.channel, "patchwork settings", pings="always").reply()
    table = await match.start()
    while match.mover(table) is not ann:
        table = await match.tap(Random(0))
    ann.slash(match.channel, "pass")
    ping = await match.channel.shows("your turn")
    assert ping.edits == 0 and ping.pinged == {bob.id} and ping.allowed_mentions["parse"] == []


async def test_a_whole_game_and_every_kind_of_page_keep_discords_rules(standin, bot, guild, match):
    ann, admin, random = match.members[0], guild.add_member("admin", "manage_guild"), Random(1)
    await match.start(variant="express")
    for name in ("play", "resign", "help", "settings", "forget-me"):
        await ann.slash(match.channel, f"patchwork {name}").reply()
    for control in ("try:1:0", "circle:1", "inbox:0", "learn"):
        await ann.forge(match.channel, f"pw:{control}").reply()
    assert (await ann.autocomplete(match.channel, "buy", "patch", patch="")).choices
    while match.table:
        await match.tap(random)
    for name in ("leaderboard", "export"):
        await ann.slash(match.channel, f"patchwork {name}").reply()
    await past_games(ann, match.channel)
    frame = await ann.click(match.final, "Replay").reply()
    ann.click(frame, "Animation")
    await match.channel.until(lambda: frame.control("Step through"), 30)
    await admin.slash(match.channel, "patchwork-admin show").reply("settings")


async def test_a_locked_thread_sends_its_game_back_to_the_channel(standin, bot, guild, match):
    standin.excuse("archived thread", "locked thread")
    admin, (ann, bob) = guild.add_member("admin", "manage_guild"), match.members
    await admin.slash(match.channel, "patchwork-admin set", threads=True).reply("Saved")
    ann.slash(match.channel, "patchwork challenge", opponent=bob)
    bob.click(await match.channel.shows(control="Accept"), "Accept")
    [thread] = await standin.until(lambda: match.channel.threads)
    inside = Match(thread, match.members)
    await thread.until(lambda: inside.table)
    thread.update(archived=True)
    await thread.until(lambda: not thread.archived and len(thread.messages) == 1)
    await inside.tap(Random(0))
    thread.update(archived=True, locked=True)
    await match.channel.until(lambda: match.table)
    assert await match.tap(Random(0))
