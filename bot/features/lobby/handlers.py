"""Set up: one form, a check of the channel that it names, and then the lobby."""

from functools import partial

import discord

from bot.features.admin.handlers.saving import managed, save
from bot.features.admin.pages.faults import lacking
from bot.features.admin.pages.fields import can_be_picked
from bot.features.admin.pages.forms import SettingsForm
from bot.features.lobby.controls import FinishSetUp, ReviseSetUp, SubmitSetUp
from bot.features.lobby.feature import LobbyFeature
from bot.features.lobby.pages import set_up as pages
from bot.features.lobby.refusals import SetUpIsForAdmins
from bot.features.lobby.rules import with_games_channel
from bot.front.context import Context
from bot.front.pages.components import Pick
from bot.front.pages.controls import SetUp
from bot.front.routing import on
from bot.game.model.posts import Place
from bot.game.model.settings import ServerSettings
from bot.game.runtime.platform import Undelivered
from bot.game.words import names


@on(SetUp)
async def set_up(ctx: Context, _: SetUp) -> None:
    if ctx.server is not None and not ctx.is_admin:
        raise SetUpIsForAdmins
    guild = managed(ctx)
    settings = await ctx.services.servers.settings(guild.id)
    lobby = await ctx.app.feature(LobbyFeature).messages.standing(guild)
    here = ctx.venue.parent or ctx.channel
    # Where games are confined to some channels, a form that is left alone must not add another.
    allowed = [here] if here in settings.channels else settings.channels
    likely = *([lobby.channel] if lobby else []), *allowed, here
    await _ask(ctx, settings, *likely, daily=bool(settings.daily_channel) or not lobby)


@on(ReviseSetUp)
async def revise(ctx: Context, click: ReviseSetUp) -> None:
    settings = await ctx.services.servers.settings(ctx.require_admin())
    await _ask(ctx, settings, click.channel, daily=click.daily)


async def _ask(ctx: Context, settings: ServerSettings, *likely: int, daily: bool) -> None:
    """The form offers the first of the `likely` channels that could hold a lobby."""
    guild = managed(ctx)
    channel = next((each for each in likely if can_be_picked(guild, Pick.TEXT_CHANNEL, each)), None)
    fields = SettingsForm(pages.SETTINGS, guild)
    await ctx.ask(pages.questions(fields, settings, channel, daily=daily))


@on(SubmitSetUp)
async def submit(ctx: Context, sent: SubmitSetUp) -> None:
    fields = SettingsForm(pages.SETTINGS, managed(ctx))
    submitted = fields.read(ctx.answers)
    await save(ctx, partial(fields.applied, submitted, sent.seen))
    daily = ctx.answers.choice("daily", ["on"]) is not None
    answers = FinishSetUp(ctx.answers.id("channel") or 0, daily, ctx.interaction.id, True)
    if submitted.problems:
        await ctx.reply(pages.to_revise(answers, submitted.problems))
    else:
        await finish(ctx, answers)


@on(FinishSetUp)
async def finish(ctx: Context, answers: FinishSetUp) -> None:
    channel = managed(ctx).get_channel(answers.channel)
    if not isinstance(channel, discord.TextChannel):
        await ctx.reply(pages.no_channel(answers))
    elif missing := lacking(channel, with_threads=answers.needs_threads):
        settings = await ctx.services.servers.settings(ctx.server)
        needed = lacking(channel, with_threads=settings.threads)
        await ctx.reply(pages.to_mend(answers, missing, can_do_without=not needed))
    else:
        await _open_lobby(ctx, channel, answers)


async def _open_lobby(ctx: Context, channel: discord.TextChannel, answers: FinishSetUp) -> None:
    guild = channel.guild
    messages = ctx.app.feature(LobbyFeature).messages
    old = await messages.standing(guild)
    edit = partial(with_games_channel, channel.id, answers.daily, old, guild.get_channel)
    await save(ctx, edit, step="channel")
    try:
        message_id = await messages.put_in(channel, answers.attempt)
    except Undelivered:
        await ctx.reply(pages.not_posted(answers))
        return
    link = names.link_to(Place(guild.id, channel.id), message_id)
    settings = await ctx.services.servers.settings(guild.id)
    await ctx.reply(pages.done(channel.id, link, settings, ctx.services.now()))
