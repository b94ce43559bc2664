"""What a player can see in private."""

from tests.support.positions import opening
from tests.support.room import answer, buttons, said, text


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
    assert "Two players" in text(await more(room.cat, "Help"))
    assert (await more(room.cat, "Export")).attachments[0].filename == "patchwork-1.txt"
    assert "Your settings" in text(await more(room.cat, "Settings"))
    old = room.table.id
    await more(room.cat, "Repost")
    assert room.table.id != old
    await more(room.ann, "Undo")
    assert "Allow" in buttons(room.table)
    await room.click(room.ann, "Yes, resign", await more(room.ann, "Resign"))
    assert "bob wins" in text(room.table)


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
    assert "32. " in said(await room.more(room.bob, "Circle"))
