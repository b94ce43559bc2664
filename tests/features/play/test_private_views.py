"""What a player can see and learn in private."""

import io
import re

from PIL import Image

from engine.ghost import marked
from engine.squares import parse, spell
from engine.variants import LEATHER
from tests.support.positions import opening, random_game
from tests.support.room import answer, buttons, ghost_of, menus, said, text


async def test_anyone_sees_the_whole_circle(room):
    await room.start("express")
    assert (
        await room.press(room.cat, "Circle", answer(await room.click(room.cat, "More")))
    ).attachments[0].filename == "circle.png"


async def test_the_more_panel_has_every_other_action(room):
    await room.start_at(opening(2, 3, 1))
    await room.slash(room.ann, "pass")

    async def more(who, label):
        return await room.press(who, label, answer(await room.click(who, "More")))

    assert "Resign" not in buttons(answer(await room.click(room.cat, "More")))
    assert "### Rules" in text(await more(room.cat, "Help"))
    assert (await more(room.cat, "Export")).attachments[0].filename == "patchwork-1.txt"
    assert "Your settings" in text(await more(room.cat, "Settings"))
    old = room.table.id
    await more(room.cat, "Repost")
    assert room.table.id != old
    await more(room.ann, "Undo")
    assert "Allow" in buttons(room.table)
    await room.click(room.ann, "Yes, resign", await more(room.ann, "Resign"))
    assert "bob wins" in text(room.table)


async def test_settings_are_changed_by_tapping_and_outlive_a_restart(room):
    panel = answer(await room.slash(room.ann, "patchwork settings"))
    await room.click(room.ann, "Turn automatic pass off", panel)
    await room.ann.select(panel, ["2"], custom_id=menus(panel)[0]["custom_id"])
    await room.restart()
    shown = said(await room.slash(room.ann, "patchwork settings"))
    assert "pings: **never**" in shown and "legal: **off**" in shown


async def test_text_mode_puts_the_whole_game_into_words(room):
    await room.start_at(opening(2, 19, 1))
    await room.tap_a_move()
    await room.slash(room.bob, "patchwork settings", text_mode=True)
    for words in (
        "4 buttons, income 0, 78 empty squares, 46 squares short of the 7×7, space 3 of 53",
        "paid 1 for a patch at a1 b1 a2",
        "Free squares: row 1: c to i; row 2: b to i; rows 3 to 9: a to i.",
        "Leather on 26, 32, 38, 44 and 50.",
        "Offer 2: 2 squares, shaped a1 b1; cost 2, time 1, income 0.",
    ):
        assert words in text(room.table)
    await room.click(room.bob, "Buy 2")
    assert all(button.get("label") for button in buttons(room.table).values())
    assert "32. " in said(await room.slash(room.bob, "patchwork circle"))


async def test_the_tutorial_is_played_to_its_end_in_private(room):
    for slot in (1, 3):
        panel = answer(await room.slash(room.ann, "patchwork tutorial"))
        for label in ("Next", f"Buy {slot}", "🔄", "Next fit"):
            await room.click(room.ann, label, panel)
        pin = spell(marked(parse(ghost_of(panel))))
        await room.restart()
        await room.click(room.ann, "Sew", panel)
        assert f"for a patch at {pin}" in text(panel)
        await room.click(room.ann, "Pass.*", panel)
        assert re.search(r"passed to space \d, for \d buttons", text(panel))
        await room.click(room.ann, "Skip.*", panel)
        await room.click(room.ann, "Sew", panel)
        assert "Not there" in text(panel)
        await room.pick_spot(room.ann, LEATHER, parse("d4"), panel)
        await room.click(room.ann, "Sew", panel)
        assert "**31 buttons**, the tile, and **14 empty squares**" in text(panel)
        await room.click(room.ann, "3", panel)
        assert "Not quite" in text(panel)
        await room.click(room.ann, "10", panel)
        assert room.posts() == []
    await room.click(room.ann, "Play the computer.*", panel)
    assert "Level 1" in text(room.table)


async def test_a_finished_game_is_stepped_through_or_animated(room):
    assert "no game in this channel" in said(await room.slash(room.cat, "patchwork replay"))
    game = random_game("express", 2)
    await room.start_at(game)
    panel = answer(await room.slash(room.cat, "patchwork replay"))
    await room.click(room.cat, "Next", panel)
    assert f"Move 1 of {len(game.moves)}" in text(panel)
    await room.click(room.cat, "End", panel)
    assert "wins" in text(panel) and buttons(panel)["Next"]["disabled"]
    gif = answer(await room.slash(room.cat, "patchwork replay", animation=True)).attachments[0]
    assert Image.open(io.BytesIO(await gif.read())).n_frames > len(game.moves) / 2
