"""The inbox, Next game, banks, pauses and alerts, as players see them."""

from tests.support.room import Room, answer, buttons, menus, parts, said, text


async def elsewhere(room, **options):
    """A game in another server, in which Ann is to move."""
    other = Room(room.env, "Others")
    await other.start(first=other.guild.add_member(room.ann.user), **options)
    return other


async def test_the_inbox_shows_other_servers_games_to_their_player_alone(room):
    await room.start(clock="3d")
    other = await elsewhere(room, clock="24h")
    _, first, second = said(await room.slash(room.ann, "patchwork games")).splitlines()
    assert other.table.jump_url in first and "⏳" in first and room.table.jump_url in second
    assert other.table.jump_url not in said(await room.slash(room.bob, "patchwork games"))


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


async def test_the_table_shows_both_banks(room):
    await room.start(clock="5m+10s")
    assert "🔶 5:00 · 🔵 5:00" in text(room.table)
    await room.env.advance_time(70)
    await room.click(room.ann, "Pass.*")
    assert "🔶 4:00 · 🔵 5:00" in text(room.table) or "🔶 3:59 · 🔵 5:00" in text(room.table)


async def test_a_pause_is_asked_for_and_ended_on_the_table(room):
    await room.start(clock="10m")
    await room.click(room.ann, "Pause", answer(await room.click(room.ann, "More")))
    assert "for bob to decide" in said(await room.click(room.ann, "Allow"))
    await room.click(room.bob, "Allow")
    await room.env.advance_time(3 * 3600)
    assert "Paused" in text(room.table) and "paused" in said(await room.slash(room.ann, "pass"))
    await room.click(room.bob, "Resume")
    await room.click(room.ann, "Allow")
    await room.click(room.ann, "Pass.*")
    assert "passed" in text(room.table)


async def test_quiet_hours_are_set_kept_on_a_mistake_and_ended(room):
    async def settings(**options):
        return await room.slash(room.ann, "patchwork settings", **options)

    assert "need a `time_zone`" in said(await settings(quiet_hours="22-7"))
    assert "Europe/Berlin" in said(await settings(quiet_hours="22-7", time_zone="berlin"))
    assert "Nothing changed" in said(await settings(quiet_hours="night"))
    result = await settings(time_zone="Tokyo")
    assert "Asia/Tokyo" in said(result)
    panel = await room.press(room.ann, "End quiet hours", answer(result))
    assert "Quiet hours: **off**" in text(panel)


async def test_a_turn_in_a_server_also_comes_by_direct_message_if_you_ask(room):
    panel = answer(await room.slash(room.bob, "patchwork settings", pings="always"))
    await room.bob.select(panel, ["1"], custom_id=menus(panel)[1]["custom_id"])
    await room.start()
    await room.slash(room.ann, "pass")
    [alert] = room.bob.user.dm_channel.history()
    assert "your turn" in alert.content and room.table.jump_url in alert.content
