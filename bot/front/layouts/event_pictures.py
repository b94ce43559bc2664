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
from bot.words import names
from bot.words.tournaments import points
from engine import variants
from locales import tr
from renderers import Picture
from renderers.art.lettering import drawable
from renderers.bracket import Seeded, Tie, bracket, names_drawn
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

    def full_name(self, player: int) -> str:
        """Return a player's name in its own script, or an empty one if it is not known."""
        user = self.event.user(player)
        return names.person(None) if user is None else self.spellings.get(user, ("",))[0]

    def name(self, player: int) -> str:
        """Return a player's name for a picture, or an empty one if the Latin font has none.

        The username stands in for a name in another script, and for one that two people share.
        """
        own = drawable(self.full_name(player))
        user = self.event.user(player)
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
    is_whole = _first_round(view) + len(rounds) > view.event.rounds
    return bracket(rounds, view.event.plan.terms.theme, ends_in_final=is_whole)


def name_key(view: View) -> str | None:
    """Return a line with the names that a bracket does not show whole.

    A cross-table needs none, since the standings below it have every name under the same rank.
    """
    if not view.event.is_knockout:
        return None
    entries = [
        f"**{seed}** {names.readable(view.event.user(seed - 1))}"
        for seed, drawn in sorted(names_drawn(_seeded_ties(view)).items())
        if not drawn or drawn != view.full_name(seed - 1)
    ]
    return "-# " + tr("In full, by seed: {names}", names=" · ".join(entries)) if entries else None


def placed(view: View) -> list[int]:
    """The champion and the next two; in a knockout, which has no third place, the next one.

    Whoever has left gets no medal, and nobody ranked below them moves up to it.
    """
    event = view.event
    assert event.champion is not None
    others = [row.player for row in view.standings if row.player != event.champion]
    next_best = others[: 1 if event.is_knockout else 2]
    return [event.champion, *(player for player in next_best if not event.entrants[player].gone)]


def cup(view: View, game: Game | None) -> Picture:
    event, user = view.event, view.event.user(view.event.champion)
    quilt = (game.position, game.users.index(user)) if game and user in game.users else None
    best = placed(view)
    return trophy(
        drawable(event.title),
        [view.name(player) for player in best],
        variants.load(event.plan.variant),
        quilt,
        event.plan.terms.theme,
        full_name=view.spoken_name(best[0]),
    )
