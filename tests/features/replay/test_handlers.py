"""A game's log, its replay and its animation."""

import io
import re

import pytest
from PIL import Image

from tests.support.positions import opening, random_game
from tests.support.room import alt, answer, buttons, menus, said, text


def where(frame):
    return menus(frame)[0]["placeholder"]


async def test_a_finished_game_is_stepped_through_or_animated(room):
    assert "no such game here" in text(await room.replay(room.cat, 1))
    game = random_game("express", 2)
    await room.start_at(game)
    panel = answer(await room.click(room.cat, "Replay"))
    await room.click(room.cat, "Next", panel)
    assert f"Move 1 of {len(game.moves)}" in where(panel)
    await room.click(room.cat, "End", panel)
    assert "wins" in text(panel) and buttons(panel)["Next"]["disabled"]
    gif = (await room.press(room.cat, "Animation", panel)).attachments[0]
    assert Image.open(io.BytesIO(await gif.read())).n_frames > len(game.moves) / 2


async def test_the_log_of_a_live_game_has_every_move_and_shows_any_position(room):
    record = random_game("classic", 7)
    await room.start_at(record, 33)
    game = await room.game()
    panel = await room.press(room.cat, "Log", answer(await room.click(room.cat, "More")))
    numbers = re.findall(r"\*\*(\d+)\*\*", text(panel))
    await room.click(room.cat, "Earlier", panel)
    numbers += re.findall(r"\*\*(\d+)\*\*", text(panel))
    assert set(map(int, numbers)) == set(range(1, len(game.history.effects) + 1))
    await room.cat.select(panel, ["c"], custom_id=menus(panel)[0]["custom_id"])
    then = record.positions()[12]
    assert "Move 12 of" in where(panel) and f"{then.empty(1)} empty squares" in alt(panel)
    assert not {"Review", "Animation"} & set(buttons(panel))
    assert (await room.game()).version == game.version
    await room.tap_a_move()
    await room.click(room.cat, "End", panel)
    total = len((await room.game()).history.effects)
    assert f"Move {total} of {total}" in where(panel)


async def test_a_replay_jumps_to_a_move_by_its_menu_or_by_typing(room):
    record = random_game("classic", 2)
    await room.start_at(record)
    panel = await room.replay(room.cat, 1, move=30)
    assert "Move 30 of" in where(panel)
    await room.cat.select(panel, [f"{35:x}"], custom_id=menus(panel)[0]["custom_id"])
    assert "Move 35 of" in where(panel)
    end = where(await room.replay(room.cat, "#1", move=999))
    assert f"Move {len(record.moves)} of" in end
    assert "only digits" in text(await room.replay(room.cat, "one"))


async def test_the_log_of_a_new_game_says_that_it_is_empty(room):
    await room.start_at(opening(2))
    assert "No move has been made" in said(await room.click(room.ann, "Log"))


@pytest.mark.parametrize("moves", [20, 25, 33])
async def test_the_log_has_each_move_on_one_page(room, moves):
    await room.start_at(random_game("classic", 7), moves)
    total = len((await room.game()).history.effects)
    panel = await room.press(room.cat, "Log", answer(await room.click(room.cat, "More")))
    listed = []
    in_menus = []
    while True:
        listed[:0] = map(int, re.findall(r"\*\*(\d+)\*\*", text(panel)))
        in_menus[:0] = (int(option["value"], 16) for option in menus(panel)[0]["options"])
        if buttons(panel).get("Earlier", {"disabled": True})["disabled"]:
            break
        await room.click(room.cat, "Earlier", panel)
    assert listed == [*range(1, total + 1)]
    assert in_menus == [0, *listed]
