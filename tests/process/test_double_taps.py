"""One gesture is one action, in real time."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

import pytest

from engine.moves import Buy, Leather, Pass
from tests.support import seeding
from tests.support.forked import ForkedBot
from tests.support.match import PASS, SEW, inbox, step_of
from tests.support.positions import game_where

APART = 0.61  # seconds between two taps that are each meant


async def double_tap(member, message, control, gap):
    """The second tap lands on whatever stands there by then, unless this test was held up."""
    began, before = time.monotonic(), message.copy()
    member.click(before, control)
    await asyncio.sleep(gap)
    return await member.click(message if time.monotonic() - began < 0.4 else before, control)


@asynccontextmanager
async def playing(standin, match, folder, wanted):
    """A game up to a move for which `wanted` holds. Gives that move's position, and a counter."""
    record, made = game_where("classic", wanted)
    place = match.channel.guild.id, match.channel.id
    game = seeding.SeededGame(record.deal, *place, match.ids, record.moves[:made])
    await seeding.create(folder / "patchwork.db")
    seeding.add_live(folder / "patchwork.db", [game])

    async def moves_since():
        return [type(move) for move in (await match.exported()).moves[made:]]

    async with ForkedBot(standin, folder):
        match.members[0].slash(match.channel, "board")
        await match.channel.shows(control=PASS)
        yield record.positions()[made], moves_since


def passing_wins_leather(position, _):
    return not position.leather_owed and position.step(Pass())[0].leather_owed


def passing_forces_a_pass(position, _):
    if position.leather_owed or position.must_pass:
        return False
    after = position.step(Pass())[0]
    if after.finished or not after.must_pass:
        return False
    again = after.step(Pass())[0]
    return again.mover == position.mover and not again.must_pass and not again.leather_owed


def buying_wins_leather(position, _):
    if position.leather_owed or position.obstacle(patch := position.offer[0]):
        return False
    buy = next(m for m in position.legal_moves() if isinstance(m, Buy) and m.patch == patch.id)
    return position.step(buy)[0].leather_owed


@pytest.fixture
async def previewing(standin, match, tmp_path):
    async with playing(standin, match, tmp_path, buying_wins_leather) as (_, moves_since):
        match.mover(match.table).click(match.table, "Buy 1")
        await match.channel.shows(control=SEW)
        yield moves_since


@pytest.mark.parametrize("gap", [0.1, 0.25])
async def test_sew_twice_leaves_the_leather_to_be_looked_at(match, previewing, gap):
    await double_tap(match.mover(match.table), match.table, SEW, gap)
    await match.channel.shows("sews the leather")
    assert await previewing() == [Buy]


async def test_the_confirming_reaction_twice_does_too(match, previewing):
    began, mover = time.monotonic(), match.mover(match.table)
    mover.tap(match.table, "✅")
    await asyncio.sleep(0.25)
    if time.monotonic() - began < 0.4:
        mover.tap(match.table, "✅")
    await match.channel.shows("sews the leather")
    assert await previewing() == [Buy]


@pytest.mark.parametrize("how", ["tapped", "typed"])
async def test_two_moves_that_are_each_meant_are_both_made(match, previewing, how):
    mover, step = match.mover(match.table), step_of(match.table)
    for wait in (APART * (how == "tapped"), 0):
        before = match.table.copy()
        mover.click(before, SEW) if how == "tapped" else mover.slash(match.channel, "place")
        await asyncio.gather(asyncio.sleep(wait), match.moved_on_from(before))
    assert step_of(match.table) == step_of(before) + 1 > step + 1
    assert (await previewing())[:2] == [Buy, Leather]


@pytest.mark.parametrize("gap", [0.15, 0.35])
async def test_pass_twice_around_an_automatic_pass_is_one_pass(standin, match, tmp_path, gap):
    async with playing(standin, match, tmp_path, passing_forces_a_pass) as (_, moves_since):
        mover, table = match.mover(match.table), match.table.copy()
        await double_tap(mover, match.table, PASS, gap)
        assert match.mover(await match.moved_on_from(table)) is mover
        assert await moves_since() == [Pass, Pass]


async def test_leather_won_by_a_pass_is_not_on_show_for_its_second_tap(standin, match, tmp_path):
    async with playing(standin, match, tmp_path, passing_wins_leather):
        began = time.monotonic()
        match.mover(match.table).click(match.table, PASS)
        await match.channel.shows("sews the leather")
        assert time.monotonic() - began > 0.35


async def test_rematch_twice_to_accept_starts_the_game_and_nothing_else(standin, bot, match):
    ann, bob = match.members
    await match.start()
    ann.click(await ann.slash(match.channel, "patchwork resign").reply(), "Yes, resign")
    result = await match.channel.shows(control="Rematch")
    ann.click(result, "Rematch")
    await match.channel.shows(control="Accept")
    await double_tap(bob, result, "Rematch", 0.25)
    await match.channel.shows(control=PASS)
    games = await inbox(ann, match.channel).reply()
    assert len(re.findall("against", games.text)) == 1 and not match.channel.find(control="Accept")


async def test_a_confirmation_is_not_on_show_for_a_second_tap(bot, match):
    ann = match.members[0]
    panel = await ann.slash(match.channel, "patchwork settings").reply()
    began = time.monotonic()
    ann.click(panel, re.compile("^pw:forget$"))
    await match.channel.standin.until(lambda: panel.control("Yes, forget me"))
    assert time.monotonic() - began > 0.35
