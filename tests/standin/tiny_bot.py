"""A small discord.py bot, with which the stand-in's own tests prove it."""

import asyncio
import io
import os
import signal

import discord
import yarl
from discord import app_commands, ui

PICTURE = b"\x89PNG\r\n--" + bytes(range(256))


class Count(ui.DynamicItem[ui.Button], template=r"count:(?P<n>\d+)"):
    def __init__(self, n):
        super().__init__(ui.Button(label="More", custom_id=f"count:{n}"))
        self.n = n

    @classmethod
    async def from_custom_id(cls, _interaction, _item, match):
        return cls(int(match["n"]))

    async def callback(self, interaction):
        await interaction.response.edit_message(view=board(self.n + 1), attachments=[picture()])


class Pick(ui.DynamicItem[ui.Select], template="pick"):
    def __init__(self):
        options = [discord.SelectOption(label=name) for name in "ab"]
        super().__init__(ui.Select(custom_id="pick", options=options))

    @classmethod
    async def from_custom_id(cls, *_):
        return cls()

    async def callback(self, interaction):
        await interaction.response.defer()
        await interaction.followup.send(f"picked {interaction.data['values']}", ephemeral=True)


def picture():
    return discord.File(io.BytesIO(PICTURE), "board.png", description="A board")


def board(n):
    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(
            ui.TextDisplay(f"count {n}"),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")),
            ui.ActionRow(Count(n)),
            ui.ActionRow(Pick()),
        )
    )
    view.stop()
    return view


def commands():
    tiny = app_commands.Group(
        name="tiny",
        description="Tries things",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    @tiny.command(name="board")
    async def show(interaction, start: int = 0):
        await interaction.response.send_message(view=board(start), file=picture())

    @tiny.command()
    async def greet(interaction, who: discord.Member, word: str = "hello"):
        await interaction.response.defer()
        await interaction.edit_original_response(content=f"{word} {who.mention}")

    @greet.autocomplete("word")
    async def words(_interaction, typed):
        return [app_commands.Choice(name=typed + "!", value=typed)]

    @tiny.command()
    async def read(interaction, file: discord.Attachment):
        await interaction.response.send_message((await file.read()).decode())

    @tiny.command()
    async def call(interaction, role: discord.Role):
        held = role in interaction.user.roles
        await interaction.response.send_message(f"{role.name} held={held}")

    return tiny


class TinyBot(discord.AutoShardedClient):
    def __init__(self, **shards):
        intents = discord.Intents(guilds=True, guild_messages=True, guild_reactions=True)
        intents.dm_messages = intents.dm_reactions = True
        super().__init__(intents=intents, guild_ready_timeout=0.01, max_messages=None, **shards)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(commands())
        self.add_dynamic_items(Count, Pick)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skips the five seconds between shards."""


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    shards = {}
    if "SHARD_IDS" in os.environ:
        shards["shard_count"] = int(os.environ["SHARD_COUNT"])
        shards["shard_ids"] = [int(each) for each in os.environ["SHARD_IDS"].split(",")]
    async with TinyBot(**shards) as bot:
        stop = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        await bot.login(os.environ["DISCORD_TOKEN"])
        connection = asyncio.create_task(bot.connect())
        await stop.wait()
        connection.cancel()
    print("closed")


if __name__ == "__main__":
    asyncio.run(main())
