"""A server's settings, and its record of changes, in words."""

from typing import Any

from bot.front.pages.escaping import typed_text
from bot.game.model.settings import AdminChange
from bot.game.words import names
from bot.game.words.typed import zones
from locales import N_, listed, tr, trc, trn

_LINES = {
    "channels": N_("Games may start in: **{value}**"),
    "variant": N_("Default variant: **{value}**"),
    "clock": N_("Default clock: **{value}**"),
    "suggestions": N_("Suggestions by default: **{value}**"),
    "theme": N_("Theme: **{value}**"),
    "role": N_("Role needed to play: **{value}**"),
    "threads": N_("A thread for each game: **{value}**"),
    "takebacks": N_("Takebacks: **{value}**"),
    "ratings": N_("Ratings: **{value}**"),
    "max_games": N_("Live games for each player: **{value}**"),
    "results_channel": N_("Results channel: **{value}**"),
    "challenge_role": N_("Role that open challenges ping: **{value}**"),
    "daily_channel": N_("Channel for the daily deal's ranking: **{value}**"),
    "daily_time": N_("Time of that ranking: **{value}**"),
    "organiser_role": N_("Role that may run events: **{value}**"),
    "language": N_("Language of tables and posts: **{value}**"),
    "event-create": N_("Created event no. **{value}**"),
    "event-start": N_("Started event: **{value}**"),
    "event-remove": N_("Removed a player from event: **{value}**"),
    "event-extend": N_("Gave more time in event: **{value}**"),
    "event-result": N_("Set a result in event: **{value}**"),
    "event-cancel": N_("Cancelled event: **{value}**"),
    "void": N_("Voided game: **{value}**"),
    "reverse": N_("Reversed game: **{value}**"),
    "reset": N_("Reset: **{value}**"),
    "end": N_("Ended game: **{value}**"),
}
THEMES = {"linen": N_("Linen"), "midnight": N_("Midnight")}
_NAMED_VALUES = {
    "variant": names.VARIANTS,
    "clock": names.CLOCKS,
    "theme": THEMES,
    "reset": {"ratings": N_("ratings")},
}
_CHANNELS_NAMED = 3
_LONGEST_REASON = 50  # characters


def value_of(name: str, value: Any, most: int = _CHANNELS_NAMED) -> str:
    """Of a list of channels, only so many are named."""
    match name:
        case "channels":
            channels = [f"<#{channel}>" for channel in value[:most]]
            if len(value) > most:
                channels.append(trn("{count} more", "{count} more", len(value) - most))
            return listed(channels) or tr("any channel")
        case "role" | "challenge_role" | "organiser_role":
            return f"<@&{value}>" if value else trc("role", "none")
        case "results_channel" | "daily_channel":
            return f"<#{value}>" if value else trc("channel", "none")
        case "daily_time":
            return zones.shown(value)
        case "void" | "reverse":
            cut = "…" * (len(value[1]) > _LONGEST_REASON)
            return f"{value[0]} · {typed_text(value[1][:_LONGEST_REASON])}{cut}"
        case "language":
            return names.language(value)
        case "max_games":
            return str(value or tr("no limit"))
        case _ if value in _NAMED_VALUES.get(name, ()):
            return tr(_NAMED_VALUES[name][value])
    return names.switch(value) if isinstance(value, bool) else str(value)


def setting(name: str, value: Any) -> str:
    shown = value_of(name, value)
    return tr(_LINES[name], value=shown) if name in _LINES else f"{name}: **{shown}**"


def change(entry: AdminChange) -> str:
    who = names.readable(entry.user_id)
    return f"{names.when(entry.at)} {who} · {setting(entry.name, entry.value)}"


def next_ranking(at: float | None) -> str:
    if at is None:
        return tr("No ranking is posted until `daily_channel` names a channel.")
    # Translators: here {when} is a date and a time of day. Elsewhere it is like "in 5 minutes".
    return tr(
        "The next ranking is due {when}. It is posted if anyone here finished `/patchwork daily` "
        "the day before, by UTC.",
        when=names.when(at, "f"),
    )
