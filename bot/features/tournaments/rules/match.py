"""A match between two entrants, and what its games come to."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.game.model.outcome import Ending
from bot.game.model.posts import StoredGame

LEAST_UNPLAYED_MARGIN = 20  # for tie-breaks, of a match that was won without being played out

Pair = tuple[int | None, int | None]  # by side. Side 0 moves first in the first leg


class LegEnd(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"  # by resigning, or on time
    NO_SHOW = "no-show"  # on time, without a move
    AWARDED = "awarded"  # either of those two, and then reversed
    DESERTED = "deserted"  # on time, with no sign of the opponent either
    UNFINISHED = "unfinished"  # on a season's end date, with no winner
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Leg:
    game_id: int
    thread: int | None = None  # None until it is open, and if there is none to be had
    end: LegEnd | None = None
    winner: int | None = None  # a side
    margin: int = 0  # side 0's, at the end or when it was broken off

    @classmethod
    def of(cls, stored: StoredGame, game_id: int, number: int) -> "Leg":
        """The first leg is number 1. In the second, the sides have swapped seats."""
        game = stored.game
        place = stored.tables[0].place
        ending = game.outcome.ending if game.outcome else None
        thread = place.channel if place.parent and ending is not Ending.NO_CHANNEL else None
        first_seat = number - 1  # that of side 0
        lead = game.position.score(first_seat) - game.position.score(1 - first_seat)
        so_far = lead if game.history.both_moved else 0
        if ending is Ending.NO_SHOW:
            return cls(game_id, thread, LegEnd.DESERTED)
        if ending is Ending.OVERTAKEN:
            return cls(game_id, thread, LegEnd.VOID, margin=so_far)
        if ending is Ending.SEASON_OVER and game.winner is None:
            return cls(game_id, thread, LegEnd.UNFINISHED)
        if game.winner is None:
            return cls(game_id, thread, LegEnd.VOID if ending else None)
        side = game.winner ^ first_seat
        if ending is Ending.PLAYED:
            return cls(game_id, thread, LegEnd.PLAYED, side, -abs(lead) if side else abs(lead))
        if game.outcome and game.outcome.correction:
            return cls(game_id, thread, LegEnd.AWARDED, side, so_far)
        absent = ending is Ending.TIME and game.history.last_decision(1 - game.winner) is None
        return cls(game_id, thread, LegEnd.NO_SHOW if absent else LegEnd.FORFEIT, side, so_far)


class State(StrEnum):
    OPEN = "open"
    PLAYED = "played"  # its legs decide it
    WALKOVER = "walkover"  # a bye, or someone has left
    RULED = "ruled"  # by an organiser
    STRUCK = "struck"  # it doesn't count: cancelled, or replaced after a correction


class Ruling(IntEnum):
    """What an organiser gives one player of a match."""

    LOSS = 0
    DRAW = 1
    WIN = 2

    def winner(self, own_side: int) -> int | None:
        return {Ruling.WIN: own_side, Ruling.LOSS: 1 - own_side}.get(self)


class Result(NamedTuple):
    winner: int | None = None  # a side
    drawn: bool = False  # with neither this nor a winner, nobody scores
    margin: int = 0  # side 0's

    def points(self, side: int) -> float:
        return 0.5 if self.drawn else float(self.winner == side)


@dataclass(frozen=True, slots=True)
class Match:
    number: int  # its index in `Tournament.matches`
    round: int  # from 1
    slot: int  # its place in the round
    players: Pair  # side 1 is None for a bye
    state: State = State.OPEN
    awarded: int | None = None  # the side that wins a walkover or a ruling
    legs: tuple[Leg, ...] = ()
    # It dates from when any unplayed win counted as the least margin, and a forfeit as any loss.
    flat: bool = False

    @property
    def counts(self) -> bool:
        return self.state not in (State.OPEN, State.STRUCK)

    @property
    def live_leg(self) -> Leg | None:
        return self.legs[-1] if self.legs and self.legs[-1].end is None else None

    @property
    def has_thread(self) -> bool:
        return any(leg.thread for leg in self.legs)

    @property
    def forfeit(self) -> Leg | None:
        """A forfeited leg loses the whole match. Any fixed score for it could be gamed."""
        unplayed = (
            LegEnd.FORFEIT,
            LegEnd.NO_SHOW,
            LegEnd.AWARDED,
            LegEnd.DESERTED,
            LegEnd.UNFINISHED,
        )
        return next((leg for leg in self.legs if leg.end in unplayed), None)

    def _ended_by(self, *ends: LegEnd) -> Leg | None:
        leg = self.forfeit if self.state is State.PLAYED else None
        return leg if leg and leg.end in ends else None

    @property
    def is_deserted(self) -> bool:
        return self._ended_by(LegEnd.DESERTED) is not None

    @property
    def absentees(self) -> list[int]:
        """The players who missed it."""
        return self._losers_by(LegEnd.NO_SHOW, LegEnd.DESERTED)

    @property
    def forfeiters(self) -> list[int]:
        """The players who lost it by their own doing, without playing it out."""
        return [] if self.flat else self._losers_by(LegEnd.FORFEIT) + self.absentees

    def _losers_by(self, *ends: LegEnd) -> list[int]:
        if (leg := self._ended_by(*ends)) is None:
            return []
        losers = (player for side, player in enumerate(self.players) if side != leg.winner)
        return [player for player in losers if player is not None]

    def is_played_out(self, legs: int) -> bool:
        return self.forfeit is not None or (len(self.legs) == legs and self.live_leg is None)

    def decided(self, state: State, awarded: int | None = None) -> "Match":
        return replace(self, state=state, awarded=awarded)

    def result(self, *, knockout: bool = False) -> Result:
        """In a knockout, the higher seed wins where nobody else would, unless both stayed away."""
        if self.state is State.WALKOVER or self.is_deserted:
            return self._unplayed(self.awarded)
        result = self._as_ruled() if self.state is State.RULED else self._as_played()
        first, second = self.players
        if knockout and result.winner is None and first is not None and second is not None:
            return Result(int(second < first))
        return result

    def _unplayed(self, winner: int | None) -> Result:
        """By the winner's lead so far, so that giving up is no way to cut a loss short."""
        if winner is None:
            return Result()
        sign = -1 if winner else 1
        so_far = 0 if self.flat else sign * sum(leg.margin for leg in self.legs)
        return Result(winner, margin=sign * max(LEAST_UNPLAYED_MARGIN, so_far))

    def _as_ruled(self) -> Result:
        return Result(drawn=True) if self.awarded is None else self._unplayed(self.awarded)

    def _as_played(self) -> Result:
        if forfeit := self.forfeit:
            return self._unplayed(forfeit.winner)
        played = [leg for leg in self.legs if leg.end is LegEnd.PLAYED]
        margin = sum(leg.margin for leg in played)
        if lead := margin or sum(-1 if leg.winner else 1 for leg in played):
            return Result(int(lead < 0), margin=margin)
        return Result(drawn=bool(played))

    @property
    def survivor(self) -> int | None:
        """Who goes on in a knockout."""
        side = self.result(knockout=True).winner if self.counts else None
        return None if side is None else self.players[side]
