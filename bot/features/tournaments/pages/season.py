"""A player's own division: its picture, their place, and all their matches."""

from collections.abc import Iterator

from bot.features.tournaments import words
from bot.features.tournaments.controls import OwnMatch, ShowStandings
from bot.features.tournaments.pages.pictures import View, picture
from bot.features.tournaments.rules.match import State
from bot.features.tournaments.rules.tournament import Tournament
from bot.front.pages.components import Item, action_row, button, close_button
from bot.front.pages.escaping import shortened, typed_text
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.words import names
from locales import N_, tr, trc, trn

_LONGEST_TITLE = 20  # characters
SETTLING = N_(
    "In a match that is unfinished at the end, whoever has less time left forfeits. The other "
    "wins it unless they are behind."
)


def way_in(tournament: Tournament) -> Item:
    return button(trc("control", "My division"), OwnMatch(tournament.id))


def place(tournament: Tournament, player: int) -> str:
    division = tournament.entrants[player].division
    table = [row.player for row in tournament.division_table(division)]
    figures = {"rank": table.index(player) + 1, "players": len(table)}
    if tournament.divisions == 1:
        return tr("place {rank} of {players}", **figures)
    return tr("place {rank} of {players} in division {number}", number=division + 1, **figures)


def title(tournament: Tournament) -> str:
    return f"🏆 **{shortened(typed_text(tournament.title), _LONGEST_TITLE)}**"


def on_home(tournament: Tournament, player: int) -> Listing:
    left = sum(player in match.players for match in tournament.open_matches)
    to_play = trn("{count} match to finish", "{count} matches to finish", left)
    text = f"{title(tournament)} · {place(tournament, player)} · {to_play}"
    return Listing(text, way_in(tournament))


def end_line(tournament: Tournament) -> str:
    assert tournament.ends_at is not None
    return tr("It ends {at}.", at=names.when(tournament.ends_at, "f"))


def own_matches(tournament: Tournament, player: int) -> Iterator[str]:
    for match in tournament.matches:
        if player in match.players and match.state is not State.STRUCK:
            yield f"-# {words.match_line(tournament, match)}"


def page(view: View, player: int, waiting: str | None) -> Page:
    tournament = view.tournament
    standings = ShowStandings(tournament.id, 0, 0, view.page)
    return Page(
        f"{title(tournament)}\n📍 {place(tournament, player)}",
        picture(view),
        *own_matches(tournament, player),
        f"-# {waiting}" if waiting else f"-# {end_line(tournament)} {tr(SETTLING)}",
        action_row(button(trc("control", "Standings"), standings), close_button()),
    ).with_short_names()
