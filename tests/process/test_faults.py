"""Whatever fails at any step, a move is made once or not at all, and the channel catches up."""

import asyncio
from itertools import product
from random import Random

import psutil
import pytest

from engine.moves import Pass
from tests.support.forked import ForkedBot
from tests.support.match import PASS, Match, step_of

FAULTS = [
    {"status": 429},
    {"status": 500},
    {"status": 503},
    {"status": 502, "after": True},
    {"drop": True},
    {"drop": True, "after": True},
]
# How the move is made, and the request that fails.
STEPS = [
    ("tap", "POST", "*/callback"),
    ("tap, pictures refused", "PATCH", "/webhooks/*"),
    ("tap", "POST", "/channels/*/messages"),  # the ping
    ("type", "POST", "*/callback"),
    ("type", "PATCH", "/channels/*"),
    ("type", "DELETE", "/webhooks/*"),
    ("buried", "POST", "/channels/*/messages"),
    ("buried", "DELETE", "/channels/*"),
]


def belongs_to(standin, match):
    def check(request):
        interaction = standin.interactions.get(
            next((p for p in request.path.split("/") if p.startswith("interaction-")), "")
        )
        return (
            interaction.channel is match.channel
            if interaction
            else str(match.channel.id) in request.path
        )

    return check


async def ready_match(standin):
    match = Match.seated(standin.add_guild())
    for member in match.members:
        await member.slash(match.channel, "patchwork settings", auto_pass=False).reply()
    await match.start(variant="express")
    await match.members[1].slash(match.channel, "patchwork settings", pings="always").reply()
    return match


async def pass_despite(standin, match, step, trouble, one_at_a_time):
    (how, method, path), ann, table = step, match.members[0], match.table.copy()
    for _ in range(5 * (how == "buried")):
        match.members[1].say(match.channel, "chat")
    ours = belongs_to(standin, match)
    if "refused" in how:
        # After five such refusals the bot acknowledges first, with no picture to refuse.
        standin.inject("POST", "*/callback", where=lambda r: r.uploads and ours(r), status=400)
    fault = standin.inject(method, path, where=ours, **trouble)

    def tidy():
        own = [m.text for m in match.channel.messages if m.text != "chat"]
        return len(own) == 2 and match.channel.find("passed") and match.channel.find("your turn")

    async with one_at_a_time:  # or a slow machine would miss deadlines through no fault
        action = ann.click(table, PASS) if "tap" in how else ann.slash(match.channel, "pass")
        assert (await action).acknowledged, (step, trouble)
    await match.channel.until(tidy, 40)
    await standin.until(lambda: fault.hits)
    assert (await match.exported()).moves == (Pass(),), (step, trouble)


async def test_every_fault_at_every_step_of_a_move(standin, bot):
    standin.rates.clear()
    cases = [(await ready_match(standin), *case) for case in product(STEPS, FAULTS)]
    one_at_a_time = asyncio.Lock()
    await asyncio.gather(*(pass_despite(standin, *case, one_at_a_time) for case in cases))


@pytest.mark.parametrize("break_it", ["reconnect", "drop", "invalidate"])
async def test_the_gateway_breaks_in_the_middle_of_a_move(standin, bot, break_it):
    match = await ready_match(standin)
    standin.inject("POST", "*/callback", hook=lambda _: getattr(standin.gateway, break_it)())
    identified = standin.gateway.identifies + standin.gateway.resumes
    match.members[0].click(match.table, PASS)
    await match.channel.shows("passed")
    await standin.until(
        lambda: standin.gateway.identifies + standin.gateway.resumes != identified, 30
    )
    await bot.ready()
    assert await match.tap(Random(0)) and (await match.exported()).moves[0] == Pass()


async def test_a_crash_between_the_commit_and_the_post(standin, bot):
    """Before the edit, and after a new table is posted but before its id is stored."""
    standin.excuse("rate limit")  # a new process can't know what the last one has used up
    match = await ready_match(standin)
    for number, (method, path, after) in enumerate(
        [("POST", "*/callback", False), ("POST", "/channels/*/messages", True)], 1
    ):
        for _ in range(5 * after):
            match.members[0].say(match.channel, "chat")
        standin.inject(method, path, hook=lambda _: bot.kill(), after=after, drop=True)
        match.mover(match.table).click(match.table, PASS)
        await bot.wait()
        await bot.start()

        def caught_up(number=number):
            return [step_of(m) for m in match.channel.messages if step_of(m)] == [number + 1]

        await match.channel.until(caught_up, 20)
        assert (await match.exported()).moves == (Pass(),) * number


async def test_sigterm_lets_a_move_under_way_finish(standin, bot):
    match = await ready_match(standin)
    held = standin.inject("POST", "*/callback", delay=0.5)
    match.members[0].click(match.table, PASS)
    await standin.until(lambda: held.hits)
    assert await bot.terminate() == 0 and match.channel.find("passed")


async def test_a_flood_is_refused_while_another_game_plays(standin, bot, guild):
    match, flooder, channel = (
        await ready_match(standin),
        guild.add_member("flood"),
        guild.add_channel(),
    )
    flood = [flooder.slash(channel, "pass") for _ in range(300)]
    assert await match.tap(Random(0))
    replies = [await each.reply(timeout=30) for each in flood]
    assert sum("too fast" in reply.text for reply in replies) > 100


async def test_the_computer_moves_though_its_worker_is_killed(standin, guild, tmp_path):
    match = Match.seated(guild, 1)
    async with ForkedBot(standin, tmp_path) as bot:
        match.members[0].slash(match.channel, "patchwork solo", level="5", variant="express")
        await match.channel.until(lambda: match.table, 120)
        while not psutil.Process(bot.pid).children() or not match.table.control(PASS):
            table = match.table.copy()
            match.mover(table).click(table, match.choice(table, Random(0)).custom_id)
            await match.changed_from(table, 120)
        for child in psutil.Process(bot.pid).children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
        for _ in range(6):
            table = match.table.copy()
            match.mover(table).click(table, match.choice(table, Random(0)).custom_id)
            await match.changed_from(table, 120)
        assert "worker was lost" in bot.log
