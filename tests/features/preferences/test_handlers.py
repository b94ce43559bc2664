"""A player's own settings, and being forgotten."""

from bot.front.pages.page import plain
from bot.game.words.names import readable
from tests.support.room import answer, chosen, menus, said, text


async def test_settings_are_changed_by_tapping_and_outlive_a_restart(room):
    panel = answer(await room.slash(room.ann, "patchwork settings"))
    await room.click(room.ann, "Turn automatic pass off", panel)
    await room.ann.select(panel, ["2"], custom_id=menus(panel)[0]["custom_id"])
    await room.restart()
    panel = answer(await room.slash(room.ann, "patchwork settings"))
    assert "legal: **off**" in text(panel)
    assert chosen(panel) == [
        "Turn pings: never",
        "Direct messages: if needed",
        "🌐 Language: same as Discord",
    ]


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


async def test_forget_me_drops_a_name_from_memory(room):
    async def name():
        body = await room.app.display_names.fill(
            plain(readable(room.ann.id)), room.guild.id, wait=False
        )
        return body.fields["content"]

    question = answer(await room.slash(room.ann, "patchwork forget-me"))
    assert await name() == "ann"
    await room.click(room.ann, "Yes, forget me", question)
    assert await name() == room.ann.mention
