"""These are the rules: an immutable position, and what a move does to it.

Seats are 0 and 1. A set of squares is a bit mask, which `engine.squares` reads and spells.
"""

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
MOST_HANDICAP = 200


class Sewn(NamedTuple):
    """A patch lies on these squares of a quilt."""

    patch: int  # 0 is leather
    squares: int


@dataclass(frozen=True, slots=True)
class Player:
    """A player's token is on the space `time`, and their quilt covers the squares `filled`."""

    buttons: int
    income: int = 0
    time: int = 0
    filled: int = 0
    has_bonus: bool = False
    sewn: tuple[Sewn, ...] = ()


@dataclass(frozen=True, slots=True)
class Effect:
    """An effect tells what one move did. The token went from the space `start` to `end`."""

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
    """A deal fixes the order of the patches in the circle, and that in which blue ones join.

    Its `handicap` is a head start in points: seat 0's, or if it is negative, seat 1's.
    """

    variant: Variant
    circle: tuple[int, ...]
    reserve: tuple[int, ...] = ()
    handicap: int = 0

    @classmethod
    def shuffled(cls, variant: Variant, random: Random) -> "Deal":
        """Return a random deal, in which the smallest patch is offered last, as the rules say."""
        circle = [patch for patch in variant.circle_ids if patch != variant.offered_last]
        reserve = list(variant.reserve_ids)
        random.shuffle(circle)
        random.shuffle(reserve)
        return cls(variant, (*circle, variant.offered_last), tuple(reserve))

    def start(self) -> "Position":
        """Return the opening position, in which seat 0 is to move."""
        player = Player(self.variant.start_buttons)
        start = self.variant, self.circle, self.reserve, (player, player)
        return Position(*start, self.variant.leather_spaces, handicap=self.handicap)


@dataclass(frozen=True, slots=True)
class Position:
    """A position is the whole state of play. It never changes: a move gives a new one.

    >>> from engine import variants
    >>> classic = variants.load("classic")
    >>> position = Deal(classic, circle=classic.circle_ids).start()
    >>> position.mover, position.players[0].buttons
    (0, 5)
    >>> [patch.id for patch in position.offer]
    [1, 2, 3]
    >>> position.score(0)  # 5 buttons, less 2 for each of the 81 empty squares
    -157
    """

    variant: Variant
    circle: tuple[int, ...]  # from the neutral token on
    reserve: tuple[int, ...]  # blue patches yet to join; their order is hidden from players
    players: tuple[Player, Player]
    leather: tuple[int, ...]  # spaces whose leather is still there
    last_mover: int = 0  # on top when the tokens share a space
    leather_owed: int = 0  # to the last mover
    first_home: int | None = None
    handicap: int = 0  # as in its deal

    @property
    def mover(self) -> int:
        """The seat that is behind moves next, but whoever has won leather first sews that."""
        first, second = self.players
        if self.leather_owed or first.time == second.time:
            return self.last_mover
        return 0 if first.time < second.time else 1

    @property
    def finished(self) -> bool:
        """The game ends once both tokens are on the last space, and no leather is owed."""
        first, second = self.players
        return first.time == second.time == self.variant.last_space and not self.leather_owed

    @property
    def offer(self) -> tuple[Patch, ...]:
        """The mover may choose among these: the next three patches, or all that are left."""
        return tuple(self.variant.patches[patch] for patch in self.circle[:OFFER_SIZE])

    @property
    def coming(self) -> tuple[int, ...]:
        """This lists the circle, then the waiting blue patches in an order that tells nothing."""
        return self.circle + self.as_seen().reserve

    @property
    def winner(self) -> int | None:
        """The higher score wins, and a tie goes to the first home. It is None until the end."""
        if not self.finished:
            return None
        lead = self.score(0) - self.score(1)
        return self.first_home if lead == 0 else int(lead < 0)

    def empty(self, seat: int) -> int:
        """Return the number of squares that a seat's quilt has uncovered."""
        return self.variant.side**2 - self.players[seat].filled.bit_count()

    def bonus(self, seat: int) -> int:
        """Return the points that a seat has from the 7×7 tile."""
        return self.variant.bonus_points if self.players[seat].has_bonus else 0

    def head_start(self, seat: int) -> int:
        """Return the points that a seat has from the handicap."""
        return max(0, -self.handicap if seat else self.handicap)

    def score(self, seat: int) -> int:
        """Return the score that a seat would have if the game ended now."""
        return self.own_score(seat) + self.head_start(seat)

    def own_score(self, seat: int) -> int:
        """Return that score without any head start."""
        return self.players[seat].buttons + self.bonus(seat) - EMPTY_PENALTY * self.empty(seat)

    def income_to_come(self, seat: int) -> int:
        """Return the buttons that a seat's quilt, as it is, will pay on the paydays ahead."""
        player = self.players[seat]
        return player.income * self.variant.paydays(player.time, self.variant.last_space)

    def projected(self, seat: int) -> int:
        """Return the score plus the income that the quilt will still pay."""
        return self.score(seat) + self.income_to_come(seat)

    def bonus_gap(self, seat: int) -> int | None:
        """Return how many squares the fullest 7×7 block lacks, or None if no tile can be won."""
        if not self.variant.bonus_side or any(player.has_bonus for player in self.players):
            return None
        blocks = placements(whole(self.variant.bonus_side), self.variant.side)
        return min((block & ~self.players[seat].filled).bit_count() for block in blocks)

    def wins_bonus(self, seat: int, squares: int) -> bool:
        """Tell whether covering these squares would win the tile."""
        variant = self.variant
        filled = self.players[seat].filled | squares
        if not variant.bonus_side or any(player.has_bonus for player in self.players):
            return False
        blocks = placements(whole(variant.bonus_side), variant.side)
        return any(block & filled == block for block in blocks)

    def fits(self, patch: Patch, seat: int | None = None) -> Iterator[int]:
        """Yield every legal placement of a patch on a seat's quilt, by default the mover's."""
        filled = self.players[self.mover if seat is None else seat].filled
        return (mask for mask in placements(patch.shape, self.variant.side) if not mask & filled)

    def obstacle(self, patch: Patch) -> moves.TooDear | moves.FitsNowhere | None:
        """Return the reason why the mover can't buy an offered patch, or None if they can."""
        buttons = self.players[self.mover].buttons
        if patch.cost > buttons:
            return moves.TooDear(patch.id, patch.cost, buttons)
        return None if any(self.fits(patch)) else moves.FitsNowhere(patch.id)

    @property
    def must_pass(self) -> bool:
        """This is true if passing is the only legal move."""
        if self.finished or self.leather_owed:
            return False
        return all(self.obstacle(patch) for patch in self.offer)

    def legal_moves(self) -> Iterator[Move]:
        """Yield every move that `play` accepts, with each placement as a move of its own."""
        if self.leather_owed:
            yield from map(Leather, self.fits(LEATHER))
        elif not self.finished:
            yield Pass()
            for patch in self.offer:
                if not self.obstacle(patch):
                    yield from (Buy(patch.id, mask) for mask in self.fits(patch))

    def as_seen(self) -> "Position":
        """Return the position without its one secret, the order of the waiting blue patches."""
        return replace(self, reserve=tuple(sorted(self.reserve)))

    def play(self, move: Move) -> "Position":
        """Return the position after the mover has made this move.

        If the rules refuse the move, raise the `IllegalMove` that says why.

        >>> from engine import squares, variants
        >>> classic = variants.load("classic")
        >>> start = Deal(classic, circle=classic.circle_ids).start()
        >>> after = start.play(Buy(patch=1, squares=squares.parse("a1 b1")))
        >>> after.players[0].buttons, after.players[0].time, after.mover
        (3, 1, 1)
        >>> start.play(Buy(patch=9, squares=squares.parse("a1 b1")))
        Traceback (most recent call last):
        engine.moves.NotOnOffer: patch 9 is not on offer; the choices are 1, 2 and 3
        """
        return self.step(move)[0]

    def step(self, move: Move) -> tuple["Position", Effect]:
        """Do as `play` does, and return what the move did as well."""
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
        """Return the mover with a patch sewn on, and whether that wins the tile."""
        player = self.players[self.mover]
        if squares & ~whole(self.variant.side):
            raise moves.OffQuilt
        if shape_of(squares) not in orientations(patch.shape):
            raise moves.WrongShape(patch.id, patch.area, squares.bit_count())
        if squares & player.filled:
            raise moves.Overlaps(squares & player.filled)
        bonus_won = self.wins_bonus(self.mover, squares)
        after = Player(
            buttons=player.buttons,
            income=player.income + patch.income,
            time=player.time,
            filled=player.filled | squares,
            has_bonus=player.has_bonus or bonus_won,
            sewn=(*player.sewn, Sewn(patch.id, squares)),
        )
        return after, bonus_won

    def _advance(
        self, player: Player, effect: Effect, circle: tuple[int, ...]
    ) -> tuple["Position", Effect]:
        """Move the mover's token, settle their buttons, and take the leather that it reaches."""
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
            handicap=self.handicap,
        )
        return after, replace(
            effect, paydays=paydays, income=income, leather_won=won, leather_discarded=reached - won
        )

    def _with(self, mover: Player) -> tuple[Player, Player]:
        """Return both players, with this one in the place of the mover."""
        first, second = self.players
        return (mover, second) if self.mover == 0 else (first, mover)
