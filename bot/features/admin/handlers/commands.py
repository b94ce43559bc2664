"""The typed commands that change settings."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.features.admin import rules, words
from bot.features.admin.handlers.saving import managed, save
from bot.features.admin.pages import panel
from bot.features.admin.pages.faults import faults
from bot.front.completions import as_understood
from bot.front.context import Context
from bot.front.routing import admin, choices, command
from bot.game.words import names, typed
from locales import N_


class _PlacesToPlay(app_commands.Transformer[discord.Client]):
    """Spelled out, since discord.py adds a type to forums that Discord's API description lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in ("text", "news", "forum", "voice")]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


GameChannel = app_commands.Transform[app_commands.AppCommandChannel, _PlacesToPlay]


async def _change(ctx: Context, edit: rules.Edit) -> None:
    changed = await save(ctx, edit)
    settings = await ctx.services.servers.settings(ctx.server)
    ranking = None
    if changed.keys() & {"daily_channel", "daily_time"}:
        ranking = words.next_ranking(settings.next_ranking(ctx.services.now()))
    await ctx.reply(panel.saved(changed, ranking, faults(managed(ctx), settings)))


@command(admin, "allow-channel", N_("Let games start in a channel; with none listed, anywhere"))
@app_commands.describe(channel=N_("Its threads follow it"))
async def allow_channel(ctx: Context, channel: GameChannel) -> None:
    exists = managed(ctx).get_channel
    await _change(ctx, lambda settings: rules.allowing(settings, channel.id, exists))


@command(
    admin, "disallow-channel", N_("Take a channel off the list of those where games may start")
)
@app_commands.describe(channel=N_("Games under way there go on"))
async def disallow_channel(ctx: Context, channel: GameChannel) -> None:
    exists = managed(ctx).get_channel
    await _change(ctx, lambda settings: rules.disallowing(settings, channel.id, exists))


@command(admin, "set", N_("Change one or more settings"))
@app_commands.describe(
    variant=N_("Default variant"),
    clock=N_("Default clock"),
    suggestions=N_("Whether the best fits come first by default"),
    theme=N_("The look of the pictures"),
    role=N_("A role needed to play"),
    threads=N_("Whether each game gets its own thread"),
    takebacks=N_("Whether players may ask to take back a move"),
    ratings=N_("Whether games between people are rated"),
    max_games=N_("Live games for each player; 0 for no limit"),
    results_channel=N_("A channel where every result is posted"),
    challenge_role=N_("A role that open challenges ping, at most twice an hour"),
    daily_channel=N_("A channel for the daily deal's ranking, with a button to play"),
    daily_time=N_("When that is posted, such as 9:00 Berlin; without a place, in UTC"),
    organiser_role=N_("A role that may run events, as admins may"),
    language=N_("For tables and posts. Private replies follow each person's own"),
    clear=N_("Remove one of the roles or channels, or the list of channels"),
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    theme=choices(words.THEMES),
    language=choices(names.languages()),
    clear=choices(
        {
            "role": N_("Role needed to play"),
            "results_channel": N_("Results channel"),
            "challenge_role": N_("Role that open challenges ping"),
            "daily_channel": N_("Channel for the daily deal's ranking"),
            "organiser_role": N_("Role that may run events"),
            "channels": N_("Channels where games may start"),
        }
    ),
)
async def set_settings(
    ctx: Context,
    variant: str | None = None,
    clock: str | None = None,
    suggestions: bool | None = None,
    theme: str | None = None,
    role: discord.Role | None = None,
    threads: bool | None = None,
    takebacks: bool | None = None,
    ratings: bool | None = None,
    max_games: app_commands.Range[int, 0, rules.MOST_GAMES] | None = None,
    results_channel: discord.TextChannel | None = None,
    challenge_role: discord.Role | None = None,
    daily_channel: discord.TextChannel | None = None,
    daily_time: app_commands.Range[str, 1, rules.LONGEST_TIME] | None = None,
    organiser_role: discord.Role | None = None,
    language: str | None = None,
    clear: str | None = None,
) -> None:
    server = ctx.require_admin()
    given: dict[str, Any] = {
        "variant": variant,
        "clock": clock,
        "suggestions": suggestions,
        "theme": theme,
        "role": role and role.id,
        "threads": threads,
        "takebacks": takebacks,
        "ratings": ratings,
        "max_games": max_games,
        "results_channel": results_channel and results_channel.id,
        "challenge_role": challenge_role and rules.to_ping(challenge_role.id, server),
        "daily_channel": daily_channel and daily_channel.id,
        "daily_time": daily_time and typed.post_time(daily_time).only(),
        "organiser_role": organiser_role and organiser_role.id,
        "channels": () if clear == "channels" else None,
    }
    values = {name: value for name, value in given.items() if value is not None or name == clear}
    if language:
        values["language"] = None if language == names.AUTOMATIC else language
    await _change(ctx, lambda settings: replace(settings, **values))


set_settings.autocomplete("daily_time")(as_understood(typed.post_time))
