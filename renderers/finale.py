"""The result: both quilts on show under bunting, each between its score and its sum."""

from engine.position import EMPTY_PENALTY, Position
from locales import listed, tr, trn
from renderers.art import finery, icons
from renderers.art.canvas import MARGIN, WIDTH, Canvas, panel, tag
from renderers.art.colours import CREAM, GOLD, SEAM, SEAT_COLOURS, Theme, mix, theme_named
from renderers.art.lettering import figure, label
from renderers.art.sprites import Sprite
from renderers.picture import Picture
from renderers.quilt import HALF, HALVES, side_by_side
from renderers.words import head_start, seat_name

_BANNER_TOP = 120
_BANNER = 116
_QUILT_TOP = _BANNER_TOP + _BANNER + 10
_SUM_TOP = _QUILT_TOP + HALF + 10
_SUM = 124
HEIGHT = _SUM_TOP + _SUM + MARGIN + 2
_END = 62  # from each end of a banner to the middle of the sign that stands there
_ROSETTE = 108
_SCORE_SIZES = {1: 100, 2: 100, 3: 88, 4: 68}  # by the length of the longer score

_Column = tuple[list[Sprite | int], str]


def result(position: Position, winner: int | None, theme: str) -> Picture:
    """The position may be unfinished; `winner` is None for a game that was called off."""
    canvas = result_canvas(position, winner, theme_named(theme), HEIGHT)
    return Picture("result.png", canvas.png(), result_alt(position, winner))


def result_canvas(position: Position, winner: int | None, theme: Theme, height: int) -> Canvas:
    """On a canvas taller than `HEIGHT`, the result stands in the middle."""
    canvas = Canvas.blank(theme, height)
    top = (height - HEIGHT) // 2
    flags = finery.bunting(theme, position.variant, WIDTH - 2 * MARGIN, winner is None)
    canvas.paste(flags, MARGIN, top + 16)
    for seat, quilt in enumerate(side_by_side(position.variant, top + _QUILT_TOP)):
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, position.players[seat])
        _draw_banner(canvas, position, seat, seat == winner, top + _BANNER_TOP)
        columns = (_sum if position.finished else _standing)(theme, position, seat)
        _draw_columns(canvas, columns, HALVES[seat], top + _SUM_TOP)
    return canvas


def _draw_banner(canvas: Canvas, position: Position, seat: int, won: bool, top: int) -> None:
    """An unfinished game has no score: empty squares would swamp it, and belie the winner."""
    theme = canvas.theme
    left = HALVES[seat]
    y = top + _BANNER // 2
    ink, ground = (SEAM, SEAT_COLOURS[seat]) if won else (theme.ink, theme.card)
    middle = left + HALF // 2
    prize = HALF - _END
    if won:
        canvas.paste(finery.banner(theme, seat, HALF, _BANNER, prize), left, top)
        canvas.paste(icons.rosette(theme, _ROSETTE, ground), left + prize - _ROSETTE // 2, top - 8)
    else:
        canvas.paste(panel(theme, HALF, _BANNER, ground, theme.ground, theme.thread), left, top)
    # A token that was cut out against its own colour would be hollow.
    beneath = mix(ground, SEAM, 0.5)
    if not position.finished:
        canvas.put(icons.token(theme, seat, 96, beneath), middle, y)
        return
    scores = figure(position.score(0)), figure(position.score(1))
    size = _SCORE_SIZES[max(map(len, scores))]
    canvas.put(icons.token(theme, seat, 76, beneath), left + _END - 8, y)
    canvas.put(label(theme, scores[seat], size, ink, ground), middle - 10, y)
    if won and scores[0] == scores[1]:
        canvas.put(icons.flag(theme, 44, CREAM), left + prize, top - 8 + _ROSETTE // 2)


def _sum(theme: Theme, position: Position, seat: int) -> list[_Column]:
    """Each sign, and the points that it brings."""
    empty = position.empty(seat)
    columns: list[_Column] = [
        ([icons.button(theme, 42, theme.card)], str(position.players[seat].buttons))
    ]
    if position.bonus(seat):
        columns.append(_tile(theme, position, seat))
    if points := position.head_start(seat):
        columns.append(([icons.flag(theme, 42, theme.card)], figure(points, plus=True)))
    times = label(theme, f"×{empty}", 36, theme.muted, theme.card)
    columns.append(([icons.empty(theme, 38, theme.card), 4, times], figure(-EMPTY_PENALTY * empty)))
    return columns


def _standing(theme: Theme, position: Position, seat: int) -> list[_Column]:
    player = position.players[seat]
    columns: list[_Column] = [
        ([icon(theme, 42, theme.card)], str(number))
        for icon, number in (
            (icons.button, player.buttons),
            (icons.income, player.income),
            (icons.empty, position.empty(seat)),
        )
    ]
    return [*columns, _tile(theme, position, seat)] if player.has_bonus else columns


def _tile(theme: Theme, position: Position, seat: int) -> _Column:
    side = position.variant.bonus_side
    sign = tag(theme, f"{side}×{side}", 32, SEAM, GOLD, theme.card)
    return [sign], figure(position.bonus(seat), plus=True)


def _draw_columns(canvas: Canvas, columns: list[_Column], left: int, top: int) -> None:
    theme = canvas.theme
    pitch = (HALF - 24) // len(columns)
    canvas.paste(panel(theme, HALF, _SUM, theme.card, theme.ground, theme.thread), left, top)
    for number, (signs, figures) in enumerate(columns):
        x = left + 12 + pitch * number + pitch // 2
        canvas.row(signs, x, top + 39)
        canvas.put(
            label(theme, figures, 46 if len(columns) < 4 else 38, theme.ink, theme.card),
            x,
            top + 89,
        )


def result_alt(position: Position, winner: int | None) -> str:
    express = position.variant.box == "express"
    sentences = [
        tr("The final quilts of a game of Patchwork Express.")
        if express
        else tr("The final quilts of a game of Patchwork."),
        _verdict(position, winner),
    ]
    told = _sum_alt if position.finished else _standing_alt
    return " ".join([*sentences, told(position, 0), told(position, 1)])


def _verdict(position: Position, winner: int | None) -> str:
    if winner is None:
        return tr("It was called off, with no winner.")
    who = seat_name(winner)
    if winner != position.winner and position.finished:
        return tr("The win is given to {who}.", who=who)
    if winner != position.winner:
        return tr("It ended early, and {who} wins.", who=who)
    if lead := position.score(winner) - position.score(1 - winner):
        return trn("{who} wins by {count} point.", "{who} wins by {count} points.", lead, who=who)
    return tr("The scores are tied, and {who} wins by finishing first.", who=who)


def _sum_alt(position: Position, seat: int) -> str:
    return tr(
        "{who} scores {score}, with {holdings}.",
        who=seat_name(seat),
        score=figure(position.score(seat)),
        holdings=_holdings(position, seat),
    )


def _standing_alt(position: Position, seat: int) -> str:
    return tr(
        "{who} had an income of {income}, with {holdings}.",
        who=seat_name(seat),
        income=position.players[seat].income,
        holdings=_holdings(position, seat),
    )


def _holdings(position: Position, seat: int) -> str:
    player = position.players[seat]
    items = [trn("{count} button", "{count} buttons", player.buttons)]
    if player.has_bonus:
        items.append(tr("the 7×7 tile"))
    if position.head_start(seat):
        items.append(head_start(position, seat))
    items.append(trn("{count} empty square", "{count} empty squares", position.empty(seat)))
    return listed(items)
