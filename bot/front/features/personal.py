"""A player's own settings, and being forgotten."""

from typing import Any

from discord import app_commands

from bot.front import controls
from bot.front.controls import GRAVE, control
from bot.front.exchange import Exchange
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.front.words.names import switch

# Posted controls carry an index into this.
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


@on("settings")
async def settings_control(ask: Exchange) -> None:
    await _prefer(ask)


@on("pings")
async def set_pings(ask: Exchange, index: int) -> None:
    await _prefer(ask, pings=list(_PINGS)[index % len(_PINGS)])


@on("auto-pass")
async def set_auto_pass(ask: Exchange, wanted: int) -> None:
    await _prefer(ask, auto_pass=bool(wanted))


@on("text-mode")
async def set_text_mode(ask: Exchange, wanted: int) -> None:
    await _prefer(ask, text_mode=bool(wanted))


async def _prefer(ask: Exchange, **values: Any) -> None:
    now, changed = await ask.club.members.prefer(ask.user, **values)
    for game in changed:
        ask.stage.show_later(game.row.id)
    pings = (controls.option(f"Ping me {text}", i) for i, text in enumerate(_PINGS.values()))
    await ask.reply(
        Page(
            "## Your settings",
            f"Turn pings: **{_PINGS[now.pings]}**. Warnings about time always ping.",
            f"Automatic pass, when nothing else is legal: **{switch(now.auto_pass)}**.",
            f"Text mode, which puts the whole table into words: **{switch(now.text_mode)}**.",
            controls.menu("Change turn pings", control("pings", 0), pings),
            controls.row(
                controls.button(
                    f"Turn automatic pass {switch(not now.auto_pass)}",
                    control("auto-pass", not now.auto_pass),
                ),
                controls.button(
                    f"Turn text mode {switch(not now.text_mode)}",
                    control("text-mode", not now.text_mode),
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
            controls.row(
                controls.button("Yes, forget me", control("forgotten"), GRAVE),
                controls.button("Cancel", control("dismiss")),
            ),
        )
    )


@on("forgotten")
async def forgotten(ask: Exchange) -> None:
    for game in await ask.club.members.forget(ask.user):
        ask.stage.show_later(game.row.id)
    await ask.reply(Page("Done: I no longer know you. Messages already posted stay in Discord."))
