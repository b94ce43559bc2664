"""A knockout's bracket, of up to four rounds and sixteen players."""

from collections.abc import Sequence
from typing import NamedTuple

from locales import tr
from renderers.art.canvas import LEFT, MARGIN, Canvas, panel
from renderers.art.colours import CREAM, FOREST, GOLD, SEAM, theme_named
from renderers.art.lettering import label, length
from renderers.entrants import name_sprite, shortened
from renderers.picture import Picture

_WIDTH = 296
_LINE = 50
_PITCH = 130
_SIZE = 32
# The left edges, by the number of rounds. From the third on, each nests in the gaps of the last.
_COLUMNS = {1: (302,), 2: (124, 480), 3: (20, 340, 584), 4: (20, 340, 462, 584)}


class Seeded(NamedTuple):
    seed: int  # from 1
    name: str  # as `drawable` gives it
    full_name: str  # in any script, for the alt text


class Tie(NamedTuple):
    """One match. A place is None for a bye, and while it is not yet known."""

    players: tuple[Seeded | None, Seeded | None] = (None, None)  # the upper, then the lower
    winner: int | None = None


def names_drawn(rounds: Sequence[Sequence[Tie]]) -> dict[int, str]:
    """Return what the bracket shows of each player's name, by their seed."""
    players = {player for ties in rounds for tie in ties for player in tie.players if player}
    everyone = [player.name for player in players]
    return {seed: shortened(name, everyone, _SIZE, _room(seed)) for seed, name, _ in players}


def _room(seed: int) -> int:
    return _WIDTH - 38 - round(length(str(seed), _SIZE))


def bracket(rounds: Sequence[Sequence[Tie]], theme: str, *, ends_in_final: bool) -> Picture:
    """Each round has half the ties of the one before."""
    colours = theme_named(theme)
    lefts = _COLUMNS[len(rounds)]
    canvas = Canvas.blank(colours, 2 * MARGIN + _PITCH * len(rounds[0]))

    def middle(column: int, slot: int) -> int:
        return MARGIN + (_PITCH << column) * (2 * slot + 1) // 2

    for column, ties in enumerate(rounds[:-1]):
        for slot, tie in enumerate(ties):
            x = lefts[column] + _WIDTH
            y = middle(column, slot)
            onward = middle(column + 1, slot // 2)
            thread = colours.thread if tie.winner is None else colours.ink
            canvas.fill((x, y - 2, x + 14, y + 2), thread)
            canvas.fill((x + 10, min(y, onward), x + 14, max(y, onward)), thread)
            canvas.fill((x + 10, onward - 2, max(x + 14, lefts[column + 1]), onward + 2), thread)
    names = names_drawn(rounds)
    for column, ties in enumerate(rounds):
        for slot, tie in enumerate(ties):
            is_final = ends_in_final and column == len(rounds) - 1
            _draw_tie(canvas, tie, names, lefts[column], middle(column, slot), is_final)
    return Picture("bracket.png", canvas.png(), _told(rounds))


def _draw_tie(
    canvas: Canvas, tie: Tie, names: dict[int, str], left: int, middle: int, is_final: bool
) -> None:
    theme = canvas.theme
    for place, player in enumerate(tie.players):
        y = middle + (2 * place - 1) * (_LINE // 2 + 1)
        ink = theme.ink if tie.winner is None else theme.muted
        ground = theme.card
        if tie.winner == place:
            ink, ground = (SEAM, GOLD) if is_final else (CREAM, FOREST)
        canvas.put(panel(theme, _WIDTH, _LINE, ground, theme.ground), left, y, LEFT)
        if player:
            seed = label(
                theme, str(player.seed), _SIZE, ink if tie.winner == place else theme.muted, ground
            )
            # On the left, where nobody takes it for a score.
            canvas.put(seed, left + 12, y, LEFT)
            room = _room(player.seed)
            name = name_sprite(theme, names[player.seed], (34, _SIZE), room, ink, ground)
            canvas.put(name, left + 24 + seed.width, y, LEFT)
        elif tie.winner is not None:
            canvas.fill((left + 16, y - 1, left + 40, y + 2), theme.thread)


def _told(rounds: Sequence[Sequence[Tie]]) -> str:
    told = [tr("The bracket, with each player's seed.")]
    for tie in (tie for ties in rounds for tie in ties):
        upper, lower = tie.players
        if upper and lower and tie.winner is None:
            told.append(
                tr("{first} meets {second}.", first=upper.full_name, second=lower.full_name)
            )
        elif upper and lower:
            winner, loser = (lower, upper) if tie.winner else (upper, lower)
            told.append(
                tr("{winner} beat {loser}.", winner=winner.full_name, loser=loser.full_name)
            )
    return " ".join(told)
