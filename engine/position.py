"""The rules: an immutable position, and what a move does to it. Seats are 0 and 1."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from engine import moves
from engine.moves import Buy, Leather, Move, Pass
from engine.shapes import orientations, placements, shape_of
from engine.squares import whole
from engine.variants import LEATHER, Patch, Variant

OFFER_SIZE = 3
EMPTY_PENALTY = 2


class Sewn(NamedTuple):
    patch: int  # 0 is leather
    squares: int


@dataclass(frozen=True, slots=True)
class Player:
    buttons: int
    income: int = 0
    time: int = 0
    filled: int = 0
    has_bonus: bool = False
    sewn: tuple[Sewn, ...] = ()


@dataclass(frozen=True, slots=True)
class Effect:
    """What one move did."""

    seat: int
    move: Move
    start: int
    end: int
    paid: int = 0
    earned: int = 0  # for passing
    paydays: int = 0
    income: int = 0
    leather_won: int = 0
    leather_discarded: int = 0
    bonus_won: bool = False
    reserve_joined: bool = False


@dataclass(frozen=True, slots=True)
class Deal:
    """A game's set-up: the patches in the order offered, and the blue ones in joining order."""

    variant: Variant
    circle: tuple[int, ...]
    reserve: tuple[int, ...] = ()

    @classmethod
    def shuffled(cls, variant: Variant, random: Random) -> "Deal":
        circle = [patch for patch in variant.circle_ids if patch != variant.offered_last]
        reserve = list(variant.reserve_ids)
        random.shuffle(circle)
        random.shuffle(reserve)
        return cls(variant, (*circle, variant.offered_last), tuple(reserve))

    def start(self) -> "Position":
        player = Player(self.variant.start_buttons)
        return Position(
            self.variant, self.circle, self.reserve, (player, player), self.variant.leather_spaces
        )


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    circle: tuple[int, ...]  # from the neutral token on
    reserve: tuple[int, ...]  # blue patches yet to join; their order is hidden from players
    players: tuple[Player, Player]
    leather: tuple[int, ...]  # spaces whose leather is still there
    last_mover: int = 0  # on top when the tokens share a space
    leather_owed: int = 0  # to the last mover
    first_home: int | None = None

    @property
    def mover(self) -> int:
        first, second = self.players
        if self.leather_owed or first.time == second.time:
            return self.last_mover
        return 0 if first.time < second.time else 1

    @property
    def finished(self) -> bool:
        first, second = self.players
        return first.time == second.time == self.variant.last_space and not self.leather_owed

    @property
    def offer(self) -> tuple[Patch, ...]:
        return tuple(self.variant.patches[patch] for patch in self.circle[:OFFER_SIZE])

    @property
    def coming(self) -> tuple[int, ...]:
        """The circle, and then the waiting blue patches in an order that gives nothing away."""
        return self.circle + self.as_seen().reserve

    @property
    def winner(self) -> int | None:
        if not self.finished:
            return None
        lead = self.score(0) - self.score(1)
        return self.first_home if lead == 0 else int(lead < 0)

    def empty(self, seat: int) -> int:
        return self.variant.side**2 - self.players[seat].filled.bit_count()

    def bonus(self, seat: int) -> int:
        return self.variant.bonus_points if self.players[seat].has_bonus else 0

    def score(self, seat: int) -> int:
        return self.players[seat].buttons + self.bonus(seat) - EMPTY_PENALTY * self.empty(seat)

    def income_to_come(self, seat: int) -> int:
        player = self.players[seat]
        return player.income * self.variant.paydays(player.time, self.variant.last_space)

    def projected(self, seat: int) -> int:
        """The score with the income that the quilt will still pay."""
        return self.score(seat) + self.income_to_come(seat)

    def bonus_gap(self, seat: int) -> int | None:
        """Squares missing from the fullest 7×7 block, or None when there is no tile to win."""
        if not self.variant.bonus_side or any(player.has_bonus for player in self.players):
            return None
        blocks = placements(whole(self.variant.bonus_side), self.variant.side)
        return min((block & ~self.players[seat].filled).bit_count() for block in blocks)

    def wins_bonus(self, seat: int, squares: int) -> bool:
        """Whether covering these squares would win the tile."""
        variant = self.variant
        filled = self.players[seat].filled | squares
        if not variant.bonus_side or any(player.has_bonus for player in self.players):
            return False
        blocks = placements(whole(variant.bonus_side), variant.side)
        return any(block & filled == block for block in blocks)

    def fits(self, patch: Patch, seat: int | None = None) -> Iterator[int]:
        """Every legal placement on a seat's quilt, by default the mover's."""
        filled = self.players[self.mover if seat is None else seat].filled
        return (mask for mask in placements(patch.shape, self.variant.side) if not mask & filled)

    def obstacle(self, patch: Patch) -> moves.TooDear | moves.FitsNowhere | None:
        """Why the mover can't buy an offered patch, if there is a reason."""
        buttons = self.players[self.mover].buttons
        if patch.cost > buttons:
            return moves.TooDear(patch.id, patch.cost, buttons)
        return None if any(self.fits(patch)) else moves.FitsNowhere(patch.id)

    @property
    def must_pass(self) -> bool:
        if self.finished or self.leather_owed:
            return False
        return all(self.obstacle(patch) for patch in self.offer)

    def legal_moves(self) -> Iterator[Move]:
        if self.leather_owed:
            yield from map(Leather, self.fits(LEATHER))
        elif not self.finished:
            yield Pass()
            for patch in self.offer:
                if not self.obstacle(patch):
                    yield from (Buy(patch.id, mask) for mask in self.fits(patch))

    def as_seen(self) -> "Position":
        """The position without what players can't know: the order of the waiting blue patches."""
        return replace(self, reserve=tuple(sorted(self.reserve)))

    def play(self, move: Move) -> "Position":
        """The position after a move. Raises an `IllegalMove`."""
        return self.step(move)[0]

    def step(self, move: Move) -> tuple["Position", Effect]:
        """The position after a move, and what the move did. Raises an `IllegalMove`."""
        if self.finished:
            raise moves.GameOver
        if isinstance(move, Leather):
            return self._sew_leather(move)
        if self.leather_owed:
            raise moves.LeatherFirst
        return self._buy(move) if isinstance(move, Buy) else self._pass(move)

    def _sew_leather(self, move: Leather) -> tuple["Position", Effect]:
        if not self.leather_owed:
            raise moves.NoLeatherOwed
        seat = self.mover
        player, bonus_won = self._sewn(LEATHER, move.squares)
        after = replace(self, players=self._with(player), leather_owed=self.leather_owed - 1)
        return after, Effect(seat, move, player.time, player.time, bonus_won=bonus_won)

    def _pass(self, move: Pass) -> tuple["Position", Effect]:
        seat = self.mover
        player = self.players[seat]
        end = min(self.players[1 - seat].time + 1, self.variant.last_space)
        effect = Effect(seat, move, player.time, end, earned=end - player.time)
        return self._advance(player, effect, self.circle)

    def _buy(self, move: Buy) -> tuple["Position", Effect]:
        offer = self.circle[:OFFER_SIZE]
        if move.patch not in offer:
            raise moves.NotOnOffer(move.patch, offer)
        seat = self.mover
        patch = self.variant.patches[move.patch]
        if patch.cost > self.players[seat].buttons:
            raise moves.TooDear(patch.id, patch.cost, self.players[seat].buttons)
        player, bonus_won = self._sewn(patch, move.squares)
        index = offer.index(patch.id)
        circle = self.circle[index + 1 :] + self.circle[:index]
        effect = Effect(
            seat,
            move,
            player.time,
            min(player.time + patch.time, self.variant.last_space),
            paid=patch.cost,
            bonus_won=bonus_won,
            reserve_joined=bool(self.reserve) and len(circle) == self.variant.reserve_joins_at,
        )
        return self._advance(player, effect, circle)

    def _sewn(self, patch: Patch, squares: int) -> tuple[Player, bool]:
        """The mover with a patch sewn on, and whether that wins the tile."""
        player = self.players[self.mover]
        variant = self.variant
        if squares & ~whole(variant.side):
            raise moves.OffQuilt
        if shape_of(squares) not in orientations(patch.shape):
            raise moves.WrongShape(patch.id, patch.area, squares.bit_count())
        if squares & player.filled:
            raise moves.Overlaps(squares & player.filled)
        bonus_won = self.wins_bonus(self.mover, squares)
        return Player(
            player.buttons,
            player.income + patch.income,
            player.time,
            player.filled | squares,
            player.has_bonus or bonus_won,
            (*player.sewn, Sewn(patch.id, squares)),
        ), bonus_won

    def _advance(
        self, player: Player, effect: Effect, circle: tuple[int, ...]
    ) -> tuple["Position", Effect]:
        variant = self.variant
        paydays = variant.paydays(effect.start, effect.end)
        income = paydays * player.income
        leather = tuple(space for space in self.leather if space > effect.end)
        reached = len(self.leather) - len(leather)
        won = min(reached, variant.side**2 - player.filled.bit_count())
        buttons = player.buttons - effect.paid + effect.earned + income
        arrives_first = self.first_home is None and effect.end == variant.last_space
        after = Position(
            variant,
            circle + self.reserve if effect.reserve_joined else circle,
            () if effect.reserve_joined else self.reserve,
            self._with(replace(player, buttons=buttons, time=effect.end)),
            leather,
            last_mover=effect.seat,
            leather_owed=won,
            first_home=effect.seat if arrives_first else self.first_home,
        )
        return after, replace(
            effect, paydays=paydays, income=income, leather_won=won, leather_discarded=reached - won
        )

    def _with(self, mover: Player) -> tuple[Player, Player]:
        first, second = self.players
        return (mover, second) if self.mover == 0 else (first, mover)
