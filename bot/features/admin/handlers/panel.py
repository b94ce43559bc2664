"""The admins' panel, its forms, and its lists of faults and changes."""

from functools import partial

from bot.features.admin import controls
from bot.features.admin.controls import Destination, ResetChoice
from bot.features.admin.feature import OnPanel
from bot.features.admin.handlers.games import games_page
from bot.features.admin.handlers.saving import managed, save
from bot.features.admin.pages import panel
from bot.features.admin.pages.faults import faults
from bot.features.admin.pages.forms import NAMES, SettingsForm, title
from bot.features.admin.service import Admin
from bot.front.context import Context
from bot.front.pages.controls import ListEvents
from bot.front.pages.forms import form
from bot.front.routing import admin, command, follow, on
from locales import N_

_CHANGES_SHOWN = 6


async def show_panel(ctx: Context, news: str | None = None) -> None:
    guild = managed(ctx)
    settings = await ctx.services.servers.settings(guild.id)
    parts = [await each.on_panel(guild) for each in ctx.app.features if isinstance(each, OnPanel)]
    latest = await ctx.services.of(Admin).latest_changes(guild.id, 1)
    await ctx.reply(panel.panel(settings, faults(guild, settings), parts, latest, news))


@command(admin, "show", N_("Open the panel on which this server is managed"))
async def show(ctx: Context) -> None:
    await show_panel(ctx)


@on(controls.ManageServer)
async def manage(ctx: Context, _: controls.ManageServer) -> None:
    await show_panel(ctx)


@on(controls.EditSettings)
async def edit_settings(ctx: Context, click: controls.EditSettings) -> None:
    fields = SettingsForm(NAMES[click.group], managed(ctx))
    settings = await ctx.services.servers.settings(ctx.server)
    target = controls.SaveSettings(click.group, fields.fingerprint(settings))
    await ctx.ask(form(title(click.group), target, *fields.items(settings)))


@on(controls.SaveSettings)
async def save_settings(ctx: Context, sent: controls.SaveSettings) -> None:
    fields = SettingsForm(NAMES[sent.group], managed(ctx))
    submitted = fields.read(ctx.answers)
    changed = await save(ctx, partial(fields.applied, submitted, sent.seen))
    if submitted.problems:
        await ctx.reply(panel.partly_saved(sent.group, submitted.problems))
    else:
        await show_panel(ctx, panel.outcome(changed))


@on(controls.ShowFaults)
async def show_faults(ctx: Context, click: controls.ShowFaults) -> None:
    found = faults(managed(ctx), await ctx.services.servers.settings(ctx.server))
    await ctx.reply(panel.all_faults(found, click.start))


@on(controls.GoTo)
async def go_to(ctx: Context, click: controls.GoTo) -> None:
    server = ctx.require_admin()
    match click.where:
        case Destination.FAULTS:
            await show_faults(ctx, controls.ShowFaults(0))
        case Destination.EVENTS:
            await follow(ctx, ListEvents())
        case Destination.GAMES:
            await games_page(ctx, controls.AdminGames(0))
        case Destination.CHANGES:
            entries = await ctx.services.of(Admin).latest_changes(server, _CHANGES_SHOWN)
            await ctx.reply(panel.latest_changes(entries))
        case Destination.RESET_SETTINGS:
            await ctx.reply(panel.reset_question(ResetChoice.SETTINGS))
        case Destination.RESET_RATINGS:
            await ctx.reply(panel.reset_question(ResetChoice.RATINGS))
