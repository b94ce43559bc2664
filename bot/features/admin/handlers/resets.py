"""Resetting a server's settings or its ratings."""

from discord import app_commands

from bot.features.admin.controls import ConfirmReset, ResetChoice
from bot.features.admin.handlers.panel import show_panel
from bot.features.admin.handlers.saving import save
from bot.features.admin.pages import panel
from bot.features.ratings.service import Standings
from bot.front.context import Context
from bot.front.routing import admin, choices, command, on
from bot.game.model.settings import ServerSettings
from locales import N_, tr


@command(admin, "reset", N_("Reset this server's settings, or its ratings"))
@app_commands.describe(what=N_("You are asked to confirm"))
@app_commands.choices(what=choices({"settings": N_("Settings"), "ratings": N_("Ratings")}))
async def reset(ctx: Context, what: str) -> None:
    ctx.require_admin()
    await ctx.reply(panel.reset_question(ResetChoice[what.upper()]))


@on(ConfirmReset)
async def reset_confirmed(ctx: Context, click: ConfirmReset) -> None:
    ctx.require_admin()
    if click.what is ResetChoice.RATINGS:
        await ctx.services.of(Standings).reset(ctx.intent())
        await show_panel(ctx, tr("The ratings are reset."))
    else:
        await show_panel(ctx, panel.outcome(await save(ctx, lambda _: ServerSettings())))
