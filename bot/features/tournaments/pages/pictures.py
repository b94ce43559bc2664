"""One page of a tournament, and its cross-table, bracket or cup."""

from dataclasses import dataclass, field
from math import ceil, inf

from bot.features.tournaments.rules import divisions
from bot.features.tournaments.rules.entrant import Came
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.match import Match, State
from bot.features.tournaments.rules.pairings import bracket_order, by_division
from bot.features.tournaments.rules.standings import Standing
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.words import points
from bot.front.posting.display_names import Spellings
from bot.game.model.game import Game
from bot.game.words import names
from engine import variants
from locales import N_, tr
from renderers import Picture
from renderers.art.lettering import drawable
from renderers.bracket import Seeded, Tie, bracket, names_drawn
from renderers.crosstable import Line, Mark, Square, crosstable
from renderers.trophy import trophy

_PLAYERS = 8  # on a page, with half as many matches, so that it fits a phone
_MOST_IN_A_SQUARE = 12
_ROUNDS_IN_A_ROW = 7
_MARKS = {1.0: Mark.WON, 0.5: Mark.DRAWN, 0.0: Mark.LOST}


@dataclass(frozen=True)
class View:
    tournament: Tournament
    standings: list[Standing]
    round: int
    page: int
    pages: int
    spellings: Spellings = field(default_factory=dict)

    @classmethod
    def of(cls, tournament: Tournament, round_: int = 0, page: int = 0) -> "View":
        """Round 0 is the latest."""
        round_ = min(round_ or tournament.round, tournament.round)
        players = len(tournament.entrants)
        if tournament.is_knockout:
            players = 2 << (tournament.rounds - round_)
        pages = tournament.divisions if tournament.divisions > 1 else ceil(players / _PLAYERS)
        return cls(tournament, tournament.standings(), round_, min(page, pages - 1), pages)

    @property
    def division(self) -> int:
        """Where there are several, each has a page."""
        return self.page if self.tournament.divisions > 1 else 0

    @property
    def table(self) -> list[Standing]:
        entrants = self.tournament.entrants
        return [row for row in self.standings if entrants[row.player].division == self.division]

    @property
    def rows(self) -> list[tuple[int, Standing]]:
        """Each with its rank."""
        first = (self.page - self.division) * _PLAYERS
        return list(enumerate(self.table[first : first + _PLAYERS], first + 1))

    @property
    def moves(self) -> dict[int, Came]:
        """Who would go up or down, in a series."""
        tournament = self.tournament
        has_any = tournament.plan.repeat and any(row.points for row in self.table)
        return divisions.moves(tournament.entrants, self.standings) if has_any else {}

    @property
    def matches(self) -> list[Match]:
        found = self.tournament.matches_in(self.round)
        return [match for match in found if match.slot // (_PLAYERS // 2) == self.page]

    @property
    def sitting_out(self) -> int | None:
        """In a league of an odd number, on its last page."""
        entrants = self.tournament.entrants
        is_last = self.rows[-1][0] == len(self.table) if self.rows else False
        if self.tournament.plan.format is not Format.LEAGUE or not is_last:
            return None
        pairs = by_division([each.division for each in entrants], self.round).values()
        paired = {player for pair in pairs for player in pair}
        idle = [row.player for row in self.table if row.player not in paired]
        return idle[0] if len(idle) == 1 and not entrants[idle[0]].gone else None

    @property
    def by_round(self) -> bool:
        """Whether the table's columns are rounds, and not opponents."""
        is_league = self.tournament.plan.format is Format.LEAGUE
        return not is_league or len(self.table) > _MOST_IN_A_SQUARE

    @property
    def people(self) -> list[int]:
        players = [row.player for _, row in self.rows]
        if self.tournament.is_knockout:
            players = [p for ties in _ties(self) for tie in ties for p in tie[0] if p is not None]
        best = (row.player for row in self.standings[:3])
        return [user for player in (*players, *best) if (user := self.tournament.user(player))]

    def full_name(self, player: int) -> str:
        """Return a player's name in its own script, or an empty one if it is not known."""
        user = self.tournament.user(player)
        return names.person(None) if user is None else self.spellings.get(user, ("",))[0]

    def name(self, player: int) -> str:
        """Return a player's name for a picture, or an empty one if the Latin font has none.

        The username stands in for a name in another script, and for one that two people share.
        """
        own = drawable(self.full_name(player))
        user = self.tournament.user(player)
        if user not in self.spellings:
            return own
        others = (name for other, (name, _) in self.spellings.items() if other != user)
        if own and own not in map(drawable, others):
            return own
        return drawable(self.spellings[user][1]) or own

    def spoken_name(self, player: int) -> str:
        """Return a player's name for an alt text."""
        return self.full_name(player) or tr("Seed {number}", number=player + 1)


def picture(view: View) -> Picture:
    return _bracket(view) if view.tournament.is_knockout else _crosstable(view)


def _crosstable(view: View) -> Picture:
    tournament = view.tournament
    ranks = {row.player: rank for rank, row in enumerate(view.table, 1)}
    heads = range(1, len(ranks) + 1)
    if view.by_round:
        first = max(1, view.round - _ROUNDS_IN_A_ROW + 1)
        last = tournament.round if tournament.ended_at else tournament.rounds
        heads = range(first, min(last + 1, first + _ROUNDS_IN_A_ROW))
    squares = {}
    for match in tournament.matches:
        if match.state is State.STRUCK or (view.by_round and match.round not in heads):
            continue
        for side, player in enumerate(match.players):
            other = match.players[1 - side]
            scored = match.result().points(side)
            mark = _MARKS[scored] if match.counts else Mark.LIVE
            against = ranks.get(-1 if other is None else other)
            if view.by_round:
                squares[player, match.round] = Square(mark, str(against or "–"))
            else:
                squares[player, against or 0] = Square(mark, points(scored) if match.counts else "")

    def blank(rank: int, head: int) -> Square:
        never = head <= tournament.round if view.by_round else head == rank
        return Square(Mark.NONE if never else Mark.TO_COME)

    moves = view.moves
    lines = [
        Line(
            rank,
            view.name(row.player),
            [squares.get((row.player, head)) or blank(rank, head) for head in heads],
            points(row.points),
            tournament.entrants[row.player].gone is not None,
            {Came.UP: 1, Came.DOWN: -1}.get(moves.get(row.player, Came.STAYED), 0),
        )
        for rank, row in view.rows
    ]
    return crosstable(heads, lines, tournament.plan.terms.theme, by_round=view.by_round)


def _bracket_rounds(view: View) -> range:
    """Those in which a page's players come down to one."""
    count = _PLAYERS.bit_length() - 1
    first = max(1, min(view.round, view.tournament.rounds - count + 1))
    return range(first, min(view.tournament.rounds + 1, first + count))


def _ties(view: View) -> list[list[tuple[list[int | None], int | None]]]:
    """By round, for each match on the page: its upper and lower player, and who goes on."""
    tournament = view.tournament
    rounds = []
    height = {seed: place for place, seed in enumerate(bracket_order(tournament.rounds))}
    through: list[int | None] = []
    for later, number in enumerate(_bracket_rounds(view)):
        count = min(_PLAYERS // 2 >> later, 1 << (tournament.rounds - number))
        known = {match.slot: match for match in tournament.matches_in(number)}
        ties = []
        for place in range(count):
            players = through[2 * place : 2 * place + 2] or [None, None]
            winner = None
            if match := known.get(view.page * count + place):
                players = [None, None]
                winner = match.survivor
                for player in (each for each in match.players if each is not None):
                    players[height[player] >> (number - 1) & 1] = player
            ties.append((players, winner))
        rounds.append(ties)
        through = [winner for _, winner in ties]
    return rounds


def _seeded_ties(view: View) -> list[list[Tie]]:
    def seeded(player: int | None) -> Seeded | None:
        if player is None:
            return None
        return Seeded(player + 1, view.name(player), view.spoken_name(player))

    def tie(players: list[int | None], winner: int | None) -> Tie:
        upper, lower = map(seeded, players)
        return Tie((upper, lower), None if winner is None else players.index(winner))

    return [[tie(*each) for each in ties] for ties in _ties(view)]


def _bracket(view: View) -> Picture:
    rounds = _seeded_ties(view)
    is_whole = view.tournament.rounds in _bracket_rounds(view)
    return bracket(rounds, view.tournament.plan.terms.theme, ends_in_final=is_whole)


def name_key(view: View, room: float = inf) -> str | None:
    """Return a line with the names that the picture does not show whole.

    If they have more characters than there is `room` for, it says where to find them.
    """
    if view.tournament.is_knockout:
        sentence = N_("In full, by seed: {names}")
        shown = [(seed, seed - 1, name) for seed, name in names_drawn(_seeded_ties(view)).items()]
    else:
        sentence = N_("In full, by rank: {names}")
        shown = [(rank, row.player, view.name(row.player)) for rank, row in view.rows]
    cut = {n: who for n, who, drawn in sorted(shown) if not drawn or drawn != view.full_name(who)}
    if sum(len(view.full_name(player)) for player in cut.values()) > room:
        return "-# " + tr("**All rounds** has the names in full.")
    entries = [f"**{n}** {names.readable(view.tournament.user(who))}" for n, who in cut.items()]
    return "-# " + tr(sentence, names=" · ".join(entries)) if entries else None


def placed(view: View) -> list[int]:
    """The champion and the next two; in a knockout, which has no third place, the next one.

    Whoever has left gets no medal, and nobody ranked below them moves up to it.
    """
    tournament = view.tournament
    assert tournament.champion is not None
    others = [
        row.player for row in tournament.division_table(0) if row.player != tournament.champion
    ]
    next_best = others[: 1 if tournament.is_knockout else 2]
    return [tournament.champion, *(p for p in next_best if not tournament.entrants[p].gone)]


def cup(view: View, game: Game | None) -> Picture:
    tournament = view.tournament
    user = tournament.user(tournament.champion)
    quilt = (game.position, game.users.index(user)) if game and user in game.users else None
    best = placed(view)
    return trophy(
        drawable(tournament.title),
        [view.name(player) for player in best],
        variants.load(tournament.plan.variant),
        quilt,
        tournament.plan.terms.theme,
        full_name=view.spoken_name(best[0]),
    )
