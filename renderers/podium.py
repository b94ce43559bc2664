"""The best quilts of a daily deal, side by side under bunting."""

from collections.abc import Sequence

from engine.position import Position
from locales import tr, trn
from renderers.art import finery, icons
from renderers.art.canvas import CENTRE, LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel
from renderers.art.colours import GOLD, SEAM, theme_named
from renderers.art.lettering import figure, label
from renderers.picture import Picture
from renderers.quilt import HALF, Quilt

_TOP = 124
_BANNER = 84
_GAP = 12


def podium(games: Sequence[tuple[int, Position]], seat: int, theme: str) -> Picture:
    """One to three finished games, the best first, each with its place in the ranking."""
    colours = theme_named(theme)
    span = min(HALF, (WIDTH - 2 * MARGIN + _GAP) // len(games) - _GAP)
    canvas = Canvas.blank(colours, _TOP + _BANNER + 10 + span + MARGIN + 4)
    canvas.paste(
        finery.bunting(colours, games[0][1].variant, WIDTH - 2 * MARGIN, False), MARGIN, 16
    )
    left = CENTRE - (len(games) * (span + _GAP) - _GAP) // 2
    told = []
    for place, position in games:
        margin = position.score(seat) - position.score(1 - seat)
        y = _TOP + _BANNER // 2
        ink, ground = (SEAM, GOLD) if place == 1 else (colours.ink, colours.card)
        hem = SEAM if place == 1 else colours.thread
        canvas.paste(panel(colours, span, _BANNER, ground, colours.ground, hem), left, _TOP)
        if place == 1:
            canvas.put(icons.rosette(colours, 60, ground), left + 20, y, LEFT)
        else:
            canvas.put(label(colours, f"{place}.", 44, colours.muted, ground), left + 28, y, LEFT)
        score = label(colours, figure(margin, plus=margin > 0), 60, ink, ground)
        canvas.put(score, left + span - 26, y, RIGHT)
        quilt = Quilt(position.variant, left, _TOP + _BANNER + 10, span)
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, position.players[seat])
        left += span + _GAP
        told.append(
            trn(
                "Place {place}, with a margin of {margin} and {count} empty square.",
                "Place {place}, with a margin of {margin} and {count} empty squares.",
                position.empty(seat),
                place=place,
                margin=margin,
            )
        )
    return Picture("podium.png", canvas.png(), " ".join([tr("The best quilts."), *told]))
