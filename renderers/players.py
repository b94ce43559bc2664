"""The first picture of the table: both quilts, each player's figures, and whose turn it is."""

from engine.position import Position
from engine.squares import spell
from engine.variants import Variant
from renderers.art import icons
from renderers.art.canvas import LEFT, RIGHT, Canvas, panel, tag
from renderers.art.colours import GOLD, SEAM, SEAT_COLOURS, Theme
from renderers.art.lettering import figure, label, written
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.quilt import HALF, HALVES, draw_coordinates, side_by_side
from renderers.words import SEAT_NAMES, counted

_NAME_TOP, _NAME_HEIGHT = 20, 62
QUILT_TOP = 126
_FIGURES = QUILT_TOP + HALF + 34
_CAPTIONS = _FIGURES + 40
_TILE = _CAPTIONS + 48
_COLUMNS = (60, 192, 338)
_BAR = 150


def height(variant: Variant) -> int:
    return _TILE + 40 if variant.bonus_side else _CAPTIONS + 36


def quilts_picture(position: Position, theme: Theme) -> Picture:
    canvas = Canvas.blank(theme, height(position.variant))
    draw_players(canvas, position)
    return Picture("quilts.png", canvas.png(), _alt(position))


def draw_players(canvas: Canvas, position: Position) -> None:
    quilts = side_by_side(position.variant, QUILT_TOP)
    draw_coordinates(canvas, quilts)
    for seat, quilt in enumerate(quilts):
        player = position.players[seat]
        canvas.paste(_nameplate(canvas.theme, seat, _role(position, seat)), quilt.left, _NAME_TOP)
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, player)
        if player.sewn:
            quilt.draw_outline(canvas, player.sewn[-1].squares)
        _draw_figures(canvas, position, seat)
        if position.variant.bonus_side:
            _draw_tile(canvas, position, seat)


def _role(position: Position, seat: int) -> str:
    if position.finished:
        return "wins" if seat == position.winner else ""
    if seat != position.mover:
        return ""
    return "leather" if position.leather_owed else "to move"


@cached
def _nameplate(theme: Theme, seat: int, role: str) -> Sprite:
    """A seat's symbol and name, on a ribbon of its colour when it has a role."""
    colour, ink = (SEAT_COLOURS[seat], SEAM) if role else (theme.ground, theme.ink)
    canvas = Canvas.over(theme, panel(theme, HALF, _NAME_HEIGHT, colour, theme.ground))
    name = label(theme, SEAT_NAMES[seat], 40, ink, colour)
    canvas.row([icons.token(theme, seat, 52, colour), 8, name], 8, _NAME_HEIGHT // 2, LEFT)
    if role:
        canvas.put(tag(theme, role, 32, colour, SEAM, colour), HALF - 9, _NAME_HEIGHT // 2, RIGHT)
    return canvas.sprite()


def _draw_figures(canvas: Canvas, position: Position, seat: int) -> None:
    theme, player, left = canvas.theme, position.players[seat], HALVES[seat]
    for x, icon, text in (
        (_COLUMNS[0], icons.button, str(player.buttons)),
        (_COLUMNS[1], icons.income, str(player.income)),
    ):
        number = written(theme, text, 48)
        canvas.row([icon(theme, 38, theme.ground), 6, number], left + x, _FIGURES)
    canvas.text(figure(position.projected(seat)), 48, left + _COLUMNS[2], _FIGURES)
    canvas.put(_captions(theme), left, _CAPTIONS, LEFT)


@cached
def _captions(theme: Theme) -> Sprite:
    canvas = Canvas(theme, HALF, 36, theme.ground)
    for x, caption in zip(_COLUMNS, ("buttons", "income", "projected"), strict=True):
        canvas.text(caption, 30, x, 18, muted=True)
    return canvas.sprite()


def _draw_tile(canvas: Canvas, position: Position, seat: int) -> None:
    theme, left, side = canvas.theme, HALVES[seat], position.variant.bonus_side
    name, gap = f"{side}×{side}", position.bonus_gap(seat)
    if position.players[seat].has_bonus:
        won = f"{name} tile  +{position.bonus(seat)}"
        canvas.put(tag(theme, won, 32, SEAM, GOLD, theme.ground, HALF), left, _TILE, LEFT)
    elif gap is None:
        canvas.text(f"{name} tile is taken", 30, left + HALF // 2, _TILE, muted=True)
    else:
        canvas.put(_progress(theme, seat, side, gap), left, _TILE, LEFT)


@cached
def _progress(theme: Theme, seat: int, side: int, gap: int) -> Sprite:
    canvas, y = Canvas(theme, HALF, 38, theme.ground), 19
    canvas.text(f"{side}×{side}", 32, 6, y, LEFT)
    canvas.text(f"{gap} to go", 32, HALF - 4, y, RIGHT)
    start, done = 92, _BAR * (side * side - gap) // (side * side)
    canvas.put(panel(theme, _BAR + 16, 24, theme.card, theme.ground), start - 8, y, LEFT)
    canvas.fill((start, y - 1, start + _BAR, y + 1), theme.thread)
    canvas.fill((start, y - 6, start + done, y + 6), SEAT_COLOURS[seat])
    return canvas.sprite()


def _alt(position: Position) -> str:
    if position.winner is not None:
        turn = f"{SEAT_NAMES[position.winner]} has won."
    else:
        task = "sew leather" if position.leather_owed else "move"
        turn = f"{SEAT_NAMES[position.mover]} is to {task}."
    return f"Both quilts. {turn} {_player_alt(position, 0)} {_player_alt(position, 1)}"


def _player_alt(position: Position, seat: int) -> str:
    player, gap = position.players[seat], position.bonus_gap(seat)
    facts = [
        counted(player.buttons, "button"),
        f"income {player.income}",
        counted(position.empty(seat), "empty square"),
        f"projected score {position.projected(seat)}",
    ]
    if player.has_bonus:
        facts.append("has the 7×7 tile")
    elif gap is not None:
        facts.append(f"{counted(gap, 'square')} short of the 7×7 tile")
    if player.sewn:
        facts.append(f"last patch at {spell(player.sewn[-1].squares)}")
    return f"{SEAT_NAMES[seat]}: {', '.join(facts)}."
