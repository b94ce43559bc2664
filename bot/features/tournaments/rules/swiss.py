"""A round of a Swiss tournament: who meets whom, and who has the bye.

The best round by itself can leave no way to pair the later ones without a repeat. So a round is
chosen only together with a plan for all that follow.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, combinations
from random import Random

from bot.features.tournaments.rules.match import Match, Pair
from bot.features.tournaments.rules.pairings import first_move_surplus, seated
from bot.features.tournaments.rules.standings import Standing

# What a round minimises, the gravest first. Less than all of these is the order of rank.
_THIRD_FIRST_MOVE = 10**10
_HALF_POINT_APART = 10**7
_SECOND_FIRST_MOVE = 10**5
_NO_COST_IS_HIGHER = 10**12
_PLANS_TRIED = 40
_BYE = -1  # plays whoever has the bye

Meeting = tuple[int, int]  # two players, the lower number first
Round = frozenset[Meeting]


def pairs(
    rows: Sequence[Standing], earlier: Sequence[Match], to_come: int, *, one_leg: bool
) -> list[Pair]:
    """Return the next round, after which `to_come` more can be paired.

    `rows` are in the order of rank. Only when people have left can there be fewer rounds than
    that, or none without a repeat or a second bye.
    """
    surplus = first_move_surplus(earlier)
    costs = _costs(rows, surplus if one_leg else Counter())
    players = [row.player for row in rows]
    byes: list[Meeting] = []
    if len(players) % 2:
        rested = {match.players[0] for match in earlier if match.players[1] is None}
        byes = [(_BYE, player) for player in reversed(players) if player not in rested]
        costs |= dict.fromkeys(byes, 0)
        players.append(_BYE)
    most = next(n for n in range(to_come + 1, -1, -1) if _allows(players, costs, n))
    if not most:
        return []
    chosen = next(
        each
        for each in _best_first(players, costs, byes, most)
        if _allows(players, costs.keys() - each, most - 1)
    )
    ranks = sorted(sorted(map(players.index, meeting)) for meeting in chosen)
    ranks.sort(key=lambda pair: players[pair[1]] == _BYE)
    people = [None if player == _BYE else player for player in players]
    return [
        seated(people[high], people[low], surplus, higher_first=slot % 2 == 0)
        for slot, (high, low) in enumerate(ranks)
    ]


def _costs(rows: Sequence[Standing], surplus: Mapping[int, int]) -> dict[Meeting, int]:
    """Of every meeting that would be no repeat."""
    groups = Counter(row.points for row in rows)
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(rows), 2):
        if other.player in one.against:
            continue
        apart = int(2 * (one.points - other.points))
        # Among equals, the top half meets the bottom half. Otherwise neighbours meet.
        cost = _HALF_POINT_APART * apart**2
        cost += (low - high - (0 if apart else groups[one.points] // 2)) ** 2
        ours = surplus[one.player]
        theirs = surplus[other.player]
        if ours * theirs > 0:
            cost += _THIRD_FIRST_MOVE if min(abs(ours), abs(theirs)) > 1 else _SECOND_FIRST_MOVE
        costs[min(one.player, other.player), max(one.player, other.player)] = cost
    return costs


def _best_first(
    players: list[int], costs: dict[Meeting, int], byes: Sequence[Meeting], rounds: int
) -> Iterator[Round]:
    """For each bye from the lowest player up: the best round, and then others by their cost."""
    for bye in [*byes] or [(_BYE, _BYE)]:  # which is no meeting
        allowed = {m: cost for m, cost in costs.items() if m[0] != _BYE or m == bye}
        if (best := _cheapest(players, allowed)) is None:
            continue
        yield best
        without = ({m: c for m, c in allowed.items() if m != meeting} for meeting in best)
        varied = (_cheapest(players, each) for each in without)
        planned = chain.from_iterable(_plans(players, costs, rounds))
        others = {each for each in chain(varied, planned) if each and each <= allowed.keys()}
        yield from sorted(others, key=lambda each: (sum(costs[m] for m in each), sorted(each)))


def _allows(players: list[int], meetings: Collection[Meeting], rounds: int) -> bool:
    """Whether so many rounds are known to be possible from these meetings."""
    opponents = Counter(chain.from_iterable(meetings))
    fewest = min(opponents[player] for player in players)
    # By Dirac's theorem, there is a round while everyone may meet half of the field.
    if not rounds or 2 * (fewest - rounds + 1) >= len(players):
        return True
    return fewest >= rounds and any(_plans(players, meetings, rounds))


def _plans(players: list[int], meetings: Collection[Meeting], rounds: int) -> Iterator[list[Round]]:
    """Ways to fill so many rounds, found by giving each meeting a random cost.

    That cost depends only on the attempt and the two players. So a plan that was found before one
    round is found again before the next, and need not be stored.
    """
    for attempt in range(_PLANS_TRIED):
        costs = {m: Random(f"{attempt} {m}").getrandbits(32) for m in meetings}
        plan: list[Round] = []
        while len(plan) < rounds and (found := _cheapest(players, costs)):
            plan.append(found)
            costs = {meeting: cost for meeting, cost in costs.items() if meeting not in found}
        if len(plan) == rounds:
            yield plan


def _cheapest(players: list[int], costs: Mapping[Meeting, int]) -> Round | None:
    """Return the cheapest round in which everyone plays, if there is one."""
    import rustworkx  # it takes memory that most hosts have no use for

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    graph.add_edges_from([(nodes[one], nodes[other], cost) for (one, other), cost in costs.items()])
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: _NO_COST_IS_HIGHER - cost
    )
    meetings = ((players[one], players[other]) for one, other in found)
    found_round = frozenset((min(meeting), max(meeting)) for meeting in meetings)
    return found_round if 2 * len(found_round) == len(players) else None
