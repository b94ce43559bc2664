"""This is a game, and each way in which it changes. The services say whether a person may."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.game.model.clock import Banks, Clock
from bot.game.model.history import History
from bot.game.model.outcome import Correction, Ending, Outcome, Remedy
from bot.game.model.pace import Alarm, Pace
from bot.game.model.pad import Pad, first_pad
from bot.game.model.playable_time import Now
from bot.game.model.seats import Computer, Open, Person, Seats, user_of
from bot.game.model.settings import Pings, Preferences
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from bot.game.model.turn import (
    REFUSAL_OF,
    Ping,
    PingReason,
    Preview,
    Remark,
    RemarkKind,
    Request,
    RequestKind,
    Turn,
)
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal, Position
from engine.records import Record
from engine.variants import LEATHER


class Status(StrEnum):
    CHALLENGE = "challenge"
    LIVE = "live"
    OVER = "over"
    VOID = "void"  # a challenge that never became a game


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A game never changes: each method that acts on it returns the game afterwards.

    A challenge is a game with an open seat.

    >>> from engine import variants
    >>> classic = variants.load("classic")
    >>> deal = Deal(classic, circle=classic.circle_ids)
    >>> origin = Origin(OriginKind.CHALLENGE, seat=0, at=0)
    >>> challenge = Game.new(Terms(), (Person(11), Open()), deal, origin, Scope.of_server(7))
    >>> game = challenge.accepted(22, Now(wall=5, played=5))
    >>> challenge.live, game.live, game.mover
    (False, True, 11)
    >>> game.played(Pass(), Now(wall=9, played=9)).mover
    22
    """

    id: int = 0
    version: int = 0  # counts commits; a write names the version that it read
    terms: Terms
    scope: Scope
    origin: Origin
    seats: Seats
    history: History
    turn: Turn
    clock: Clock
    outcome: Outcome | None = None
    # Seat 0's lead in time left. It isn't stored, so only the change that ends a game has it.
    final_time_lead: float = field(default=0, compare=False)

    @classmethod
    def new(
        cls, terms: Terms, seats: Seats, start: Deal | Record, origin: Origin, scope: Scope
    ) -> "Game":
        """Return a challenge if a seat is open, and otherwise a game that has begun.

        It gets its id, and its clock is set, when `Writer.create` stores it.
        """
        now = Now(origin.at, 0)
        game = cls(
            terms=terms,
            scope=scope,
            origin=origin,
            seats=seats,
            history=History.starting(start),
            turn=Turn(),
            clock=Clock(terms.pace.of_challenge, 0),
        )
        game = game if game.is_arranged else game.active(origin.seat, now)
        return game._at(game.history, now) if game.started else game

    @property
    def started(self) -> bool:
        return not (isinstance(self.seats[0], Open) or isinstance(self.seats[1], Open))

    @property
    def live(self) -> bool:
        return self.outcome is None and self.started

    @property
    def status(self) -> Status:
        if self.outcome is None:
            return Status.LIVE if self.started else Status.CHALLENGE
        return Status.OVER if self.started else Status.VOID

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def users(self) -> tuple[int | None, int | None]:
        """These are the ids of the people who sit in the two seats, or are invited to them."""
        return user_of(self.seats[0]), user_of(self.seats[1])

    @property
    def mover(self) -> int | None:
        """This is the id of the person to move, or None if the computer is."""
        return self.users[self.position.mover]

    @property
    def level(self) -> str | None:
        """This is the computer's level in a solo game, and None in any other."""
        return next((seat.level for seat in self.seats if isinstance(seat, Computer)), None)

    @property
    def from_queue(self) -> bool:
        return self.origin.kind is OriginKind.QUEUE

    @property
    def in_tournament(self) -> bool:
        return self.origin.kind is OriginKind.TOURNAMENT

    @property
    def is_arranged(self) -> bool:
        """The bot begins an arranged game, so neither player need have been there."""
        return self.from_queue or self.in_tournament

    @property
    def is_daily(self) -> bool:
        return self.origin.kind is OriginKind.DAILY

    @property
    def computer_to_move(self) -> bool:
        playable = self.live and not self.history.damaged and not self.clock.paused
        return playable and isinstance(self.seats[self.position.mover], Computer)

    @property
    def late(self) -> bool:
        return self.live and self.clock.late

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def fitting(self) -> Fitting | None:
        """This is the patch in the mover's hand, over their quilt, or None if they hold none."""
        if (preview := self.turn.preview) is None:
            return None
        position = self.position
        patch = position.variant.patch(preview.patch)
        return Fitting(
            position, position.mover, patch, self.terms.suggestions, preview.ghost, preview.pivot
        )

    def seat_of(self, user: int) -> int | None:
        users = self.users
        return users.index(user) if user in users else None

    @property
    def absent_seat(self) -> int | None:
        """In a tournament, this is the waiting player's seat until they show any sign of life."""
        tournament = self.origin.tournament
        seat = 1 - self.position.mover
        if tournament is None or tournament.met or not self.live or self.turn.active_at[seat]:
            return None
        return seat if self.history.last_decision(seat) is None else None

    def expects(self, user: int) -> bool:
        """Tell whether it matters that this person shows up, with or without a move."""
        if self.clock.pace is Pace.ARRIVAL:
            return self.mover == user
        return self.absent_seat is not None and self.users[self.absent_seat] == user

    @property
    def can_be_forfeited(self) -> bool:
        """If this is true, a mover who stays away loses. Otherwise the game merely ends."""
        at_stake = self.in_tournament or (self.terms.rated and self.history.both_moved)
        return at_stake and not self.history.damaged

    def can_undo(self, seat: int) -> bool:
        has_moved = self.history.last_decision(seat) is not None
        return self.terms.takebacks and has_moved and not self.clock.paused

    def waits_for(self, user: int) -> bool:
        seat = self.seat_of(user)
        request = self.turn.request
        if not self.started:
            return seat != self.origin.seat
        to_move = self.mover == user and not self.clock.paused
        asked = request is not None and request.seat != seat
        return to_move or self.late or asked or self.expects(user)

    def active(self, seat: int, now: Now) -> "Game":
        """Note that a player has acted, so that they count as present and need no ping."""
        turn = self.turn
        times = (now.wall, turn.active_at[1]) if seat == 0 else (turn.active_at[0], now.wall)
        ping = None if turn.ping and turn.ping.seat == seat else turn.ping
        clock = self.clock
        if clock.pace is Pace.ARRIVAL and seat == self.position.mover:
            clock = self._new_clock(now, clock.banks)
        return replace(self, turn=replace(turn, active_at=times, ping=ping), clock=clock)

    def accepted(self, user: int, now: Now) -> "Game":
        seat = 1 - self.origin.seat
        seats = (Person(user), self.seats[1]) if seat == 0 else (self.seats[0], Person(user))
        return replace(self, seats=seats).active(seat, now)._at(self.history, now)

    def with_handicap(self, points: int) -> "Game":
        """Change a challenge's handicap."""
        return replace(self, history=History.starting(replace(self.history.deal, handicap=points)))

    def previewing(self, fitting: Fitting | None, pad: Pad = Pad.ARROWS) -> "Game":
        preview = Preview(fitting.patch.id, fitting.ghost, fitting.pivot, pad) if fitting else None
        return replace(self, turn=replace(self.turn, preview=preview))

    def played(self, move: Move, now: Now) -> "Game":
        """Make the mover's move, or raise the `IllegalMove` that says why the rules refuse it."""
        turn = self.turn
        seat = self.position.mover
        earned = bank.increment if (bank := self.terms.pace.bank) else 0
        game = self._at(self.history.then(move), now, turn.remark_after_move(seat), earned)
        if request := turn.request_after_move(seat):
            standing = replace(game.turn, request=request, asked_at=turn.asked_at, ping=turn.ping)
            return replace(game, turn=standing)
        return game

    def taken_back(self, seat: int, now: Now) -> "Game":
        """Take back a player's last decision, which must exist, and all that followed it."""
        kept = self.history.last_decision(seat)
        assert kept is not None
        return self._at(self.history.first(kept), now, Remark(RemarkKind.UNDONE, seat))

    def _at(
        self, history: History, now: Now, remark: Remark | None = None, earned: float = 0
    ) -> "Game":
        turn = Turn(
            self.turn.step + 1,
            remark=remark,
            active_at=self.turn.active_at,
            since_version=self.version,
        )
        clock = self._new_clock(now, self.clock.banks_at(now, earned), history.position.mover)
        return replace(self, history=history, turn=turn, clock=clock)

    def _new_clock(self, now: Now, banks: Banks | None, seat: int | None = None) -> Clock:
        # Time that an organiser has given puts the start ahead, and outlasts the turn.
        start = max(now.played, self.clock.started_at) if self.in_tournament else now.played
        clock = Clock(self.terms.pace, start, now.skew, strict=self.in_tournament)
        if (bank := self.terms.pace.bank) is None:
            return clock
        # After a takeback too, a turn has what any move would have added.
        first, second = (max(bank.increment, left) for left in banks or (bank.start, bank.start))
        seat = self.position.mover if seat is None else seat
        return replace(clock, banks=(first, second), seat=seat)

    def turn_begun(
        self, before: "Game | None", preferences: Sequence[Preferences], now: Now
    ) -> "Game":
        """Make any forced passes, and then end the game or prepare the mover's turn.

        The writer calls this after each change of position. `before` is None for a new game.
        """
        history = self.history
        # A takeback leads to a choice of the player's own, even if it has only one answer.
        if before is None or len(history.effects) >= len(before.history.effects):
            while history.position.must_pass and preferences[history.position.mover].auto_pass:
                history = history.then(Pass(), automatic=True)
        game = replace(self, history=history)
        position = history.position
        if position.finished:
            return game.ended(Ending.PLAYED, now, position.winner)
        if game.computer_to_move:
            return game
        seat = position.mover
        clock = game._new_clock(now, self.clock.banks)
        if self.from_queue and self.terms.pace.quick and not self.turn.active_at[seat]:
            clock = replace(clock, pace=Pace.ARRIVAL)
        quiet_hours = preferences[0].quiet_hours, preferences[1].quiet_hours
        game = replace(game, clock=clock, turn=replace(game.turn, quiet_hours=quiet_hours))
        if position.leather_owed:
            leather = Fitting(position, seat, LEATHER, self.terms.suggestions).opened()
            game = game.previewing(leather, first_pad(leather))
        if self.is_daily or (before is None and self._table_calls(preferences[seat], now)):
            return game  # nobody waits for the player; or the new table is their ping
        again = before is not None and before.live and before.position.mover == seat
        pings = preferences[seat].pings
        if (pings is Pings.ALWAYS and not again) or (
            pings is Pings.AWAY and self.turn.away(seat, now.wall)
        ):
            return replace(game, turn=replace(game.turn, ping=Ping(PingReason.TURN, seat)))
        return game

    def _table_calls(self, mover: Preferences, now: Now) -> bool:
        """Tell whether an arranged game's first table pings the mover, who then needs no other."""
        if (tournament := self.origin.tournament) is None:
            return self.from_queue
        hours = None if self.terms.pace.quick else mover.quiet_hours
        return tournament.leg == 1 and not (hours and hours.until(now.wall))

    def asked(self, kind: RequestKind, seat: int, now: Now) -> "Game":
        turn = self.turn
        ping = Ping(PingReason(kind), 1 - seat) if turn.away(1 - seat, now.wall) else turn.ping
        turn = replace(turn, request=Request(kind, seat), remark=None, ping=ping, asked_at=now.wall)
        clock = self.clock.recalled(now) if kind is RequestKind.RESUME else self.clock
        return replace(self, turn=turn, clock=clock)

    def refused(self, request: Request) -> "Game":
        remark = Remark(REFUSAL_OF[request.kind], request.seat)
        return replace(self, turn=replace(self.turn, request=None, remark=remark))

    def given_more_time(self, now: Now) -> "Game":
        """Give the mover a whole turn's time, or a fifth of a bank, and ping them to say so."""
        seat = self.position.mover
        bank = self.terms.pace.bank
        remark = None if self.turn.request else Remark(RemarkKind.MORE_TIME, 1 - seat)
        turn = replace(self.turn, remark=remark, ping=Ping(PingReason.TURN, seat))
        banks = self.clock.banks_at(now, bank.start / 5 if bank else 0)
        return replace(self, turn=turn, clock=self._new_clock(now, banks))

    def extended(self, seconds: float, now: Now) -> "Game":
        """Put the deadline off by an organiser's seconds, during which moves can be made."""
        turn = replace(self.turn, remark=Remark(RemarkKind.EXTENDED, self.position.mover))
        return replace(self, turn=turn, clock=self.clock.pausing(now).resumed(now, seconds))

    def paused(self, now: Now) -> "Game":
        turn = replace(self.turn, request=None, remark=None, ping=None)  # a preview stays as it is
        return replace(self, turn=turn, clock=self.clock.pausing(now))

    def resumed(self, now: Now) -> "Game":
        """End a pause. A mover who is away is pinged, whatever their settings say."""
        seat = self.position.mover
        is_away = self.mover and self.turn.away(seat, now.wall)
        ping = Ping(PingReason.TURN, seat) if is_away else None
        turn = replace(self.turn, request=None, remark=None, ping=ping)
        return replace(self, turn=turn, clock=self.clock.resumed(now))

    def caught_up(self, now: Now) -> "Game":
        """Correct the clock's dates after an outage. If they are right, return this very game."""
        clock = self.clock if self.outcome else self.clock.caught_up(now)
        return self if clock is self.clock else self.with_clock(clock)

    def with_clock(self, clock: Clock) -> "Game":
        return replace(self, clock=clock)

    def alarm_rung(self, now: Now) -> "Game":
        alarm, _ = self.clock.next_alarm
        if self.clock.paused and self.clock.will_resume:
            return self.resumed(now)
        if self.clock.pace is Pace.ARRIVAL:
            return self.ended(Ending.NO_SHOW, now)
        if alarm is Alarm.CLOSE and self.can_be_forfeited and not self.clock.holds:
            return self.lost_on_time(now)
        if alarm is Alarm.CLOSE:
            return self.ended(Ending.ABANDONED if self.started else Ending.EXPIRED, now)
        turn = self.turn
        if turn.ping and turn.ping.reason is PingReason.TURN:
            turn = replace(turn, ping=None)  # the warning calls the mover too
        return replace(self, turn=turn, clock=self.clock.ringing())

    def lost_on_time(self, now: Now) -> "Game":
        """End the game against the mover. An opponent who never came doesn't win it."""
        if self.absent_seat is not None:
            return self.ended(Ending.NO_SHOW, now)
        return self.ended(Ending.TIME, now, 1 - self.position.mover)

    def settled(self, now: Now, earlier_time_lead: float) -> "Game":
        """End a season's game on the end date, so that nobody gains by having been slow.

        Whoever has less time left over the match forfeits. The other wins only if they are not
        behind in it, or else a player who is losing could use up the time that they have to spare.
        """
        position = self.position
        time_lead = earlier_time_lead + self._time_lead(now)
        quicker = int(time_lead < 0)
        # As if both only passed from here.
        scores = [position.projected(seat) - position.players[seat].time for seat in (0, 1)]
        scores[0] += self.origin.tournament.lead if self.origin.tournament else 0
        wins = time_lead != 0 and scores[quicker] >= scores[1 - quicker]
        winner = quicker if wins and quicker != self.absent_seat else None
        ended = self.ended(Ending.SEASON_OVER, now)
        return replace(ended, outcome=Outcome(Ending.SEASON_OVER, now.wall, winner))

    def given_up(self, seat: int, now: Now) -> "Game":
        """End the game for a player who leaves altogether. That denies no opponent a win."""
        binding = self.history.both_moved or self.in_tournament
        if self.live and not self.history.damaged and binding:
            return self.ended(Ending.RESIGNED, now, 1 - seat)
        return self.ended(Ending.ABORTED, now)

    def corrected(self, correction: Correction) -> "Game":
        assert self.outcome is not None and self.winner is not None
        if correction.remedy is Remedy.VOID:
            outcome = replace(self.outcome, correction=correction, winner=None, rated=False)
        else:
            outcome = replace(self.outcome, correction=correction, winner=1 - self.winner)
        return replace(self, outcome=outcome)

    def ended(self, ending: Ending, now: Now, winner: int | None = None) -> "Game":
        """End the game. It is rated only if both have moved, since until then either may abort."""
        rated = self.terms.rated and winner is not None and self.history.both_moved
        outcome = Outcome(ending, now.wall, winner, rated)
        over = replace(self, outcome=outcome, turn=Turn(self.turn.step), clock=Clock(Pace.NONE, 0))
        return replace(over, final_time_lead=self._time_lead(now))

    def _time_lead(self, now: Now) -> float:
        first, second = self.clock.banks_at(now) or (0, 0)
        return first - second

    def exported(self, computer_id: int) -> Record:
        """Return the game's record. It hides the order of the blue patches while that matters."""
        record = self.history.record
        ids = (computer_id if isinstance(s, Computer) else user_of(s) or 0 for s in self.seats)
        headers = {"players": " ".join(map(str, ids))}
        if self.level:
            headers["level"] = self.level
        if self.outcome:
            won = "" if self.winner is None else f", player {self.winner + 1} won"
            headers["result"] = f"{self.outcome.ending}{won}"
            if self.outcome.correction:
                headers["correction"] = self.outcome.correction.remedy
        elif self.position.reserve:
            headers["note"] = "the order of the reserve is hidden until it joins the circle"
            deal = replace(record.deal, reserve=self.position.as_seen().reserve)
            record = replace(record, deal=deal)
        return replace(record, headers=headers)
