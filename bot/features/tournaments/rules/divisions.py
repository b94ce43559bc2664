"""A league's divisions: how they are first made, and who goes up and down between seasons."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

from bot.features.tournaments.rules.entrant import Came, Entrant
from bot.features.tournaments.rules.standings import Standing

SIZES = 6, 5, 4
LARGEST = 7  # so many can't be split into those sizes, and play as one
# How much worse it is to undo a move than to shift anyone else by one division.
_UNDONE = {Came.UP: 10_000, Came.DOWN: 100}


def sizes(entrants: int) -> list[int]:
    """As even as can be, with the larger ones at the top."""
    count = 1 if entrants <= LARGEST else -(-entrants // SIZES[0])
    return [entrants // count + (n < entrants % count) for n in range(count)]


def divided(ladder: Sequence[Entrant]) -> list[Entrant]:
    """Cut a list, from the best down, so that all who have earned a division get it if they can.

    Someone is spared relegation only when so many have left that no other cuts would do.
    """
    if len(ladder) <= LARGEST or not any(each.came for each in ladder):
        cuts = sizes(len(ladder))
    else:
        cuts = [*_nearest_cuts(ladder)]
    numbers = (number for number, size in enumerate(cuts) for _ in range(size))
    return [replace(each, division=n) for each, n in zip(ladder, numbers, strict=True)]


def _nearest_cuts(ladder: Sequence[Entrant]) -> tuple[int, ...]:
    def strain(entrant: Entrant, division: int) -> int:
        down = division - entrant.division
        undone = Came.UP if down > 0 else Came.DOWN
        return abs(down) * (_UNDONE[undone] if entrant.came is undone else bool(entrant.came))

    @cache
    def best(first: int, division: int) -> tuple[float, int, tuple[int, ...]]:
        """Return the least strain from here on, in the fewest divisions, and their sizes."""
        if first >= len(ladder):
            return (0 if first == len(ladder) else float("inf")), 0, ()
        found = []
        for size in SIZES:
            later, count, cuts = best(first + size, division + 1)
            own = sum(strain(each, division) for each in ladder[first : first + size])
            found.append((own + later, count + 1, (size, *cuts)))
        return min(found, key=lambda each: each[:2])

    return best(0, 0)[2]


def moves(entrants: Sequence[Entrant], standings: Sequence[Standing]) -> dict[int, Came]:
    """Return who would go up or down now. Someone who has left frees the place at the bottom."""
    tables = [[*rows] for _, rows in groupby(standings, lambda row: entrants[row.player].division)]
    found = {}
    for upper, lower in pairwise(tables):
        if lower[0].points and not entrants[lower[0].player].gone:
            found[lower[0].player] = Came.UP
        if not entrants[upper[-1].player].gone and upper[-1].player not in found:
            found[upper[-1].player] = Came.DOWN
    return found


def carried(entrants: Sequence[Entrant], standings: Sequence[Standing]) -> list[Entrant]:
    """Return the next season's ladder, each with the division that they have earned.

    Those who change division stand in the middle of their new one. So when the cuts have to shift,
    a runner-up moves up, or a second to last down, before anyone's move is undone.
    """
    changes = moves(entrants, standings)
    placed = []
    for _, rows in groupby(standings, lambda row: entrants[row.player].division):
        table = [*rows]
        for rank, row in enumerate(table):
            entrant = entrants[row.player]
            came = changes.get(row.player, Came.STAYED)
            division = entrant.division + {Came.UP: -1, Came.DOWN: 1}.get(came, 0)
            height = {Came.DOWN: 1, Came.UP: 2}.get(came, 0 if 2 * rank < len(table) else 3)
            if entrant.user_id and not entrant.gone:
                placed.append((division, height, rank, Entrant(entrant.user_id, came=came)))
    placed.sort(key=lambda each: each[:3])
    return [replace(entrant, division=division) for division, _, _, entrant in placed]
