"""A tidy channel that still tells a player when they are needed."""

import pytest

from tests.support.positions import opening
from tests.support.room import text


@pytest.fixture
async def room(room):
    await room.start_at(opening(2, 3, 1))
    return room


async def test_quick_play_edits_one_message_and_pings_nobody(room):
    table = room.table.id
    for who in (room.ann, room.bob, room.ann):
        await room.env.advance_time(20)
        await room.slash(who, "pass")
    assert [message.id for message in room.posts()] == [table]
    assert room.channel.history(viewer=room.ann) == room.posts()


async def test_a_player_who_was_away_is_pinged_once_in_a_new_message_and_the_old_ping_goes(room):
    await room.env.advance_time(600)
    before = len(room.pinged())
    await room.slash(room.ann, "pass")
    await room.restart()
    await room.env.advance_time(600)
    await room.slash(room.cat, "board")
    assert [users for users in room.pinged()[before:] if users] == [[room.bob.id]]
    await room.slash(room.bob, "pass")
    [ping] = room.pings
    assert ping.content.startswith(f"{room.ann.mention}, it's your turn")
    assert room.pinged()[-1] == [room.ann.id]
    await room.open_preview()
    assert room.pings == []


@pytest.mark.parametrize(("pings", "wait", "count"), [("never", 600, 0), ("always", 0, 1)])
async def test_a_player_chooses_their_pings(room, pings, wait, count):
    await room.slash(room.bob, "patchwork settings", pings=pings)
    await room.env.advance_time(wait)
    await room.slash(room.ann, "pass")
    assert len(room.pings) == count


@pytest.mark.parametrize("restart", [False, True])
async def test_a_buried_table_moves_down_with_the_next_move(room, restart):
    old = room.table.id
    for line in range(5):
        await room.cat.send(room.channel, f"chat {line}")
    if restart:
        await room.restart()
    await room.open_preview()
    assert room.table.id == old
    await room.click(room.ann, "Sew")
    assert room.posts() == [room.channel.history()[-1]] and "for a patch" in text(room.table)


async def test_a_little_chat_moves_nothing(room):
    old = room.table.id
    await room.cat.send(room.channel, "nice")
    await room.slash(room.ann, "pass")
    assert room.table.id == old


async def test_a_game_leaves_one_message_when_it_is_over(room):
    await room.env.advance_time(600)
    await room.slash(room.ann, "pass")
    assert len(room.posts()) == 2
    await room.more(room.ann, "Abort")
    [final] = room.posts()
    assert not final.reactions
    await room.slash(room.cat, "board")
    assert len(room.posts()) == 1 and room.table.id != final.id
