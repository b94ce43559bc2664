"""A tournament's export: the standings as CSV and as a workbook, and its games as records."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.features.tournaments.rules.match import Match
from bot.features.tournaments.rules.tournament import Tournament
from bot.front.posting.display_names import Spellings
from bot.game.model.game import Game

Cell = str | float | None

# A spreadsheet may split a cell at a semicolon or a tab too, and ignores quotes and spaces.
_FORMULA = re.compile(r"""(?:^|(?<=[;,\t]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
_HEADER = (
    *("event", "rank", "user_id", "name", "points", "won", "drawn", "lost"),
    *("tie_break", "margin_for", "margin_against", "seed", "status", "division"),
)


def _rows(tournament: Tournament, spellings: Spellings) -> Iterator[dict[str, Cell]]:
    """An id is text, since a spreadsheet rounds numbers to 15 digits."""
    ranks = Counter[int]()  # by division
    for row in tournament.standings():
        entrant = tournament.entrants[row.player]
        ranks[entrant.division] += 1
        if entrant.gone and not tournament.round:
            continue
        yield {
            "event": tournament.id,
            "rank": ranks[entrant.division],
            "user_id": str(entrant.user_id or ""),
            "name": spellings[entrant.user_id][0] if entrant.user_id in spellings else "",
            "points": row.points,
            "won": row.won,
            "drawn": row.drawn,
            "lost": row.lost,
            "tie_break": row.tie_break,
            "margin_for": row.margin_for,
            "margin_against": row.margin_against,
            "seed": row.player + 1 if tournament.round else None,
            "status": "champion" if row.player == tournament.champion else entrant.gone,
            "division": entrant.division + 1 if tournament.round else None,
        }


def standings(tournament: Tournament, spellings: Spellings) -> bytes:
    """As CSV. No number is negative, and an apostrophe keeps an id or a formula as text."""
    file = io.StringIO()
    writer = csv.DictWriter(file, _HEADER)
    writer.writeheader()
    for row in _rows(tournament, spellings):
        row["user_id"] = row["user_id"] and f"'{row['user_id']}"
        row["name"] = _FORMULA.sub("'", str(row["name"]))
        writer.writerow({key: f"{v:g}" if isinstance(v, float) else v for key, v in row.items()})
    # Without the mark of UTF-8, Excel garbles names.
    return file.getvalue().encode("ascii" if file.getvalue().isascii() else "utf-8-sig")


def workbook(tournament: Tournament, spellings: Spellings) -> bytes:
    """The standings as .xlsx, whose cells have types and so read the same in every country."""
    # Imported here, so that a bot that exports nothing doesn't hold it in memory.
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("standings")
        as_text = book.add_format({"num_format": "@"})
        sheet.write_row(0, 0, _HEADER, book.add_format({"bold": True}))
        for line, row in enumerate(_rows(tournament, spellings), 1):
            for column, cell in enumerate(row[key] for key in _HEADER):
                if isinstance(cell, int | float):
                    sheet.write_number(line, column, cell)
                elif cell:
                    sheet.write_string(line, column, str(cell), as_text)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def record(tournament: Tournament, match: Match, game: Game) -> bytes:
    found = game.exported(0)
    own = {"game": str(game.id), "event": str(tournament.id), "round": str(match.round)}
    if tournament.ends_at and (player := match.players[0]) is not None:
        own["division"] = str(tournament.entrants[player].division + 1)
    return f"{replace(found, headers={**own, **found.headers})}\n".encode()
