"""The real process when it falls behind. Its drawing is blocked, so that timing plays no part."""

import asyncio
import sys

import aiohttp

from tests.support.forked import ForkedBot
from tests.support.match import BUY, PASS, SEW, Match, is_shed, step_of

SLOW_DRAWING = [sys.executable, "-m", "tests.support.slow_drawing"]


async def metrics_of(port):
    async with aiohttp.ClientSession() as web, web.get(f"http://127.0.0.1:{port}/metrics") as page:
        lines = (await page.text()).splitlines()
    return {line.split()[0]: float(line.split()[1]) for line in lines if "patchwork_" in line[:10]}


def buy_control(table):
    return next(c.custom_id for c in table.controls if BUY.match(c.custom_id) and not c.disabled)


async def test_what_is_shed_is_told_in_private_changes_nothing_and_can_be_tried_again(
    standin, guild, tmp_path, unused_tcp_port
):
    *blockers, tapping, reacting = matches = [Match.seated(guild) for _ in range(10)]
    german, port = guild.add_member("gast"), unused_tcp_port
    german.user.locale = "de"
    crowd = [guild.add_member("fan") for _ in range(64)]
    async with ForkedBot(
        standin, tmp_path, command=SLOW_DRAWING, env={"MONITOR_PORT": port}
    ) as bot:
        for match in matches:
            await match.start()
        table = reacting.table.copy()
        reacting.mover(table).click(table, buy_control(table))
        preview = (await reacting.moved_on_from(table)).copy()
        await reacting.channel.until(lambda: reacting.table.reactions)
        (tmp_path / "block").touch()
        await asyncio.gather(*(each.mover(each.table).click(each.table, PASS) for each in blockers))

        burst = [fan.slash(tapping.channel, "patchwork help") for fan in crowd]
        for asked in burst:
            await asked.reply("Two players")

        table, empty = tapping.table.copy(), guild.add_channel()
        reacting.mover(preview).tap(reacting.table, next(iter(reacting.table.reactions)))
        tap = tapping.mover(table).click(table, PASS)
        solo = german.slash(empty, "patchwork solo")
        assert is_shed(await tap) and tap.replies[0].ephemeral and tap.callback_type == 4
        assert (await solo.reply("ausgelastet")).ephemeral
        await reacting.channel.shows("too busy")
        reacting.mover(preview).tap(reacting.table, "✅")

        (tmp_path / "block").unlink()
        for match in blockers:
            await match.channel.shows("passed")
        assert step_of(tapping.table) == step_of(table) and not empty.messages
        assert not (await tapping.exported()).moves and not (await reacting.exported()).moves
        assert reacting.table.control(SEW).custom_id == preview.control(SEW).custom_id
        tapping.mover(table).click(table, PASS)
        assert step_of(await tapping.moved_on_from(table)) > step_of(table)
        counted = await metrics_of(port)
    assert counted['patchwork_actions_shed_total{rank="move"}'] == 1
    assert counted['patchwork_actions_shed_total{rank="new_game"}'] == 1
    assert counted["patchwork_loop_lag_seconds_count"] > 0
    assert "Traceback" not in bot.log


async def test_previews_that_a_later_tap_overtakes_all_count_but_share_pictures(
    standin, bot, guild, match
):
    async def after_six_taps(match, at_once):
        table = (await match.start()).copy()
        match.mover(table).click(table, buy_control(table))
        preview = (await match.moved_on_from(table)).copy()
        taps = []
        for _ in range(6):
            taps.append(match.mover(preview).click(preview, "Next fit"))
            if not at_once:
                await taps[-1]
        await asyncio.gather(*taps)
        await match.channel.shows("Fit 7 of")
        assert all(tap.acknowledged and not tap.replies for tap in taps)
        return sum(tap.callback_type == 7 for tap in taps)

    assert await after_six_taps(match, at_once=False) == 6
    assert await after_six_taps(Match.seated(guild), at_once=True) <= 3
