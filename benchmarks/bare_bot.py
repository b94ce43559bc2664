"""The load benchmark's baseline: a discord.py bot with no rules, no storage and no drawing.

It answers each tap in one request with ready-made pictures, as large as those that the real bot
sent, and with the fewest controls that the players need. It pings nobody and adds no reactions.
"""

import io
import json
import logging
import os
from typing import Any

import discord
import yarl
from discord import app_commands, ui

# {"table": [bytes of each picture], "preview": […], "buys": the share of moves with a preview}
SIZES = json.loads(os.environ["BARE_PICTURES"])
LABELS = {"buy": "Buy 1", "pass": "Pass", "sew": "Sew", "fit": "Next fit"}
PICTURES = {kind: [os.urandom(size) for size in SIZES[kind]] for kind in ("table", "preview")}

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


def content(
    kind: str, user: int, step: int, fit: int = 0
) -> tuple[ui.LayoutView, list[discord.File]]:
    files = [discord.File(io.BytesIO(data), f"{n}.png") for n, data in enumerate(PICTURES[kind])]
    actions = ["sew", "fit"] if kind == "preview" else ["pass"]
    # The golden ratio spreads the previews evenly over the steps.
    actions += ["buy"] * (kind == "table" and (step * 0.618034) % 1 < SIZES["buys"])
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(f"<@{user}> to move ({kind}, fit {fit})"))
    for file in files:
        view.add_item(ui.MediaGallery(discord.MediaGalleryItem(file)))
    buttons: list[Any] = [
        ui.Button(label=LABELS[a], custom_id=f"pw:{a}:1:{step:x}:{fit:x}") for a in actions
    ]
    view.add_item(ui.ActionRow(*buttons))
    view.stop()
    return view, files


@tree.command()
async def board(interaction: discord.Interaction) -> None:
    view, files = content("table", interaction.user.id, interaction.id % 997)
    await interaction.response.send_message(view=view, files=files)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type == discord.InteractionType.component:
        data: Any = interaction.data
        _, action, _, step, fit = data["custom_id"].split(":")
        if action in ("buy", "fit"):
            view, files = content("preview", interaction.user.id, int(step, 16), int(fit, 16) + 1)
        else:
            view, files = content("table", interaction.user.id, int(step, 16) + 1)
        await interaction.response.edit_message(view=view, attachments=files)


@client.event
async def setup_hook() -> None:
    await tree.sync()


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
