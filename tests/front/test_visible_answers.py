"""A typed move is answered where its player is looking, whatever stands below the table."""

import pytest

from bot.front.posting.scroll_positions import BURIED_UNDER
from tests.support.positions import opening
from tests.support.room import answer, buttons


@pytest.fixture
async def room(room):
    await room.start_at(opening(2, 3, 1))
    return room


def at_the_bottom(room, who):
    return room.channel.history(viewer=who)[-1].id == room.table.id and len(room.posts()) == 1


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [("pass", {}), ("buy", {"patch": 1}), ("buy", {"patch": 2}), ("place", {"at": "c4"})],
)
async def test_a_typed_move_brings_the_table_below_a_panel(room, command, options, restart):
    if command != "pass":
        await room.slash(room.ann, "buy", patch=1)
    await room.click(room.ann, "More")
    assert not at_the_bottom(room, room.ann)
    if restart:
        await room.restart()
    await room.slash(room.ann, command, **options)
    assert at_the_bottom(room, room.ann)


async def test_the_table_moves_once_and_only_for_the_panels_owner(room):
    first = room.table.id
    await room.slash(room.bob, "patchwork help")
    await room.slash(room.ann, "pass")
    assert room.table.id == first
    await room.slash(room.bob, "pass")
    second = room.table.id
    for who in (room.ann, room.bob):
        await room.slash(who, "pass")
    assert first != second == room.table.id


async def test_a_tap_on_the_table_leaves_it_where_it_is(room):
    table = room.table.id
    await room.click(room.ann, "More")
    await room.click(room.ann, "Pass.*")
    assert room.table.id == table


@pytest.mark.parametrize(
    ("refusals", "chat", "moves"), [(1, 0, False), (BURIED_UNDER, 0, True), (2, 3, True)]
)
async def test_short_replies_add_up_with_chat(room, refusals, chat, moves):
    table = room.table.id
    for _ in range(refusals):
        answer(await room.slash(room.ann, "place"))
    for _ in range(chat):
        await room.cat.send(room.channel, "hello")
    await room.slash(room.ann, "pass")
    assert (room.table.id != table) == moves


async def test_a_change_made_on_a_panel_is_shown_below_other_panels(room):
    await room.slash(room.ann, "pass")
    panel = answer(await room.click(room.ann, "More"))
    await room.slash(room.ann, "patchwork help")
    await room.click(room.ann, "Undo", panel)
    assert at_the_bottom(room, room.ann) and "Allow" in buttons(room.table)
