"""Who meets whom in a round, and who moves first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.features.tournaments.rules.match import Match, Pair, State

SLOTS = 4


def league(entrants: int, round_: int) -> list[Pair]:
    """The circle method. First moves come out even, or one apart. An odd entrant sits out."""
    turning = entrants - 1 + entrants % 2
    pivot = round_ - 1
    pairs: list[Pair] = []
    if turning < entrants:
        pairs.append((pivot, turning) if round_ % 2 else (turning, pivot))
    for step in range(1, turning // 2 + 1):
        one = (pivot + step) % turning
        other = (pivot - step) % turning
        pairs.append((one, other) if step % 2 else (other, one))
    return pairs


def by_division(divisions: Sequence[int], round_: int) -> dict[int, Pair]:
    """Return a league's pairs by their slots, from each entrant's division.

    Each division's slots begin at a multiple of `SLOTS`, so that a page shows one division.
    """
    pairs = {}
    for division in sorted({*divisions}):
        members = [player for player, own in enumerate(divisions) if own == division]
        if round_ <= len(members) - 1 + len(members) % 2:
            for slot, pair in enumerate(league(len(members), round_), SLOTS * division):
                first, second = (None if each is None else members[each] for each in pair)
                pairs[slot] = first, second
    return pairs


def bracket_order(rounds: int) -> list[int]:
    """The seeds from the top of a bracket to its bottom, so that the best meet last."""
    order = [0]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def knockout(players: Sequence[int | None], earlier: Iterable[Match]) -> list[Pair]:
    """`players` are in the bracket's order, with None for each gap."""
    surplus = first_move_surplus(earlier)
    pairs = zip(players[::2], players[1::2], strict=True)
    return [seated(one, other, surplus) for one, other in pairs]


def first_move_surplus(matches: Iterable[Match]) -> Counter[int]:
    """How much more often each player has moved first than second."""
    surplus: Counter[int] = Counter()
    for match in matches:
        first, second = match.players
        if first is not None and second is not None and match.state is not State.STRUCK:
            surplus[first] += 1
            surplus[second] -= 1
    return surplus


def seated(
    one: int | None, other: int | None, surplus: Mapping[int, int], *, higher_first: bool = False
) -> Pair:
    """Whoever has moved first less often does so now; of equals, the lower seed by default."""
    if one is None or other is None:
        return (other if one is None else one), None
    first, second = sorted((one, other), key=lambda p: (surplus[p], p if higher_first else -p))
    return first, second
