"""A player's own settings, and being forgotten."""

from dataclasses import replace
from functools import partial
from typing import Unpack

from discord import app_commands

from bot.features.preferences import controls
from bot.features.preferences.pages import ALERTS, PINGS, language_number, settings_page
from bot.features.preferences.refusals import NoQuietHours
from bot.front.completions import as_understood
from bot.front.context import Context
from bot.front.pages.components import confirmation
from bot.front.pages.controls import ShowSettings
from bot.front.pages.page import Page
from bot.front.posting.languages import voice_of
from bot.front.routing import choices, command, on, patchwork
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.settings import DirectAlerts, Pings
from bot.game.services.members import PreferenceChanges
from bot.game.words import names, typed
from locales import N_, speaking, tr, trc
from locales.languages import codes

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
    pings=choices(PINGS), direct_alerts=choices(ALERTS), language=choices(names.languages())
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


settings.autocomplete("quiet_hours")(as_understood(typed.quiet_hours))
settings.autocomplete("time_zone")(as_understood(partial(typed.zone, unfinished=True)))


def _quiet_hours(old: QuietHours | None, span: str | None, zone: str | None) -> QuietHours | None:
    if span is None:
        if old is None:
            raise NoQuietHours
        return replace(old, zone=typed.zone(zone or "").only())
    if (hours := typed.quiet_hours(span).only()) is None:
        return None
    return QuietHours(*hours, old.zone if old and not zone else typed.zone(zone or "").only())


@on(ShowSettings)
async def settings_control(ctx: Context, _: ShowSettings) -> None:
    await _prefer(ctx)


@on(controls.SetPings)
async def set_pings(ctx: Context, click: controls.SetPings) -> None:
    await _prefer(ctx, pings=Pings[click.choice.name])


@on(controls.SetDirectAlerts)
async def set_direct_alerts(ctx: Context, click: controls.SetDirectAlerts) -> None:
    await _prefer(ctx, direct_alerts=DirectAlerts[click.choice.name])


@on(controls.SetLanguage)
async def set_language(ctx: Context, click: controls.SetLanguage) -> None:
    code = next((each for each in codes() if language_number(each) == click.code), None)
    await _prefer(ctx, language=code)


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
    chosen, changes = await ctx.services.members.prefer(ctx.user, **given)
    for change in changes:
        table = change.after.table_of(change.game.seat_of(ctx.user))
        if had_all and not chosen.all_reactions and change.game.live and table.place.can_post:
            ctx.app.platform.reaction_bar.assume_all_laid(change.game.id, table)
        ctx.app.deliver(change)
    with speaking(voice_of(chosen.language, ctx.interaction.locale.value)):
        added = [item for each in ctx.app.features for item in await each.add_to_settings(ctx.user)]
        await ctx.reply(settings_page(chosen, ctx.services.now(), added))


@command(patchwork, "forget-me", N_("Delete what the bot knows about you, everywhere"))
async def forget_me(ctx: Context) -> None:
    await forget_control(ctx, controls.Forget())


@on(controls.Forget)
async def forget_control(ctx: Context, _: controls.Forget) -> None:
    deleted = tr(
        "This deletes your settings, ratings, stats and history **in every server and chat**, "
        "takes you out of the queue and of events, and resigns your live games. Your opponents "
        "keep their games, against “Former player”. It can't be undone."
    )
    kept = tr(
        "Three things still hold if you come back, through a keyed hash of your id: others' "
        "**Never meet again**, a removal from an event, and today's attempt at the daily deal."
    )
    answers = confirmation(trc("control", "Yes, forget me"), controls.ConfirmForget())
    await ctx.reply(Page(deleted, kept, answers))


@on(controls.ConfirmForget)
async def forgotten(ctx: Context, _: controls.ConfirmForget) -> None:
    left = [await feature.before_forgetting(ctx.user) for feature in ctx.app.features]
    ended = await ctx.services.forgetting.forget(ctx.user)
    ctx.app.runtime.timer.look_again()
    ctx.app.platform.forget(lambda user: user == ctx.user)
    for change in ended:
        ctx.app.deliver(change)
    done = tr(
        "Done: I no longer know you, and am taking your name out of the posts that I can edit."
    )
    await ctx.reply(Page(done, *left))
