"""A player's own settings, and being forgotten."""

from discord import app_commands

from bot.front import controls
from bot.front.components import GRAVE, action_row, button, menu, option
from bot.front.context import Context
from bot.front.controls import PingChoice
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.model.settings import Pings
from bot.words.names import switch

_PINGS = {"away": "when I've been away", "always": "on every turn", "never": "never"}


@command(patchwork, "settings", "Your pings, automatic pass, and text mode for screen readers")
@app_commands.describe(
    pings="When to be pinged for your turn",
    auto_pass="Pass for you when nothing else is legal",
    text_mode="Describe the whole game in words",
)
@app_commands.choices(pings=choices(_PINGS))
async def settings(
    ctx: Context,
    pings: str | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
) -> None:
    await _prefer(ctx, Pings(pings) if pings else None, auto_pass, text_mode)


@on(controls.Settings)
async def settings_control(ctx: Context, _: controls.Settings) -> None:
    await _prefer(ctx)


@on(controls.SetPings)
async def set_pings(ctx: Context, click: controls.SetPings) -> None:
    await _prefer(ctx, pings=Pings[click.choice.name])


@on(controls.SetAutoPass)
async def set_auto_pass(ctx: Context, click: controls.SetAutoPass) -> None:
    await _prefer(ctx, auto_pass=click.on)


@on(controls.SetTextMode)
async def set_text_mode(ctx: Context, click: controls.SetTextMode) -> None:
    await _prefer(ctx, text_mode=click.on)


async def _prefer(
    ctx: Context,
    pings: Pings | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
) -> None:
    now, changes = await ctx.services.members.prefer(
        ctx.user, pings=pings, auto_pass=auto_pass, text_mode=text_mode
    )
    for change in changes:
        ctx.app.deliver(change)
    options = (option(f"Ping me {_PINGS[each.name.lower()]}", each) for each in PingChoice)
    await ctx.reply(
        Page(
            "## Your settings",
            f"Turn pings: **{_PINGS[now.pings]}**. Warnings about time always ping.",
            f"Automatic pass, when nothing else is legal: **{switch(now.auto_pass)}**.",
            f"Text mode, which puts the whole table into words: **{switch(now.text_mode)}**.",
            menu("Change turn pings", controls.SetPings(PingChoice.AWAY), options),
            action_row(
                button(
                    f"Turn automatic pass {switch(not now.auto_pass)}",
                    controls.SetAutoPass(not now.auto_pass),
                ),
                button(
                    f"Turn text mode {switch(not now.text_mode)}",
                    controls.SetTextMode(not now.text_mode),
                ),
            ),
        )
    )


@command(patchwork, "forget-me", "Delete what the bot knows about you, in every server")
async def forget_me(ctx: Context) -> None:
    await ctx.reply(
        Page(
            "This deletes your settings, ratings, stats and history **in every server**, and "
            "resigns your live games. Your opponents keep their games, against “a former player”. "
            "It can't be undone.",
            action_row(
                button("Yes, forget me", controls.ConfirmForget(), GRAVE),
                button("Cancel", controls.Dismiss()),
            ),
        )
    )


@on(controls.ConfirmForget)
async def forgotten(ctx: Context, _: controls.ConfirmForget) -> None:
    for change in await ctx.services.members.forget(ctx.user):
        ctx.app.deliver(change)
    await ctx.reply(Page("Done: I no longer know you. Messages already posted stay in Discord."))
