"""Every control that the release can post means what it meant.

Ids are written out as the release wrote them, in hexadecimal. Never change one to mend a test.
"""

import re
from pathlib import Path

import pytest
from simcord.results import ResponseMessage

from engine import records
from tests.front.room import alt, answer, buttons, ghost_of, said, text
from tests.positions import opening, random_game

# The tutorial's offer too. Five buttons buy the first and the third, which is 15 in hexadecimal.
OFFER = opening(6, 19, 21)
# Patch 6 on d4 e4 e5 f5, where every adjustment leads somewhere else.
MIDDLE = "300600000000"
ADJUSTMENTS = {
    "0:0": "c4 d4 d5 e5",  # left
    "1:0": "d3 e3 e4 f4",  # up
    "2:0": "d5 e5 e6 f6",  # down
    "3:0": "e4 f4 f5 g5",  # right
    "4:0": "f3 e4 f4 e5",  # rotate
    "5:0": "e4 f4 d5 e5",  # flip
    "6:0": "g3 f4 g4 f5",  # previous fit
    "7:0": "f4 g4 e5 f5",  # next fit
    "8:1": "a1 b1 b2 c2",  # each orientation, at its first suggestion
    "8:2": "b1 a2 b2 a3",
    "8:3": "b1 c1 a2 b2",
    "8:4": "a1 a2 b2 b3",
    "9:3006": "b1 c1 c2 d2",  # a spot
}
# A menu's id, the choice from it, and where that puts the patch.
MENUS = [
    ("8:0", "3", "b1 c1 a2 b2"),
    ("9:0", "3006", "b1 c1 c2 d2"),
    ("9:1", "1803000000", "e3 f3 f4 g4"),
]


def step(room):
    """As the table's controls carry it."""
    ids = (button["custom_id"] for button in buttons(room.table).values())
    return next(each for each in ids if re.match("pw:(pass|sew):", each)).split(":")[3]


def posted(room, control):
    """A public message that the release left in the channel."""
    row = {"type": 1, "components": [control]}
    message = room.env.backend.create_message(
        room.channel.id, room.env.bot.user.id, components=[row]
    )
    return ResponseMessage(room.env, message)


async def choose(room, who, custom_id, value):
    options = [{"label": "old", "value": value}]
    menu = posted(room, {"type": 3, "custom_id": custom_id, "options": options})
    result = await who.select(menu, [value], custom_id=custom_id)
    room.env.backend.delete_message(room.channel.id, menu.id)
    return result


async def reply_to(room, who, custom_id):
    return said(await room.send_control(who, custom_id))


async def passes(room, count):
    for _ in range(count):
        await room.slash(await room.mover(), "pass")


async def resigns(room, loser, winner, variant="classic"):
    await room.start(variant, first=loser, second=winner)
    await room.both_move()
    await room.click(loser, "Yes, resign", answer(await room.slash(loser, "patchwork resign")))


def test_no_action_of_the_release_is_left_out(release):
    source = "".join(path.read_text("utf-8") for path in release.glob("bot/**/*.py"))
    released = set(re.findall(r'@on\("([a-z-]+)"', source))
    tested = set(re.findall(r'"pw:([a-z-]+)', Path(__file__).read_text("utf-8")))
    assert len(released) == 42 and tested == released


@pytest.mark.parametrize(
    ("who", "control", "outcome"),
    [
        ("bob", "pw:accept:1", "to move"),
        ("bob", "pw:decline:1", "was declined"),
        ("ann", "pw:withdraw:1", "was withdrawn"),
    ],
)
async def test_answering_a_challenge(room, who, control, outcome):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    await room.send_control(getattr(room, who), control)
    assert outcome in text(room.table)


async def test_a_game_begins_at_step_one_and_each_move_adds_one(room):
    await room.slash(room.bob, "patchwork settings", auto_pass=False)
    await room.start("express")
    await room.send_control(room.ann, "pw:pass:1:1")
    assert "🔶 passed to space 1" in text(room.table)
    assert "already played" in await reply_to(room, room.bob, "pw:pass:1:1")
    await room.send_control(room.bob, "pw:pass:1:2")
    assert "🔵 passed to space 2" in text(room.table)


async def test_buying_from_each_slot_going_back_and_sewing(room):
    await room.start_at(opening(1, 2, 21))
    at = step(room)
    for slot, patch in ((1, 1), (2, 2), (3, 21)):
        await room.send_control(room.ann, f"pw:buy:1:{at}:{slot}")
        assert (await room.game()).fitting.patch.id == patch and "is placing" in text(room.table)
    await room.send_control(room.ann, f"pw:back:1:{at}")
    assert "to move" in text(room.table) and "Sew" not in buttons(room.table)
    await room.send_control(room.ann, f"pw:hinted:1:{at}:2:806")
    assert ghost_of(room.table) == "b1 c1 b2"
    for other in (f"pw:sew:1:{at}:2:403", f"pw:sew:1:{at}:1:806"):
        assert "The preview changed" in await reply_to(room, room.ann, other)
    await room.send_control(room.ann, f"pw:sew:1:{at}:2:806")
    assert [str(move) for move in (await room.exported()).moves] == ["buy 2 b1 c1 b2"]


async def test_leather_is_patch_nought(room):
    for member in (room.ann, room.bob):
        await room.slash(member, "patchwork settings", auto_pass=False)
    await room.start("express")
    await passes(room, 7)
    await room.send_control(room.ann, "pw:fit:1:8:0:9:200000000")
    await room.send_control(room.ann, "pw:sew:1:8:0:200000000")
    assert "sewed leather on d4" in text(room.table)


async def test_each_adjustment_of_a_preview(room):
    await room.start_at(OFFER)
    await room.click(room.ann, "Buy 1")
    fit, found = f"pw:fit:1:{step(room)}:6", {}
    for adjustment in ADJUSTMENTS:
        await room.send_control(room.ann, f"{fit}:9:{MIDDLE}")
        await room.send_control(room.ann, f"{fit}:{adjustment}")
        found[adjustment] = ghost_of(room.table)
    assert found == ADJUSTMENTS
    for menu, choice, squares in MENUS:
        await choose(room, room.ann, f"{fit}:{menu}", choice)
        assert ghost_of(room.table) == squares


@pytest.mark.parametrize("fit", [f"pw:try-fit:1:6:{MIDDLE}", f"pw:lesson-fit:2:1:{MIDDLE}"])
async def test_each_adjustment_in_private(room, fit):
    await room.start_at(OFFER)
    found = {
        adjustment: ghost_of(answer(await room.send_control(room.ann, f"{fit}:{adjustment}")))
        for adjustment in ADJUSTMENTS
    }
    assert found == ADJUSTMENTS
    for menu, choice, squares in MENUS:
        assert ghost_of(answer(await choose(room, room.ann, f"{fit}:{menu}", choice))) == squares
    assert "to move" in text(room.table)


async def test_trying_the_first_patch_or_one_from_either_menu(room):
    await room.start_at(OFFER)
    board = answer(await room.send_control(room.bob, "pw:try:1:0"))
    assert "1: a patch of 4 squares, 3 by 2 (cost 3, time 2, income 1)" in alt(board)
    for menu, choice, price in (
        ("pw:try-pick:1:0:0", "13", "cost 10, time 3, income 2"),
        ("pw:try-pick:1:19:0", "1a", "cost 4, time 2, income 0"),
    ):
        assert price in alt(answer(await choose(room, room.bob, menu, choice)))


async def test_looking_at_a_live_game(room):
    await room.start_at(OFFER)
    more = answer(await room.send_control(room.ann, "pw:more:1"))
    assert "Game 1" in text(more) and {"Undo", "Abort", "Resign"} <= buttons(more).keys()
    assert "**The circle**" in await reply_to(room, room.cat, "pw:circle:1")
    old = room.table.id
    await room.send_control(room.cat, "pw:board:1")
    [table] = room.posts()
    assert table.id > old and "to move" in text(table)


@pytest.mark.parametrize(
    ("allow", "outcome", "moves"), [("1", "took back", 0), ("0", "refused the takeback", 1)]
)
async def test_a_takeback(room, allow, outcome, moves):
    await room.start_at(OFFER)
    await passes(room, 1)
    await room.send_control(room.ann, f"pw:undo:1:{step(room)}")
    assert "ann asks to take back" in text(room.table)
    await room.send_control(room.bob, f"pw:undo-answer:1:{step(room)}:{allow}")
    assert outcome in text(room.table) and len((await room.exported()).moves) == moves


@pytest.mark.parametrize(("allow", "outcome"), [("1", "was aborted"), ("0", "wants to play on")])
async def test_an_abort(room, allow, outcome):
    await room.start_at(OFFER)
    await passes(room, 2)
    await room.send_control(room.ann, "pw:abort:1")
    assert "ann asks to abort" in text(room.table)
    await room.send_control(room.bob, f"pw:abort-answer:1:{step(room)}:{allow}")
    assert outcome in text(room.table)


@pytest.mark.parametrize(("claim", "outcome"), [("1", "ran out of time"), ("0", "gave more time")])
async def test_judging_a_late_player(room, claim, outcome):
    await room.start_at(OFFER, clock="2m")
    await room.env.advance_time(125)
    await room.send_control(room.bob, f"pw:late:1:{step(room)}:{claim}")
    assert outcome in text(room.table)


async def test_resigning_and_a_rematch(room):
    await room.start_at(OFFER)
    assert "Resign game 1?" in await reply_to(room, room.ann, "pw:resign:1")
    assert "nothing changes" in await reply_to(room, room.ann, "pw:dismiss")
    assert (await room.game()).live
    await room.send_control(room.ann, "pw:resigned:1")
    assert "ann resigned" in text(room.table)
    await room.send_control(room.ann, "pw:rematch:1")
    assert f"ann challenges {room.bob.mention}" in text(room.table)
    assert "the challenger goes second" in text(room.table)


async def test_replaying_and_exporting(room):
    game = random_game("express", 2)
    await room.start_at(game)
    # The middle number tells Start, Back, Next and End apart; the last counts the moves.
    for control, shown in {
        "pw:replay:1:0:0": "**The start.**",
        "pw:replay:1:1:2": "**Move 2 of",
        "pw:replay:1:2:10": "**Move 16 of",
        f"pw:replay:1:3:{len(game.moves):x}": " wins**",
    }.items():
        assert shown in await reply_to(room, room.cat, control)
    [file] = answer(await room.send_control(room.cat, "pw:export:1")).attachments
    assert records.read_one((await file.read()).decode()).moves == game.moves


async def test_the_animation_and_the_review(room):
    await room.start_at(OFFER)
    await passes(room, 2)
    await room.send_control(room.ann, "pw:resigned:1")
    [file] = answer(await room.send_control(room.cat, "pw:animation:1")).attachments
    assert (await file.read()).startswith(b"GIF8")
    assert "final margin to expect" in await reply_to(room, room.cat, "pw:review:1")


async def test_the_first_game_against_the_computer_and_a_hint(room):
    await room.slash(room.admin, "patchwork-admin set", variant="express")
    await room.send_control(room.ann, "pw:solo")
    assert "ann vs 🔵 Computer" in text(room.table)
    assert "Express · Beginner" in text(room.table)
    assert "💡" in await reply_to(room, room.ann, "pw:hint:1")


async def test_help_and_each_lesson(room):
    for control, shown in {
        "pw:help": "### Rules",
        "pw:lesson:0:0:0": "1 of 7: The goal",
        "pw:lesson:1:0:0": "2 of 7: Buy a patch",
        "pw:lesson:2:1:0": "held over b1 c1 a2 b2",
        "pw:lesson:2:3:0": "held over c1 a2 b2 c2 d2 c3",
        "pw:lesson:3:1:3006": "newly covered: b1 c1 c2 d2",
        "pw:lesson:4:1:3006": "5 of 7: Payday\n-# 🔶 Orange passed to space 6",
        "pw:lesson:5:0:0": "6 of 7: Leather and the 7×7\nYou were first",
        "pw:lesson-fit:5:0:100:0:0": "held over h1",
        "pw:lesson:6:0:100": "Not there",
        "pw:lesson:6:0:200000000": "That wins the **7×7 tile**",
        "pw:lesson:7:0:0": "Not quite",
        "pw:lesson:7:1:0": "That's the whole game",
        "pw:lesson:7:2:0": "Not quite",
    }.items():
        panel = answer(await room.send_control(room.ann, control))
        assert shown in text(panel) + alt(panel), control


async def test_each_personal_setting(room):
    async def settings():
        return await reply_to(room, room.ann, "pw:settings")

    for choice, pings in {"2": "never", "1": "on every turn", "0": "when I've been away"}.items():
        await choose(room, room.ann, "pw:pings:0", choice)
        assert f"Turn pings: **{pings}**" in await settings()
    for control, shown in {
        "pw:auto-pass:0": "nothing else is legal: **off**",
        "pw:text-mode:1": "into words: **on**",
        "pw:auto-pass:1": "nothing else is legal: **on**",
        "pw:text-mode:0": "into words: **off**",
    }.items():
        # The number is the wanted value, so a second click changes nothing.
        for _ in range(2):
            await room.send_control(room.ann, control)
            assert shown in await settings()


async def test_being_forgotten(room):
    await resigns(room, room.ann, room.bob)
    assert "I no longer know you" in await reply_to(room, room.ann, "pw:forgotten")
    assert "against Former player" in said(await room.slash(room.bob, "patchwork history"))


async def leaderboard(room, custom_id):
    board = posted(room, {"type": 2, "style": 2, "label": "Next", "custom_id": custom_id})
    await room.cat.click(board, custom_id=custom_id)
    return text(board)


async def test_the_boxes_and_pages_of_the_standings(room):
    await resigns(room, room.bob, room.cat, "express")
    for number in range(10):
        await room.env.advance_time(5)
        await resigns(room, room.member(f"guest {number}"), room.ann)
    for control, box, ranks in (
        ("pw:leaderboard:0:0", "Classic", range(1, 11)),
        ("pw:leaderboard:0:1", "Classic", [11]),
        ("pw:leaderboard:1:0", "Express", [1, 2]),
    ):
        board = await leaderboard(room, control)
        assert f"Leaderboard: {box}" in board
        assert re.findall(r"\*\*(\d+)\.\*\*", board) == list(map(str, ranks))
    for page, games in {"0": "11 10 9 8 7", "1": "6 5 4 3 2"}.items():
        history = await reply_to(room, room.cat, f"pw:history:{room.ann.id:x}:{page}")
        assert "games of ann" in history and re.findall(r"Game (\d+)", history) == games.split()
    assert "The record of game 11." in await reply_to(room, room.cat, "pw:export:b")


async def test_the_admins_list_starts_after_so_many_games(room):
    for number in range(16):
        channel = room.guild.create_text_channel(f"room-{number}")
        await room.member(f"guest {number}").slash(channel, "patchwork challenge")
    first = said(await room.slash(room.admin, "patchwork-admin games"))
    second = await reply_to(room, room.admin, "pw:admin-games:f")
    listed = [re.findall(r"- \*\*(\d+)\*\*", page) for page in (first, second)]
    assert len(listed[1]) == 1 and sorted(map(int, listed[0] + listed[1])) == list(range(1, 17))


@pytest.mark.parametrize(
    ("control", "theme", "ratings"),
    [("pw:reset:0", "linen", "**1579**"), ("pw:reset:1", "midnight", "No rated games")],
)
async def test_each_reset_leaves_the_other_thing_alone(room, control, theme, ratings):
    await room.slash(room.admin, "patchwork-admin set", theme="midnight")
    await resigns(room, room.ann, room.bob)
    await room.send_control(room.admin, control)
    settings = said(await room.slash(room.admin, "patchwork-admin show"))
    assert re.search(r"Theme: \*\*(\w+)", settings)[1] == theme
    assert ratings in text((await room.slash(room.cat, "patchwork leaderboard")).response)
