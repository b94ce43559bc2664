"""A person's open games in all places, and Next game."""

from tests.support.room import Room, answer, buttons, parts, said, text


async def elsewhere(room, **options):
    """A game in another server, in which Ann is to move."""
    other = Room(room.env, "Others")
    await other.start(first=other.guild.add_member(room.ann.user), **options)
    return other


async def listed(room, who):
    """Each game has a line, and one of small print under it."""
    return text(await room.inbox(who)).replace("\n-# ", " ").splitlines()[1:]


async def test_the_inbox_shows_other_servers_games_to_their_player_alone(room):
    await room.start(clock="3d")
    other = await elsewhere(room, clock="24h")
    first, second = await listed(room, room.ann)
    assert other.table.jump_url in first and "⏳" in first and room.table.jump_url in second
    assert other.table.jump_url not in text(await room.inbox(room.bob))


async def test_after_a_move_next_game_leads_to_the_next_that_waits(room):
    await room.start()
    await room.slash(room.ann, "pass")
    assert "Next game" not in buttons(room.table)
    other = await elsewhere(room)
    await room.slash(room.bob, "pass")
    await room.slash(room.ann, "pass")
    public = len(room.posts())
    panel = answer(await room.click(room.ann, "Next game"))
    assert [part["url"] for part in parts(panel) if "url" in part] == [other.table.jump_url]
    assert panel.attachments and len(room.posts()) == public
    assert "No other game" in said(await room.click(room.bob, "Next game"))


async def test_games_lists_those_waiting_for_you_first_with_links(room):
    assert "None now" in text(await room.inbox(room.bob))
    await room.start()
    room.channel = room.guild.create_text_channel("second")
    await room.start(first=room.bob, second=room.cat)
    first, second = await listed(room, room.bob)
    assert "Your turn" in first and room.table.jump_url in first and "Their turn" in second
