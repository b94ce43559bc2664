"""A tournament's export: the standings as CSV, and its games as records."""

import csv
import io
import re
from dataclasses import replace

from bot.front.display_names import Spellings
from bot.model.game import Game
from bot.model.tournaments.match import Match
from bot.model.tournaments.tournament import Tournament

# A spreadsheet may split a cell at a semicolon or a tab too, and ignores quotes and spaces.
_FORMULA = re.compile(r"""(?:^|(?<=[;,\t]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
_HEADER = (
    *("event", "rank", "user_id", "name", "points", "won", "drawn", "lost"),
    *("tie_break", "margin_for", "margin_against", "seed", "status"),
)


def standings(event: Tournament, spellings: Spellings) -> bytes:
    """No number is negative, and an apostrophe keeps an id from being rounded to 15 digits."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_HEADER)
    for rank, row in enumerate(event.standings(), 1):
        entrant = event.entrants[row.player]
        user, status = entrant.user_id, "champion" if row.player == event.champion else entrant.gone
        if entrant.gone and not event.round:
            continue
        name = _FORMULA.sub("'", spellings.get(user or 0, ("",))[0])
        record = f"{row.points:g}", row.won, row.drawn, row.lost, f"{row.tie_break:g}"
        margins, seed = (row.margin_for, row.margin_against), row.player + 1 if event.round else ""
        writer.writerow(
            (event.id, rank, user and f"'{user}", name, *record, *margins, seed, status)
        )
    # Without the mark of UTF-8, Excel garbles names.
    return file.getvalue().encode("ascii" if file.getvalue().isascii() else "utf-8-sig")


def record(event: Tournament, match: Match, game: Game) -> bytes:
    found = game.exported(0)
    own = {"game": str(game.id), "event": str(event.id), "round": str(match.round)}
    return f"{replace(found, headers={**own, **found.headers})}\n".encode()
