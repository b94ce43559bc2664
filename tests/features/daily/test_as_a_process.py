"""The daily deal's private table and an attached record, under Discord's rules."""

import asyncio

import pytest

from tests.standin import BotProcess, File
from tests.support.daily_player import Attempt
from tests.support.match import PASS
from tests.support.positions import random_game
from tests.support.strangers import assert_learn_nothing


async def test_attempts_in_each_place_are_private_and_go_on_after_a_kill(
    standin, bot, match, strangers
):
    ann, bob = match.members
    eve, friend = standin.add_person("eve"), standin.add_person("friend")
    eve.install()
    places = (ann, match.channel), (bob, bob.dm), (eve, standin.add_conversation(eve, friend))
    attempts = [Attempt(member, place, seed=1) for member, place in places]
    await asyncio.gather(*(each.open() for each in attempts))
    await asyncio.gather(*(each.play(4) for each in attempts))
    await assert_learn_nothing(strangers, game=1)
    await bot.kill()
    standin.age(3600)
    await bot.start()
    # The first goes on at the old table, and the others ask for a new one.
    await asyncio.gather(*(each.open() for each in attempts[1:]))
    await asyncio.gather(*(each.play() for each in attempts))
    assert len({each.table.files[0].data for each in attempts}) == 1
    assert all(
        each.table.ephemeral and not any(c.replies for c in each.clicks) for each in attempts
    )
    assert match.channel.seen_by(bob) == []
    old = attempts[0].table
    await attempts[0].open()
    assert "Rank **1** of 3 · **1** of 1 in this server" in attempts[0].table.text
    await standin.until(lambda: old.deleted)
    shared = await eve.click(attempts[2].table, "Share").reply("played the daily deal")
    assert shared in places[2][1].seen_by(friend) and not shared.pinged and not shared.files


@pytest.mark.parametrize("status", [500, 404])
async def test_a_table_that_discord_loses_costs_no_attempt(standin, bot, match, status):
    attempt = Attempt(match.members[0], match.channel, seed=1)
    await Attempt(match.members[1], match.channel, seed=1).open()
    faults = [
        standin.inject(verb, "*", status=status, code=10062, times=99) for verb in ("POST", "PATCH")
    ]
    attempt.member.slash(match.channel, "patchwork daily")
    await bot.logged("game 2: started")
    await standin.until(lambda: faults[0].hits)
    for fault in faults:
        fault.clear()
    await attempt.open()
    await attempt.play(2)
    assert "Game 2" in attempt.table.text and len(attempt.clicks) == 2


async def test_an_attached_record_is_fetched_and_reviewed(standin, bot, match):
    game = random_game("express", 3)
    record = str(type(game)(game.deal, game.moves[:3])).encode("utf-16")
    asked = match.members[0].slash(match.channel, "patchwork review", record=File("a.txt", record))
    summary = await asked.reply("An attached record", 120)
    assert summary.ephemeral and summary.files


async def test_on_a_new_installation_a_low_level_moves_while_the_search_compiles(
    standin, match, tmp_path
):
    ann, env = match.members[0], {"NUMBA_CACHE_DIR": str(tmp_path / "empty")}
    # A fork would bring along the cache folder that its parent has found.
    async with BotProcess(standin, tmp_path, env=env) as bot:
        await bot.logged("Compiling the search in the background")
        ann.slash(match.channel, "patchwork solo", level="4", variant="express")
        await match.channel.until(lambda: match.table)
        while " paid " not in (table := match.table.copy()).text:
            ann.click(table, PASS)
            await match.changed_from(table)
        await ann.click(match.table, "Hint").reply("still setting itself up")
        assert not list((tmp_path / "empty").rglob("ready-*"))
