"""Whole games in Chromium: one seat under a finger on the board, and the other in Discord."""

import asyncio
from random import Random

import pytest

from bot.features.board.rules import Piece
from engine.moves import Pass
from tests.support.board import some_move
from tests.support.match import step_of

STEP = "game.model.state.step"


async def killed_as_it_is_sent(screen, move, bot, network):
    network.silence()
    await screen.make(move)
    await bot.kill()
    network.cut()
    await screen.until("!game.model.online")
    await bot.start()


async def killed_before_its_answer(screen, move, bot, network):
    network.silence(answers_only=True)
    await screen.make(move)
    await asyncio.sleep(0.3)
    await bot.kill()
    network.cut()
    await bot.start()


async def dropped(screen, move, bot, network):
    network.down = True
    network.cut()
    await screen.make(move)
    assert "may not be made yet" in await screen.text("#line")
    network.down = False


async def plainly(screen, move, bot, network):
    await screen.make(move)


@pytest.mark.parametrize(
    ("variant", "mishaps"),
    [
        ("classic", {3: killed_as_it_is_sent, 7: dropped}),
        ("express", {2: killed_before_its_answer, 5: dropped}),
    ],
)
async def test_no_move_is_lost_or_doubled(standin, bot, network, match, seated, variant, mishaps):
    for member in match.members:
        await member.slash(match.channel, "patchwork settings", auto_pass=False).reply()
    screen = await seated(variant=variant, context={"reduced_motion": "reduce"})
    random, made = Random(2), []
    while not (state := await screen.state())["result"]:
        if state["choices"]:
            assert "Your turn" in await screen.page.title()
            made.append(some_move(state, random))
            await mishaps.pop(len(made), plainly)(screen, made[-1], bot, network)
        else:
            assert await screen.page.title() == "Patchwork"
            await match.channel.until(lambda: step_of(match.table) == state["step"], 30)
            while match.table and step_of(match.table) == state["step"]:
                await match.tap(random)
        await screen.until(f"{STEP} > {state['step']} && !game.model.outbox.length")
    await match.channel.until(lambda: match.final, 30)
    record = await match.exported()
    variant = record.deal.variant
    own = [m for m, at in zip(record.moves, record.positions(), strict=False) if at.mover == 0]
    assert own == [Piece(*m["piece"]).move(variant) if "piece" in m else Pass() for m in made]
    assert not mishaps and " wins" in await screen.text("#result")
    sewn = await screen.page.locator(".sewn .piece").count()
    assert sewn == sum(len(player.sewn) for player in record.positions()[-1].players)
