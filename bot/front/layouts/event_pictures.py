"""One page of a tournament, and its cross-table, bracket or cup."""

from dataclasses import dataclass, field
from math import ceil

from bot.front.display_names import Spellings
from bot.model.game import Game
from bot.model.tournaments.match import Match, State
from bot.model.tournaments.pairings import bracket_order, league
from bot.model.tournaments.plan import Format
from bot.model.tournaments.standings import Standing
from bot.model.tournaments.tournament import Tournament
from bot.words.tournaments import points
from engine import variants
from renderers import Picture
from renderers.art.lettering import drawable
from renderers.bracket import Seeded, Tie, bracket
from renderers.crosstable import Line, Mark, Square, crosstable
from renderers.trophy import trophy

PLAYERS = 16  # on a page, with half as many matches
_MOST_IN_A_SQUARE, _ROUNDS_IN_A_ROW, _ROUNDS_IN_A_BRACKET = 12, 7, 4
_MARKS = {1.0: Mark.WON, 0.5: Mark.DRAWN, 0.0: Mark.LOST}


@dataclass(frozen=True)
class View:
    event: Tournament
    standings: list[Standing]
    round: int
    page: int
    pages: int
    spellings: Spellings = field(default_factory=dict)

    @classmethod
    def of(cls, event: Tournament, round_: int = 0, page: int = 0) -> "View":
        """Round 0 is the latest."""
        round_ = min(round_ or event.round, event.round)
        players = 2 << (event.rounds - round_) if event.is_knockout else len(event.entrants)
        pages = ceil(players / PLAYERS)
        return cls(event, event.standings(), round_, min(page, pages - 1), pages)

    @property
    def rows(self) -> list[tuple[int, Standing]]:
        """Each with its rank."""
        first = self.page * PLAYERS
        return list(enumerate(self.standings[first : first + PLAYERS], first + 1))

    @property
    def matches(self) -> list[Match]:
        found = self.event.matches_in(self.round)
        return [match for match in found if match.slot // (PLAYERS // 2) == self.page]

    @property
    def sitting_out(self) -> int | None:
        """In a league of an odd number, on its last page."""
        event = self.event
        if event.plan.format is not Format.LEAGUE or self.page + 1 < self.pages:
            return None
        paired = {player for pair in league(len(event.entrants), self.round) for player in pair}
        return next((n for n, e in enumerate(event.entrants) if not (n in paired or e.gone)), None)

    @property
    def by_round(self) -> bool:
        """Whether the table's columns are rounds, and not opponents."""
        event = self.event
        return event.plan.format is not Format.LEAGUE or len(event.entrants) > _MOST_IN_A_SQUARE

    @property
    def people(self) -> list[int]:
        players = [row.player for _, row in self.rows]
        if self.event.is_knockout:
            players = [p for ties in _ties(self) for tie in ties for p in tie[0] if p is not None]
        best = (row.player for row in self.standings[:3])
        return [user for player in (*players, *best) if (user := self.event.user(player))]

    def name(self, player: int) -> str:
        """The font is Latin, so another script gives way to the username, or else to the seed."""
        return drawable(*self.spellings.get(self.event.user(player) or 0, ())) or f"#{player + 1}"


def picture(view: View) -> Picture:
    return _bracket(view) if view.event.is_knockout else _crosstable(view)


def _crosstable(view: View) -> Picture:
    event, ranks = view.event, {row.player: rank for rank, row in enumerate(view.standings, 1)}
    heads = range(1, len(ranks) + 1)
    if view.by_round:
        first = max(1, view.round - _ROUNDS_IN_A_ROW + 1)
        last = event.round if event.ended_at else event.rounds
        heads = range(first, min(last + 1, first + _ROUNDS_IN_A_ROW))
    squares = {}
    for match in event.matches:
        if match.state is State.STRUCK or (view.by_round and match.round not in heads):
            continue
        for side, player in enumerate(match.players):
            other, scored = match.players[1 - side], match.result().points(side)
            mark, against = (
                _MARKS[scored] if match.counts else Mark.LIVE,
                ranks.get(-1 if other is None else other),
            )
            if view.by_round:
                squares[player, match.round] = Square(mark, str(against or "–"))
            else:
                squares[player, against or 0] = Square(mark, points(scored) if match.counts else "")

    def blank(rank: int, head: int) -> Square:
        never = head <= event.round if view.by_round else head == rank
        return Square(Mark.NONE if never else Mark.TO_COME)

    lines = [
        Line(
            rank,
            view.name(row.player),
            [squares.get((row.player, head)) or blank(rank, head) for head in heads],
            points(row.points),
            event.entrants[row.player].gone is not None,
        )
        for rank, row in view.rows
    ]
    return crosstable(heads, lines, event.plan.terms.theme, by_round=view.by_round)


def _first_round(view: View) -> int:
    return max(1, min(view.round, view.event.rounds - _ROUNDS_IN_A_BRACKET + 1))


def _ties(view: View) -> list[list[tuple[list[int | None], int | None]]]:
    """By round, for each match on the page: its upper and lower player, and who goes on."""
    event, first, rounds = view.event, _first_round(view), []
    height = {seed: place for place, seed in enumerate(bracket_order(event.rounds))}
    through: list[int | None] = []
    for number in range(first, min(event.rounds + 1, first + _ROUNDS_IN_A_BRACKET)):
        count = min(PLAYERS // 2 >> (number - first), 1 << (event.rounds - number))
        known, ties = {match.slot: match for match in event.matches_in(number)}, []
        for place in range(count):
            players, winner = through[2 * place : 2 * place + 2] or [None, None], None
            if match := known.get(view.page * count + place):
                players, winner = [None, None], match.survivor
                for player in (each for each in match.players if each is not None):
                    players[height[player] >> (number - 1) & 1] = player
            ties.append((players, winner))
        rounds.append(ties)
        through = [winner for _, winner in ties]
    return rounds


def _bracket(view: View) -> Picture:
    def tie(players: list[int | None], winner: int | None) -> Tie:
        upper, lower = (None if p is None else Seeded(p + 1, view.name(p)) for p in players)
        return Tie((upper, lower), None if winner is None else players.index(winner))

    rounds, event = [[tie(*each) for each in ties] for ties in _ties(view)], view.event
    is_whole = _first_round(view) + len(rounds) > event.rounds
    return bracket(rounds, event.plan.terms.theme, ends_in_final=is_whole)


def placed(view: View) -> list[int]:
    """The champion and the next two; in a knockout, which has no third place, the next one."""
    event = view.event
    others = (row.player for row in view.standings if row.player != event.champion)
    assert event.champion is not None
    return [event.champion, *(p for p in others if not event.entrants[p].gone)][
        : 3 - event.is_knockout
    ]


def cup(view: View, game: Game | None) -> Picture:
    event, user = view.event, view.event.user(view.event.champion)
    quilt = (game.position, game.users.index(user)) if game and user in game.users else None
    names, variant = [*map(view.name, placed(view))], variants.load(event.plan.variant)
    return trophy(drawable(event.title), names, variant, quilt, event.plan.terms.theme)
