"""The standings, which are always counted afresh from the matches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.match import Match, State


@dataclass(slots=True)
class Standing:
    player: int
    points: float = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    forfeits: int = 0
    margin_for: int = 0  # the sum of the margins of the matches won
    margin_against: int = 0
    tie_break: float = 0  # in a league the points against equals, in Swiss the opponents' points
    reached: int = 0  # in a knockout, the last round that they have a place in
    against: dict[int, float] = field(default_factory=dict)  # the points scored, by opponent

    @property
    def margin(self) -> int:
        return self.margin_for - self.margin_against


def standings(
    format_: Format, entrants: int, matches: Sequence[Match], gone: Collection[int]
) -> list[Standing]:
    """In the order of rank. Those who are `gone` come last, in a knockout last of their round.

    Forfeits count before margins, since playing on might have cost any margin at all.
    """
    rows = [Standing(player) for player in range(entrants)]
    knockout = format_ is Format.KNOCKOUT
    for match in matches:
        if match.counts:
            _count(rows, match, knockout)
    if knockout:
        _note_rounds_reached(rows, [match for match in matches if match.state is not State.STRUCK])
    for row in rows:
        if format_ is Format.LEAGUE:
            equals = (other for other in row.against if rows[other].points == row.points)
            row.tie_break = sum(row.against[other] for other in equals)
        elif format_ is Format.SWISS:
            row.tie_break = sum(rows[other].points for other in row.against)

    def rank(row: Standing) -> tuple[float, ...]:
        merit = -row.points, -row.tie_break, row.forfeits, -row.margin, row.player
        return -row.reached, row.player in gone, *merit

    return sorted(rows, key=rank)


def _note_rounds_reached(rows: list[Standing], matches: Sequence[Match]) -> None:
    """A win that is given after the next round has been played takes nobody further."""
    for match in matches:
        for player in (each for each in match.players if each is not None):
            goes_on = match.round == matches[-1].round and match.survivor == player
            rows[player].reached = match.round + goes_on


def _count(rows: list[Standing], match: Match, knockout: bool) -> None:
    result = match.result(knockout=knockout)
    for side, player in enumerate(match.players):
        if player is None:
            continue
        row = rows[player]
        points = result.points(side)
        other = match.players[1 - side]
        row.points += points
        row.won += points == 1
        row.drawn += points == 0.5
        row.lost += points == 0
        row.forfeits += player in match.forfeiters
        if other is not None:
            row.against[other] = points
            margin = -result.margin if side else result.margin
            row.margin_for += max(0, margin)
            row.margin_against += max(0, -margin)
