"""A player's own settings, and being forgotten."""

from dataclasses import replace
from typing import Unpack

from discord import app_commands

from bot.front import controls
from bot.front.components import GRAVE, action_row, button, close_button, menu, option
from bot.front.context import Context
from bot.front.controls import AlertChoice, PingChoice
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.front.voices import voice_of
from bot.model.quiet_hours import QuietHours
from bot.model.refusals import Refusal, Why
from bot.model.settings import DirectAlerts, Pings, Preferences
from bot.runtime.platform import Undelivered
from bot.services.members import PreferenceChanges
from bot.words import names, typed
from bot.words.names import switch, when
from locales import N_, speaking, tr, trc
from locales.languages import codes

_PINGS = {"away": N_("when I've been away"), "always": N_("on every turn"), "never": N_("never")}
_PING_OPTIONS = {
    PingChoice.AWAY: N_("Ping me when I've been away"),
    PingChoice.ALWAYS: N_("Ping me on every turn"),
    PingChoice.NEVER: N_("Never ping me"),
}
_ALERTS = {
    "needed": N_("only where the bot can't ping"),
    "always": N_("for all my games"),
    "never": N_("never"),
}
_ALERT_OPTIONS = {
    AlertChoice.NEEDED: N_("Message me only where you can't ping"),
    AlertChoice.ALWAYS: N_("Message me for all my games"),
    AlertChoice.NEVER: N_("Never message me"),
}
_ShortText = app_commands.Range[str, 1, 60] | None


@command(
    patchwork, "settings", N_("Your language, alerts, quiet hours, automatic pass and text mode")
)
@app_commands.describe(
    pings=N_("When to be pinged for your turn"),
    auto_pass=N_("Pass for you when nothing else is legal"),
    text_mode=N_("Describe the whole game in words, for screen readers"),
    all_reactions=N_("Lay all eight reactions under your tables, not only the one that rotates"),
    direct_alerts=N_("For which games pings and warnings also come by direct message"),
    quiet_hours=N_("When slow games leave you in peace, such as 22-7; or off"),
    time_zone=N_("For quiet hours: your country or city, or an offset such as UTC+2"),
    language=N_("For private replies, alerts and direct messages"),
)
@app_commands.choices(
    pings=choices(_PINGS), direct_alerts=choices(_ALERTS), language=choices(names.languages())
)
async def settings(
    ctx: Context,
    pings: str | None = None,
    auto_pass: bool | None = None,
    text_mode: bool | None = None,
    all_reactions: bool | None = None,
    direct_alerts: str | None = None,
    quiet_hours: _ShortText = None,
    time_zone: _ShortText = None,
    language: str | None = None,
) -> None:
    given = PreferenceChanges()
    if pings:
        given["pings"] = Pings(pings)
    if auto_pass is not None:
        given["auto_pass"] = auto_pass
    if text_mode is not None:
        given["text_mode"] = text_mode
    if all_reactions is not None:
        given["all_reactions"] = all_reactions
    if direct_alerts:
        given["direct_alerts"] = DirectAlerts(direct_alerts)
    if language:
        given["language"] = None if language == names.AUTOMATIC else language
    if quiet_hours or time_zone:
        old = (await ctx.services.members.preferences(ctx.user)).quiet_hours
        given["quiet_hours"] = _quiet_hours(old, quiet_hours, time_zone)
    await _prefer(ctx, **given)


def _quiet_hours(old: QuietHours | None, span: str | None, zone: str | None) -> QuietHours | None:
    if span is None:
        if old is None:
            raise Refusal(Why.NO_QUIET_HOURS)
        return replace(old, zone=typed.zone(zone or "").only())
    if (hours := typed.quiet_hours(span).only()) is None:
        return None
    return QuietHours(*hours, old.zone if old and not zone else typed.zone(zone or "").only())


@on(controls.Settings)
async def settings_control(ctx: Context, _: controls.Settings) -> None:
    await _prefer(ctx)


@on(controls.SetPings)
async def set_pings(ctx: Context, click: controls.SetPings) -> None:
    await _prefer(ctx, pings=Pings[click.choice.name])


@on(controls.SetDirectAlerts)
async def set_direct_alerts(ctx: Context, click: controls.SetDirectAlerts) -> None:
    await _prefer(ctx, direct_alerts=DirectAlerts[click.choice.name])


@on(controls.SetLanguage)
async def set_language(ctx: Context, click: controls.SetLanguage) -> None:
    await _prefer(ctx, language=next((c for c in codes() if _number(c) == click.code), None))


def _number(code: str) -> int:
    return 0 if code == names.AUTOMATIC else int.from_bytes(code.encode())


@on(controls.EndQuietHours)
async def end_quiet_hours(ctx: Context, _: controls.EndQuietHours) -> None:
    await _prefer(ctx, quiet_hours=None)


@on(controls.SetAutoPass)
async def set_auto_pass(ctx: Context, click: controls.SetAutoPass) -> None:
    await _prefer(ctx, auto_pass=click.on)


@on(controls.SetTextMode)
async def set_text_mode(ctx: Context, click: controls.SetTextMode) -> None:
    await _prefer(ctx, text_mode=click.on)


@on(controls.SetAllReactions)
async def set_all_reactions(ctx: Context, click: controls.SetAllReactions) -> None:
    await _prefer(ctx, all_reactions=click.on)


async def _prefer(ctx: Context, **given: Unpack[PreferenceChanges]) -> None:
    had_all = (await ctx.services.members.preferences(ctx.user)).all_reactions
    now, changes = await ctx.services.members.prefer(ctx.user, **given)
    for change in changes:
        table = change.after.table_of(change.game.seat_of(ctx.user))
        if had_all and not now.all_reactions and change.game.live and not table.place.guest:
            ctx.app.platform.reaction_bar.assume_all_laid(change.game.id, table)
        ctx.app.deliver(change)
    with speaking(voice_of(now.language, ctx.interaction.locale.value)):
        await ctx.reply(_page(now, ctx.services.now()))


def _about_quiet_hours(hours: QuietHours | None, time: float) -> str:
    if hours is None:
        return tr("Quiet hours: **off**. Set them with `/patchwork settings quiet_hours:`.")
    # An app writes these in its own time zone, so a wrong one shows at once.
    start, end = (when(at, "t") for at in hours.next_span(time))
    return tr(
        "Quiet hours: {start} to {end} (`{zone}`). In slow games, pings and warnings wait until "
        "they end.",
        start=start,
        end=end,
        zone=hours.zone,
    )


def _page(now: Preferences, time: float) -> Page:
    options = (option(tr(label), choice) for choice, label in _PING_OPTIONS.items())
    alerts = (option(tr(label), choice) for choice, label in _ALERT_OPTIONS.items())
    languages = (option(names.language(code), _number(code)) for code in names.languages())
    end_quiet_hours = button(trc("control", "End quiet hours"), controls.EndQuietHours())
    return Page(
        tr("## Your settings"),
        tr("Language: **{value}**.", value=names.language(now.language)),
        tr(
            "Turn pings: **{choice}**. Warnings about time always ping.",
            choice=tr(_PINGS[now.pings]),
        ),
        tr("Also by direct message: **{choice}**.", choice=tr(_ALERTS[now.direct_alerts])),
        _about_quiet_hours(now.quiet_hours, time),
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
        menu(tr("Change direct messages"), controls.SetDirectAlerts(AlertChoice.NEEDED), alerts),
        # The globe leads someone back who has picked a language that they can't read.
        menu(f"🌐 {tr('Change language')}", controls.SetLanguage(0), languages),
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
        # Someone who plays at a friend's table may have no commands, so this is a control too.
        action_row(
            *([end_quiet_hours] if now.quiet_hours else []),
            button(trc("control", "Forget me"), controls.Forget()),
            close_button(),
        ),
    )


@command(patchwork, "forget-me", N_("Delete what the bot knows about you, everywhere"))
async def forget_me(ctx: Context) -> None:
    await forget_control(ctx, controls.Forget())


@on(controls.Forget)
async def forget_control(ctx: Context, _: controls.Forget) -> None:
    await ctx.reply(
        Page(
            tr(
                "This deletes your settings, ratings, stats and history **in every server and "
                "chat**, takes you out of the queue and of events, and resigns your live games. "
                "Your opponents keep their games, against “Former player”. It can't be undone."
            ),
            tr(
                "Three things still hold if you come back, through a keyed hash of your id: "
                "others' **Never meet again**, a removal from an event, and today's attempt at "
                "the daily deal."
            ),
            action_row(
                button(trc("control", "Yes, forget me"), controls.ConfirmForget(), GRAVE),
                button(trc("control", "Cancel"), controls.Dismiss()),
            ),
        )
    )


@on(controls.ConfirmForget)
async def forgotten(ctx: Context, _: controls.ConfirmForget) -> None:
    direct, seeker = ctx.app.platform.direct_messages, await ctx.services.pairing.place_of(ctx.user)
    keeps_a_role = not await _give_up_roles(ctx)
    ended = await ctx.services.forgetting.forget(ctx.user)
    ctx.app.runtime.scheduler.look_again()
    ctx.app.platform.forget(lambda user: user == ctx.user)
    if seeker:
        ctx.app.tasks.spawn("the queue", direct.remove(seeker.channel_id, seeker.message_id))
    for change in ended:
        ctx.app.deliver(change)
    done = tr(
        "Done: I no longer know you, and am taking your name out of the posts that I can edit."
    )
    kept = tr("I couldn't take your champion's role away. An admin of that server can.")
    await ctx.reply(Page(done, kept if keeps_a_role else None))


async def _give_up_roles(ctx: Context) -> bool:
    """Afterwards, nothing would know from whom the next champion takes one. True if all went."""
    all_went = True
    for crown in await ctx.services.fixtures.crowns_of(ctx.user):
        try:
            async with ctx.working():
                await ctx.app.api.set_role(crown.server, ctx.user, crown.role, held=False)
        except Undelivered:
            all_went = False
    return all_went
