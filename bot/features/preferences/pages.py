"""The private panel of a player's settings."""

from bot.features.preferences import controls
from bot.front.pages.components import (
    Item,
    action_row,
    button,
    choice_menu,
    close_button,
    home_button,
    option,
)
from bot.front.pages.page import Page
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.settings import Preferences
from bot.game.words import names
from bot.game.words.names import switch, when
from locales import N_, labelled, tr, trc
from locales.languages import codes

_Options = dict[int, tuple[str, str]]  # a label, and what it means

PINGS = {"away": N_("when I've been away"), "always": N_("on every turn"), "never": N_("never")}
# Translators: a menu shows the first of each pair, and has room for about 26 letters.
_PING_OPTIONS: _Options = {
    controls.PingChoice.AWAY: (N_("Turn pings: when away"), N_("Ping me when I've been away")),
    controls.PingChoice.ALWAYS: (N_("Turn pings: always"), N_("Ping me on every turn")),
    controls.PingChoice.NEVER: (N_("Turn pings: never"), N_("Only warnings about time ping me")),
}
ALERTS = {
    "needed": N_("only where the bot can't ping"),
    "always": N_("for all my games"),
    "never": N_("never"),
}
_ALERT_OPTIONS: _Options = {
    controls.AlertChoice.NEEDED: (
        N_("Direct messages: if needed"),
        N_("Message me only where you can't ping"),
    ),
    controls.AlertChoice.ALWAYS: (N_("Direct messages: always"), N_("Message me for all my games")),
    controls.AlertChoice.NEVER: (N_("Direct messages: never"), N_("Never message me")),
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


def _menus(chosen: Preferences) -> list[Item]:
    """Each shows what is chosen now."""
    pings = controls.PingChoice[chosen.pings.name]
    alerts = controls.AlertChoice[chosen.direct_alerts.name]
    language = language_number(chosen.language) if chosen.language in codes() else 0
    set_alerts = controls.SetDirectAlerts(controls.AlertChoice.NEEDED)
    # The globe leads someone back who has picked a language that they can't read.
    languages = (
        option("🌐 " + labelled(tr("Language"), names.language(code)), language_number(code))
        for code in names.languages()
    )
    return [
        choice_menu(controls.SetPings(controls.PingChoice.AWAY), _worded(_PING_OPTIONS), pings),
        choice_menu(set_alerts, _worded(_ALERT_OPTIONS), alerts),
        choice_menu(controls.SetLanguage(0), languages, language),
    ]


def _worded(options: _Options) -> list[Item]:
    return [option(tr(label), value, tr(meaning)) for value, (label, meaning) in options.items()]


def settings_page(chosen: Preferences, now: float, added: list[Item]) -> Page:
    end_quiet_hours = button(trc("control", "End quiet hours"), controls.EndQuietHours())
    states = [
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
        *_menus(chosen),
        *(f"-# {line}" for line in states),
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
            *added,
            button(trc("control", "Forget me"), controls.Forget()),
            home_button(),
            close_button(),
        ),
    )
