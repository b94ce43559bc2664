"""Who meets whom in a round, and who moves first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from bot.model.tournaments.match import Match, Pair, State
from bot.model.tournaments.standings import Standing

# What a Swiss pairing minimises, the gravest first. Less than all of these is the order of rank.
_THIRD_FIRST_MOVE, _HALF_POINT_APART, _SECOND_FIRST_MOVE, _BYE_ONE_RANK_UP = (
    10**10,
    10**7,
    10**5,
    10**4,
)
_NO_COST_IS_HIGHER = 10**12


def league(entrants: int, round_: int) -> list[Pair]:
    """The circle method. First moves come out even, or one apart. An odd entrant sits out."""
    turning, pivot = entrants - 1 + entrants % 2, round_ - 1
    pairs: list[Pair] = []
    if turning < entrants:
        pairs.append((pivot, turning) if round_ % 2 else (turning, pivot))
    for step in range(1, turning // 2 + 1):
        one, other = (pivot + step) % turning, (pivot - step) % turning
        pairs.append((one, other) if step % 2 else (other, one))
    return pairs


def bracket_order(rounds: int) -> list[int]:
    """The seeds from the top of a bracket to its bottom, so that the best meet last."""
    order = [0]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def knockout(players: Sequence[int | None], earlier: Iterable[Match]) -> list[Pair]:
    """`players` are in the bracket's order, with None for each gap."""
    surplus = _surplus(earlier)
    pairs = zip(players[::2], players[1::2], strict=True)
    return [_seated(one, other, surplus) for one, other in pairs]


def swiss(rows: Sequence[Standing], earlier: Sequence[Match], *, one_leg: bool) -> list[Pair]:
    """`rows` are in the order of rank. Empty if it would take a repeat or a second bye."""
    import rustworkx  # it takes memory that most hosts have no use for

    surplus, groups = _surplus(earlier), Counter(row.points for row in rows)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(rows) + len(rows) % 2))
    for (high, one), (low, other) in combinations(enumerate(rows), 2):
        if other.player in one.against:
            continue
        apart = int(2 * (one.points - other.points))
        # Among equals, the top half meets the bottom half. Otherwise neighbours meet.
        cost = _HALF_POINT_APART * apart**2
        cost += (low - high - (0 if apart else groups[one.points] // 2)) ** 2
        ours, theirs = surplus[one.player], surplus[other.player]
        if one_leg and ours * theirs > 0:
            cost += _THIRD_FIRST_MOVE if min(abs(ours), abs(theirs)) > 1 else _SECOND_FIRST_MOVE
        graph.add_edge(high, low, cost)
    had_bye = {match.players[0] for match in earlier if match.players[1] is None}
    for rank, row in enumerate(rows if len(rows) % 2 else ()):
        if row.player not in had_bye:
            cost = _HALF_POINT_APART * (int(2 * (row.points - rows[-1].points)) + 1) ** 2
            graph.add_edge(rank, len(rows), cost + _BYE_ONE_RANK_UP * (len(rows) - rank))
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: _NO_COST_IS_HIGHER - cost
    )
    if 2 * len(found) < len(rows):
        return []
    players = [*(row.player for row in rows), None]
    ranks = sorted(map(sorted, found), key=lambda pair: (pair[1] == len(rows), pair))
    return [
        _seated(players[high], players[low], surplus, higher_first=slot % 2 == 0)
        for slot, (high, low) in enumerate(ranks)
    ]


def _surplus(matches: Iterable[Match]) -> Counter[int]:
    """How much more often each player has moved first than second."""
    surplus: Counter[int] = Counter()
    for match in matches:
        first, second = match.players
        if first is not None and second is not None and match.state is not State.STRUCK:
            surplus[first] += 1
            surplus[second] -= 1
    return surplus


def _seated(
    one: int | None, other: int | None, surplus: Mapping[int, int], *, higher_first: bool = False
) -> Pair:
    """Whoever has moved first less often does so now; of equals, the lower seed by default."""
    if one is None or other is None:
        return (other if one is None else one), None
    first, second = sorted((one, other), key=lambda p: (surplus[p], p if higher_first else -p))
    return first, second
