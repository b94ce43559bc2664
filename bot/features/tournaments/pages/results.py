"""A tournament's two private pages: the standings, and the matches of one round."""

from dataclasses import replace

from bot.features.tournaments import words
from bot.features.tournaments.controls import OfPage, ShowRound, ShowStandings
from bot.features.tournaments.pages import board, season
from bot.features.tournaments.pages.pictures import View, name_key, picture
from bot.features.tournaments.rules.entrant import Came
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.standings import Standing
from bot.features.tournaments.rules.tournament import Tournament
from bot.front.pages.components import Item, action_row, button, close_button
from bot.front.pages.escaping import shortened, typed_text
from bot.front.pages.page import Page
from bot.game.words import names
from locales import N_, tr, trc, trn

_TIE_BREAKS = {
    Format.LEAGUE: N_("Ties go by the matches between them, fewer forfeits, margin and seed."),
    Format.SWISS: N_("Ties go by the opponents' points, fewer forfeits, margin and seed."),
}
_LONGEST_TITLE = 24  # characters, which leave room for the page's number on the line


def standings(view: View) -> Page:
    tournament = view.tournament
    page = Page(_title(view), picture(view), f"-# {board.legend(view)}")
    if tournament.is_knockout:
        page.add(name_key(view))
    else:
        page.extend(f"-# {_rank(tournament, rank, row)}" for rank, row in view.rows)
        page.add(f"-# {tr(_TIE_BREAKS[tournament.plan.format])}").with_short_names()
    rounds = _to(trc("control", "All rounds"), ShowRound, view)
    return page.add(_pager(ShowStandings, view), action_row(rounds, close_button()))


def round_page(view: View) -> Page:
    tournament = view.tournament
    page = Page(_title(view), *board.match_lines(view))
    page.extend(f"-# {note}" for note in board.notes(tournament))
    if not tournament.is_knockout:
        page.add("-# " + tr("A win is 1 point, a draw ½."))
    rounds = action_row(
        _to(trc("control", "Earlier round"), ShowRound, view, rounds=-1),
        _to(trc("control", "Later round"), ShowRound, view, rounds=1),
    )
    ways_out = action_row(_to(trc("control", "Standings"), ShowStandings, view), close_button())
    return page.add(_pager(ShowRound, view), rounds if tournament.round > 1 else None, ways_out)


def in_words(tournament: Tournament, user: int) -> tuple[list[str], list[int]]:
    """Return the page of the standings on which a player is, with no picture, and who is named."""
    player = tournament.player(user)
    first = View.of(tournament)
    views = (replace(first, page=number) for number in range(first.pages))
    view = next((v for v in views if any(row.player == player for _, row in v.rows)), first)
    arrows = {Came.UP: " ↑", Came.DOWN: " ↓"}
    moves = view.moves
    told = [_title(view)]
    for rank, row in view.rows:
        told.append(
            _rank(tournament, rank, row) + arrows.get(moves.get(row.player, Came.STAYED), "")
        )
    if tournament.ends_at and not tournament.ended_at and player is not None:
        told += [*season.own_matches(tournament, player), f"-# {season.end_line(tournament)}"]
    return told, [*filter(None, (tournament.user(row.player) for _, row in view.rows))]


def _title(view: View) -> str:
    title = f"🏆 **{shortened(typed_text(view.tournament.title), _LONGEST_TITLE)}**"
    if division := board.division_name(view):
        return f"{title} · {division}"
    return f"{title} · {view.page + 1}/{view.pages}" if view.pages > 1 else title


def _pager(kind: type[OfPage], view: View) -> Item | None:
    earlier = _to(trc("control", "Previous"), kind, view, pages=-1)
    later = _to(trc("control", "Next"), kind, view, pages=1)
    return action_row(earlier, later) if view.pages > 1 else None


def _to(label: str, kind: type[OfPage], view: View, *, rounds: int = 0, pages: int = 0) -> Item:
    """Return a button that goes so many rounds or pages on, which is off where there are none."""
    round_ = view.round + rounds
    page = view.page + pages
    exists = 1 <= round_ <= view.tournament.round and 0 <= page < view.pages
    key = 4 + 3 * rounds + pages
    return button(
        label, kind(view.tournament.id, key, max(1, round_), max(0, page)), enabled=exists
    )


def _rank(tournament: Tournament, rank: int, row: Standing) -> str:
    facts = [f"**{rank}.** {words.player(tournament, row.player)} **{words.points(row.points)}**"]
    facts.append(tr("margin {margin}", margin=names.signed(row.margin)))
    if row.forfeits:
        facts.append(trn("{count} forfeit", "{count} forfeits", row.forfeits))
    if gone := tournament.entrants[row.player].gone:
        facts.append(tr(words.EXITS[gone]))
    return " · ".join(facts)
