"""A tournament, and what people can do to it. `progress` has what it does by itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from bot.features.tournaments import refusals
from bot.features.tournaments.rules import timing
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.format import (
    CHECK_IN_FOR,
    Format,
    Programme,
    title,
)
from bot.features.tournaments.rules.match import Leg, Match, Ruling, State
from bot.features.tournaments.rules.notices import CALLED_AT_ONCE, Board, Notice, NoticeKind
from bot.features.tournaments.rules.standings import Standing, standings
from bot.game.model.seats import Forgotten, Person


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    CHECK_IN = "check-in"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too-few"  # at its start time
    EXPIRED = "expired"  # nobody started it
    NO_CHANNEL = "no-channel"


class Listed(NamedTuple):
    """As much of a tournament as a list of them needs."""

    id: int
    name: str
    title: str
    channel: int
    begun: bool
    ended: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    """Each transition returns the tournament after it, or raises a `Refusal`."""

    id: int = 0
    version: int = 0  # counts commits, those that begin and end its games too
    server: int
    channel: int
    plan: Programme
    created_at: float
    starts_at: float | None = None
    ends_at: float | None = None  # a season's, which has all its rounds open at once
    anchor: float | None = None  # the first edition's start, from which later ones are counted
    edition: int = 1
    misses: int = 0  # editions in a row before this one that had too few entrants
    stage: Stage = Stage.SIGN_UP
    round: int = 0
    rounds: int = 0
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()  # in the order of their rounds
    ended_at: float | None = None
    champion: int | None = None
    crown_owed: bool = False  # the champion's role is yet to be handed on
    board: Board = Board()  # noqa: RUF009 (frozen)
    notices: tuple[Notice, ...] = ()  # those that are owed
    notices_made: int = 0

    @property
    def title(self) -> str:
        return title(self.plan.name, self.edition)

    @property
    def signing_up(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.CHECK_IN)

    @property
    def has_check_in(self) -> bool:
        return self.starts_at is not None and self.plan.terms.pace.quick

    @property
    def is_knockout(self) -> bool:
        return self.plan.format is Format.KNOCKOUT

    @property
    def present(self) -> list[Entrant]:
        return [each for each in self.entrants if each.gone is None and each.user_id is not None]

    @property
    def contenders(self) -> list[int]:
        """The people who are still in the running."""
        still_in = (e for n, e in enumerate(self.entrants) if not self.is_knocked_out(n))
        return [each.user_id for each in still_in if each.user_id and not each.gone]

    @property
    def takes_rulings(self) -> bool:
        return self.stage in (Stage.RUNNING, Stage.FINISHED)

    def player(self, user: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user), None)

    def user(self, player: int | None) -> int | None:
        return None if player is None else self.entrants[player].user_id

    def users_of(self, match: Match) -> list[int]:
        """By side, without a bye or anyone who has been forgotten."""
        return [user for player in match.players if (user := self.user(player))]

    @property
    def current_matches(self) -> list[Match]:
        """Those of the rounds that are being played."""
        return [*self.matches] if self.ends_at else self.matches_in(self.round)

    @property
    def open_matches(self) -> list[Match]:
        return [match for match in self.current_matches if match.state is State.OPEN]

    @property
    def divisions(self) -> int:
        return self.entrants[-1].division + 1 if self.round else 1

    def is_overdue(self, now: float) -> bool:
        return self.ends_at is not None and now >= self.ends_at

    def matches_in(self, round_: int) -> list[Match]:
        """In the order of their slots. It looks at no earlier round, of which there may be many."""
        recent = takewhile(lambda match: match.round >= round_, reversed(self.matches))
        found = (m for m in recent if m.round == round_ and m.state is not State.STRUCK)
        return sorted(found, key=lambda match: match.slot)

    def match_of(self, player: int, round_: int | None = None) -> Match | None:
        """By default, their latest against an opponent."""
        for match in reversed(self.matches):
            real = match.players[1] is not None and match.state is not State.STRUCK
            if real and player in match.players and round_ in (None, match.round):
                return match
        return None

    def match_played_by(self, user: int, round_: int | None) -> Match:
        """As `match_of`, for a person. Refuses if they have none."""
        if not self.round:
            raise refusals.TournamentNotBegun
        player = self.player(user)
        if player is None or (match := self.match_of(player, round_)) is None:
            raise refusals.NoSuchMatch(person=Person(user))
        if self.ends_at and round_ is None and self.rounds > 1:
            raise refusals.WhichRound(opponents=dict(self._opponents(player)))
        return match

    def _opponents(self, player: int) -> Iterator[tuple[int, Person | Forgotten]]:
        """Each with the round."""
        for round_ in range(1, self.rounds + 1):
            if match := self.match_of(player, round_):
                user = self.user(match.players[1 - match.players.index(player)])
                yield round_, Person(user) if user else Forgotten()

    def legs_to_extend(self, user: int | None) -> list[Leg]:
        """One person's games that are under way, or everyone's. Refuses if there is none."""
        self.check_open()
        player = None if user is None else self.entered(user)
        matches = (m for m in self.current_matches if user is None or player in m.players)
        if not (legs := [match.live_leg for match in matches if match.live_leg]):
            raise refusals.NothingToExtend
        return legs

    def is_knocked_out(self, player: int) -> bool:
        if not self.is_knockout or self.signing_up:
            return False
        own = (match for match in self.matches_in(self.round) if player in match.players)
        return not any(match.state is State.OPEN or match.survivor == player for match in own)

    def is_overtaken(self, match: Match) -> bool:
        """Whether, in a knockout, its loser has played on too far to be replaced."""
        if not self.is_knockout or match.survivor is None:
            return False
        later = self.matches_in(match.round + 1)
        return bool(later) and not any(match.survivor in each.players for each in later)

    def standings(self) -> list[Standing]:
        gone = {player for player, each in enumerate(self.entrants) if each.gone}
        rows = standings(self.plan.format, len(self.entrants), self.matches, gone)
        return sorted(rows, key=lambda row: self.entrants[row.player].division)

    def division_table(self, division: int) -> list[Standing]:
        return [row for row in self.standings() if self.entrants[row.player].division == division]

    def with_entrant(self, player: int, entrant: Entrant) -> "Tournament":
        entrants = self.entrants
        return replace(self, entrants=(*entrants[:player], entrant, *entrants[player + 1 :]))

    def with_matches(self, changed: Iterable[Match]) -> "Tournament":
        """Each takes the place of the match with its number, or is the next."""
        matches = list(self.matches)
        for match in changed:
            matches[match.number : match.number + 1] = [match]
        return replace(self, matches=tuple(matches))

    def announcing(self, kind: NoticeKind, subject: int = 0) -> "Tournament":
        notice = Notice(self.notices_made + 1, kind, subject)
        return replace(self, notices=(*self.notices, notice), notices_made=notice.number)

    def calling(self, kind: NoticeKind) -> "Tournament":
        """With as many notices as it takes to ping every entrant."""
        called = self
        for first in range(0, len(self.entrants) or 1, CALLED_AT_ONCE):
            called = called.announcing(kind, first)
        return called

    def announced(self, notice: Notice) -> "Tournament":
        return replace(self, notices=tuple(each for each in self.notices if each != notice))

    def noting_news(self, before: "Tournament") -> "Tournament":
        """With the board behind, if anything on it has changed."""

        def face(each: Tournament) -> tuple[object, ...]:
            return each.stage, each.starts_at, each.entrants, each.matches, each.champion

        return self if face(self) == face(before) else self.with_news()

    def with_news(self) -> "Tournament":
        return replace(self, board=replace(self.board, news=self.board.news + 1))

    def check_signing_up(self) -> None:
        self.check_open()
        if not self.signing_up:
            raise refusals.TournamentBegun

    def check_can_start(self) -> None:
        self.check_signing_up()
        if len(self.present) < 2:
            raise refusals.TooFewEntrants

    def check_open(self) -> None:
        if self.ended_at is not None:
            raise refusals.TournamentOver

    def joined(self, user: int) -> "Tournament":
        """During the check-in this checks in too, whether or not they had joined before."""
        self.check_signing_up()
        player = self.player(user)
        entrant = Entrant(user) if player is None else self.entrants[player]
        entrant = replace(entrant, checked_in=self.stage is Stage.CHECK_IN)
        if player is None and len(self.present) >= (most := timing.most_entrants(self.plan)):
            raise refusals.TournamentFull(most=most)
        if player is not None and self.entrants[player].gone:
            raise refusals.RemovedByOrganiser
        return self.with_entrant(len(self.entrants) if player is None else player, entrant)

    def playing(self, user: int) -> int:
        """As `entered`, for someone who asks for themselves."""
        try:
            return self.entered(user)
        except refusals.NotEntered:
            raise refusals.NotTakingPart from None

    def entered(self, user: int) -> int:
        """The player, if this person is still in the running."""
        self.check_open()
        player = self.player(user)
        if player is None or self.entrants[player].gone or self.is_knocked_out(player):
            raise refusals.NotEntered(person=Person(user))
        return player

    def without(self, user: int, why: Exit) -> "Tournament":
        """Someone who is removed from a sign-up stays on record, so that they can't join again."""
        player = self.entered(user)
        if self.signing_up and why is not Exit.REMOVED:
            return replace(self, entrants=self.entrants[:player] + self.entrants[player + 1 :])
        after = self.with_entrant(player, replace(self.entrants[player], gone=why))
        misses_more = why is Exit.NO_SHOWS and bool(self.ends_at or self.round < self.rounds)
        told = (why is Exit.REMOVED or misses_more) and not self.signing_up
        return after.announcing(NoticeKind.REMOVED, player) if told else after

    def postponed(self, seconds: float, now: float) -> "Tournament":
        """Those who have checked in can wait a little. A longer delay takes a new check-in."""
        self.check_signing_up()
        if self.starts_at is None:
            raise refusals.NoStartTime
        later = replace(self, starts_at=max(now, self.starts_at) + seconds)
        return later if seconds <= CHECK_IN_FOR else later.unchecked()

    def unchecked(self) -> "Tournament":
        entrants = tuple(replace(each, checked_in=False) for each in self.entrants)
        return replace(self, stage=Stage.SIGN_UP, entrants=entrants)

    def ruled_for(self, user: int, number: int, ruling: Ruling) -> "Tournament":
        """`number` is that of one of this person's matches."""
        match = self.matches[number]
        return self.ruled(match, ruling.winner(match.players.index(self.player(user))))

    def ruled(self, match: Match, winner: int | None) -> "Tournament":
        """`winner` is a side, or None for a draw."""
        if not self.takes_rulings:
            raise refusals.TournamentOver
        if winner is None and self.is_knockout:
            raise refusals.NoDraws
        after = self.with_matches([match.decided(State.RULED, winner)])
        return after.announcing(NoticeKind.RULED, match.number)

    def ended(self, stage: Stage, now: float) -> "Tournament":
        self.check_open()
        after = self.with_matches(match.decided(State.STRUCK) for match in self.open_matches)
        after = replace(after, stage=stage, ended_at=now)
        if stage is Stage.FINISHED:
            return after.announcing(NoticeKind.ENDED)
        return after.calling(NoticeKind.CALLED_OFF)
