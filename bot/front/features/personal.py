"""A player's own settings, and being forgotten."""

from typing import Any

from discord import app_commands

from bot.front import controls
from bot.front.components import (
    GRAVE,
    action_row,
    button,
    menu,
    option,
)
from bot.front.controls import PingChoice
from bot.front.exchange import Exchange
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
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
    ask: Exchange,
    pings: str | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
) -> None:
    given = {"pings": pings, "auto_pass": auto_pass, "text_mode": text_mode}
    await _prefer(ask, **{name: value for name, value in given.items() if value is not None})


@on(controls.Settings)
async def settings_control(ask: Exchange, _: controls.Settings) -> None:
    await _prefer(ask)


@on(controls.SetPings)
async def set_pings(ask: Exchange, click: controls.SetPings) -> None:
    await _prefer(ask, pings=click.choice.name.lower())


@on(controls.SetAutoPass)
async def set_auto_pass(ask: Exchange, click: controls.SetAutoPass) -> None:
    await _prefer(ask, auto_pass=click.on)


@on(controls.SetTextMode)
async def set_text_mode(ask: Exchange, click: controls.SetTextMode) -> None:
    await _prefer(ask, text_mode=click.on)


async def _prefer(ask: Exchange, **values: Any) -> None:
    now, changed = await ask.club.members.prefer(ask.user, **values)
    for game in changed:
        ask.stage.show_later(game.row.id)
    pings = (option(f"Ping me {_PINGS[each.name.lower()]}", each) for each in PingChoice)
    await ask.reply(
        Page(
            "## Your settings",
            f"Turn pings: **{_PINGS[now.pings]}**. Warnings about time always ping.",
            f"Automatic pass, when nothing else is legal: **{switch(now.auto_pass)}**.",
            f"Text mode, which puts the whole table into words: **{switch(now.text_mode)}**.",
            menu("Change turn pings", controls.SetPings(PingChoice.AWAY), pings),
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
async def forget_me(ask: Exchange) -> None:
    await ask.reply(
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
async def forgotten(ask: Exchange, _: controls.ConfirmForget) -> None:
    for game in await ask.club.members.forget(ask.user):
        ask.stage.show_later(game.row.id)
    await ask.reply(Page("Done: I no longer know you. Messages already posted stay in Discord."))
