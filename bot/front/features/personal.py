"""A player's own settings, and being forgotten."""

from discord import app_commands

from bot.front import controls
from bot.front.components import GRAVE, action_row, button, menu, option
from bot.front.context import Context
from bot.front.controls import PingChoice
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.model.settings import Pings, Preferences
from bot.words.names import switch
from locales import N_, tr, trc

_PINGS = {"away": N_("when I've been away"), "always": N_("on every turn"), "never": N_("never")}
_PING_OPTIONS = {
    PingChoice.AWAY: N_("Ping me when I've been away"),
    PingChoice.ALWAYS: N_("Ping me on every turn"),
    PingChoice.NEVER: N_("Never ping me"),
}


@command(
    patchwork,
    "settings",
    N_("Your pings, automatic pass, reactions, and text mode for screen readers"),
)
@app_commands.describe(
    pings=N_("When to be pinged for your turn"),
    auto_pass=N_("Pass for you when nothing else is legal"),
    text_mode=N_("Describe the whole game in words"),
    all_reactions=N_("Lay all eight reactions under your tables, not only the one that rotates"),
)
@app_commands.choices(pings=choices(_PINGS))
async def settings(
    ctx: Context,
    pings: str | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
    all_reactions: bool | None = None,
) -> None:
    await _prefer(ctx, Pings(pings) if pings else None, auto_pass, text_mode, all_reactions)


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


@on(controls.SetAllReactions)
async def set_all_reactions(ctx: Context, click: controls.SetAllReactions) -> None:
    await _prefer(ctx, all_reactions=click.on)


async def _prefer(
    ctx: Context,
    pings: Pings | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
    all_reactions: bool | None = None,
) -> None:
    had_all = (await ctx.services.members.preferences(ctx.user)).all_reactions
    now, changes = await ctx.services.members.prefer(
        ctx.user, pings=pings, auto_pass=auto_pass, text_mode=text_mode, all_reactions=all_reactions
    )
    for change in changes:
        if had_all and not now.all_reactions and change.game.live:
            ctx.app.platform.reaction_bar.assume_all_laid(change.game.id, change.after.tables[0])
        ctx.app.deliver(change)
    await ctx.reply(_page(now))


def _page(now: Preferences) -> Page:
    options = (option(tr(label), choice) for choice, label in _PING_OPTIONS.items())
    return Page(
        tr("## Your settings"),
        tr(
            "Turn pings: **{choice}**. Warnings about time always ping.",
            choice=tr(_PINGS[now.pings]),
        ),
        tr("Automatic pass, when nothing else is legal: **{state}**.", state=switch(now.auto_pass)),
        tr(
            "Text mode, which puts the whole table into words: **{state}**.",
            state=switch(now.text_mode),
        ),
        tr(
            "All eight reactions under the table, not only 🔄: **{state}**.",
            state=switch(now.all_reactions),
        ),
        menu(tr("Change turn pings"), controls.SetPings(PingChoice.AWAY), options),
        action_row(
            button(
                trc("control", "Turn automatic pass off")
                if now.auto_pass
                else trc("control", "Turn automatic pass on"),
                controls.SetAutoPass(not now.auto_pass),
            ),
            button(
                trc("control", "Turn text mode off")
                if now.text_mode
                else trc("control", "Turn text mode on"),
                controls.SetTextMode(not now.text_mode),
            ),
            button(
                trc("control", "Turn all reactions off")
                if now.all_reactions
                else trc("control", "Turn all reactions on"),
                controls.SetAllReactions(not now.all_reactions),
            ),
        ),
    )


@command(patchwork, "forget-me", N_("Delete what the bot knows about you, in every server"))
async def forget_me(ctx: Context) -> None:
    await ctx.reply(
        Page(
            tr(
                "This deletes your settings, ratings, stats and history **in every server**, and "
                "resigns your live games. Your opponents keep their games, against “Former "
                "player”. It can't be undone."
            ),
            action_row(
                button(trc("control", "Yes, forget me"), controls.ConfirmForget(), GRAVE),
                button(trc("control", "Cancel"), controls.Dismiss()),
            ),
        )
    )


@on(controls.ConfirmForget)
async def forgotten(ctx: Context, _: controls.ConfirmForget) -> None:
    ended = await ctx.services.members.forget(ctx.user)
    ctx.app.display_names.forget(ctx.user)
    for change in ended:
        ctx.app.deliver(change)
    await ctx.reply(
        Page(tr("Done: I no longer know you. Messages already posted stay in Discord."))
    )
