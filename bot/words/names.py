"""Naming people, games, amounts and times. People appear only as mentions, never as text."""

from bot.store.rows import COMPUTER, NOBODY, GameRow
from renderers import SEAT_EMOJI

VARIANTS = {"classic": "Classic", "classic-2014": "Classic (2014 board)", "express": "Express"}
CLOCKS = {
    "none": "no clock",
    "2m": "2 minutes a turn",
    "10m": "10 minutes a turn",
    "24h": "24 hours a turn",
    "3d": "3 days a turn",
}


def person(user: int, capital: bool = True) -> str:
    name = {COMPUTER: "the computer", NOBODY: "a former player"}.get(user, f"<@{user}>")
    return name.capitalize() if capital else name


def player(row: GameRow, seat: int, capital: bool = True) -> str:
    return f"{SEAT_EMOJI[seat]} {person(row.players[seat], capital)}"


def players(row: GameRow) -> tuple[str, str]:
    return player(row, 0), player(row, 1)


def terms(row: GameRow) -> str:
    parts = [VARIANTS[row.variant], row.level or ("rated" if row.rated else "unrated")]
    if row.clock != "none":
        parts.append(CLOCKS[row.clock])
    if not row.suggestions:
        parts.append("no suggestions")
    return " · ".join(parts)


def link(row: GameRow) -> str:
    place = f"https://discord.com/channels/{row.guild_id}/{row.channel_id}"
    return f"{place}/{row.message_id}" if row.message_id else place


def amount(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def when(at: float, style: str = "R") -> str:
    return f"<t:{int(at)}:{style}>"


def switch(on: bool) -> str:
    return "on" if on else "off"
