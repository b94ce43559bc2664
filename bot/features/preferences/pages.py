"""The private panel of a player's settings."""

from bot.features.preferences import controls
from bot.front.pages.components import action_row, button, close_button, home_button, menu, option
from bot.front.pages.page import Page
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.settings import Preferences
from bot.game.words import names
from bot.game.words.names import switch, when
from locales import N_, tr, trc

PINGS = {"away": N_("when I've been away"), "always": N_("on every turn"), "never": N_("never")}
_PING_OPTIONS = {
    controls.PingChoice.AWAY: N_("Ping me when I've been away"),
    controls.PingChoice.ALWAYS: N_("Ping me on every turn"),
    controls.PingChoice.NEVER: N_("Never ping me"),
}
ALERTS = {
    "needed": N_("only where the bot can't ping"),
    "always": N_("for all my games"),
    "never": N_("never"),
}
_ALERT_OPTIONS = {
    controls.AlertChoice.NEEDED: N_("Message me only where you can't ping"),
    controls.AlertChoice.ALWAYS: N_("Message me for all my games"),
    controls.AlertChoice.NEVER: N_("Never message me"),
}


def language_number(code: str) -> int:
    return 0 if code == names.AUTOMATIC else int.from_bytes(code.encode())


def _about_quiet_hours(hours: QuietHours | None, now: float) -> str:
    if hours is None:
        return tr("Quiet hours: **off**. Set them with `/patchwork settings quiet_hours:`.")
    # An app writes these in its own time zone, so a wrong one shows at once.
    start, end = (when(at, "t") for at in hours.next_span(now))
    return tr(
        "Quiet hours: {start} to {end} (`{zone}`). In slow games, pings and warnings wait until "
        "they end.",
        start=start,
        end=end,
        zone=hours.zone,
    )


def settings_page(chosen: Preferences, now: float) -> Page:
    options = (option(tr(label), choice) for choice, label in _PING_OPTIONS.items())
    alerts = (option(tr(label), choice) for choice, label in _ALERT_OPTIONS.items())
    set_alerts = controls.SetDirectAlerts(controls.AlertChoice.NEEDED)
    languages = (option(names.language(code), language_number(code)) for code in names.languages())
    end_quiet_hours = button(trc("control", "End quiet hours"), controls.EndQuietHours())
    states = [
        tr(
            "Turn pings: **{choice}**. Warnings about time always ping.",
            choice=tr(PINGS[chosen.pings]),
        ),
        tr("Also by direct message: **{choice}**.", choice=tr(ALERTS[chosen.direct_alerts])),
        _about_quiet_hours(chosen.quiet_hours, now),
        tr(
            "Automatic pass, when nothing else is legal: **{state}**.",
            state=switch(chosen.auto_pass),
        ),
        tr(
            "Text mode, which puts the whole table into words: **{state}**.",
            state=switch(chosen.text_mode),
        ),
        tr(
            "All eight reactions under the table, not only 🔄: **{state}**.",
            state=switch(chosen.all_reactions),
        ),
    ]
    return Page(
        tr("## Your settings"),
        tr("Language: **{value}**.", value=names.language(chosen.language)),
        *(f"-# {line}" for line in states),
        menu(tr("Change turn pings"), controls.SetPings(controls.PingChoice.AWAY), options),
        menu(tr("Change direct messages"), set_alerts, alerts),
        # The globe leads someone back who has picked a language that they can't read.
        menu(f"🌐 {tr('Change language')}", controls.SetLanguage(0), languages),
        action_row(
            button(
                trc("control", "Turn automatic pass off")
                if chosen.auto_pass
                else trc("control", "Turn automatic pass on"),
                controls.SetAutoPass(not chosen.auto_pass),
            ),
            button(
                trc("control", "Turn text mode off")
                if chosen.text_mode
                else trc("control", "Turn text mode on"),
                controls.SetTextMode(not chosen.text_mode),
            ),
            button(
                trc("control", "Turn all reactions off")
                if chosen.all_reactions
                else trc("control", "Turn all reactions on"),
                controls.SetAllReactions(not chosen.all_reactions),
            ),
        ),
        # Someone who plays at a friend's table may have no commands, so this is a control too.
        action_row(
            *([end_quiet_hours] if chosen.quiet_hours else []),
            button(trc("control", "Forget me"), controls.Forget()),
            home_button(),
            close_button(),
        ),
    )
