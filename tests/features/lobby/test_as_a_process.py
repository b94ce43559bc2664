from bot.features.admin.controls import EditSettings, Group


async def test_discord_takes_every_form_and_the_lobby_follows_a_challenge(bot, guild, match):
    admin, channel = guild.add_member("admin", "manage_guild"), match.channel
    panel = await admin.slash(channel, "patchwork-admin show").reply()
    for group in Group:
        await admin.submit(await admin.click(panel, str(EditSettings(group))))
        await channel.until(lambda: "Nothing changed" in panel.text)
    admin.submit(await admin.click(panel, "Set up"))
    lobby = await channel.shows("Patchwork lobby")
    match.members[0].slash(channel, "patchwork challenge")
    await channel.until(lambda: "Open challenges" in lobby.text)
    assert not lobby.pinged
