"""Both quilts, each under a ribbon with its player's figures."""

from engine.ghost import marked
from engine.position import Position
from engine.squares import spell
from engine.variants import Variant
from locales import tr, trn
from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, RIGHT, Canvas, panel, tag
from renderers.art.colours import GOLD, SEAM, SEAT_COLOURS, Theme
from renderers.art.lettering import label, written
from renderers.art.sprites import Sprite, cached
from renderers.quilt import HALF, HALVES, draw_coordinates, side_by_side
from renderers.words import head_start, seat_name, summed_up

RIBBON_HEIGHT = 62
QUILT_TOP = 126
_TILE = QUILT_TOP + HALF + 26
_FIGURES = ((66, icons.button), (190, icons.income), (300, icons.empty))
_BAR = 200
_HEAD_START = 50

# For each seat, how many of its patches are old news. The rest are marked.
Known = tuple[int, int]


def height(position: Position) -> int:
    return _bottom(position.variant) + _HEAD_START * bool(position.handicap) + MARGIN


def _bottom(variant: Variant) -> int:
    return _TILE + 18 if variant.bonus_side else QUILT_TOP + HALF


def all_but_the_last(position: Position) -> Known:
    first, second = (max(0, len(player.sewn) - 1) for player in position.players)
    return first, second


def draw_players(canvas: Canvas, position: Position, known: Known | None = None) -> None:
    quilts = side_by_side(position.variant, QUILT_TOP)
    known = known or all_but_the_last(position)
    draw_coordinates(canvas, quilts)
    lit = position.winner if position.finished else position.mover
    for seat, quilt in enumerate(quilts):
        player = position.players[seat]
        draw_ribbon(canvas, position, seat, quilt.left, lit=seat == lit)
        quilt.draw_empty(canvas, seat)
        quilt.draw_sewn(canvas, player)
        for new in player.sewn[known[seat] :]:
            quilt.draw_outline(canvas, new.squares)
            canvas.put(
                icons.pin(canvas.theme, seat, quilt.cell), *quilt.middle(marked(new.squares))
            )
        if position.variant.bonus_side:
            draw_tile(canvas, position, seat)
        if points := position.head_start(seat):
            theme = canvas.theme
            flag = icons.flag(theme, 38, theme.ground), 8, written(theme, f"+{points}", 40)
            canvas.row(flag, quilt.left + 6, _bottom(position.variant) + 30, LEFT)


def draw_ribbon(
    canvas: Canvas, position: Position, seat: int, left: int, *, lit: bool, top: int = MARGIN
) -> None:
    """A seat's symbol, buttons, income and empty squares; on its colour, if it is `lit`."""
    theme = canvas.theme
    player = position.players[seat]
    colour, ink = (SEAT_COLOURS[seat], SEAM) if lit else (theme.card, theme.ink)
    canvas.paste(_ribbon(theme, seat, lit), left, top)
    numbers = player.buttons, player.income, position.empty(seat)
    for (x, _), number in zip(_FIGURES, numbers, strict=True):
        digits = label(theme, str(number), 44, ink, colour)
        canvas.put(digits, left + x + 42, top + RIBBON_HEIGHT // 2, LEFT)


@cached
def _ribbon(theme: Theme, seat: int, lit: bool) -> Sprite:
    colour = SEAT_COLOURS[seat] if lit else theme.card
    y = RIBBON_HEIGHT // 2
    canvas = Canvas.over(theme, panel(theme, HALF, RIBBON_HEIGHT, colour, theme.ground))
    canvas.put(icons.token(theme, seat, 52, colour), 5, y, LEFT)
    for x, icon in _FIGURES:
        canvas.put(icon(theme, 38, colour), x, y, LEFT)
    return canvas.sprite()


def draw_tile(canvas: Canvas, position: Position, seat: int, y: int = _TILE) -> None:
    theme = canvas.theme
    left = HALVES[seat]
    side = position.variant.bonus_side
    if position.players[seat].has_bonus:
        won = f"{side}×{side}  +{position.bonus(seat)}"
        canvas.put(tag(theme, won, 32, SEAM, GOLD, theme.ground, HALF), left, y, LEFT)
    elif (gap := position.bonus_gap(seat)) is not None:
        canvas.put(_progress(theme, seat, side, gap), left, y, LEFT)


@cached
def _progress(theme: Theme, seat: int, side: int, gap: int) -> Sprite:
    canvas = Canvas(theme, HALF, 38, theme.ground)
    y = 19
    canvas.text(f"{side}×{side}", 32, 6, y, LEFT)
    start = 92
    done = _BAR * (side * side - gap) // (side * side)
    canvas.put(panel(theme, _BAR + 16, 24, theme.card, theme.ground), start - 8, y, LEFT)
    canvas.fill((start, y - 1, start + _BAR, y + 1), theme.thread)
    canvas.fill((start, y - 6, start + done, y + 6), SEAT_COLOURS[seat])
    missing: list[Sprite | int] = [
        icons.empty(theme, 28, theme.ground),
        6,
        written(theme, str(gap), 32),
    ]
    canvas.row(missing, HALF - 10, y, RIGHT)
    return canvas.sprite()


def players_alt(position: Position, known: Known | None = None) -> str:
    if position.winner is not None:
        turn = tr("{who} has won.", who=seat_name(position.winner))
    elif position.leather_owed:
        turn = tr("{who} is to sew leather.", who=seat_name(position.mover))
    else:
        turn = tr("{who} is to move.", who=seat_name(position.mover))
    known = known or all_but_the_last(position)
    return " ".join([turn, *(_player_alt(position, seat, known[seat]) for seat in (0, 1))])


def _player_alt(position: Position, seat: int, known: int) -> str:
    told = facts(position, seat)
    if new := sum(sewn.squares for sewn in position.players[seat].sewn[known:]):
        told.append(tr("newly covered: {squares}", squares=spell(new)))
    return summed_up(seat_name(seat), told)


def facts(position: Position, seat: int) -> list[str]:
    """A player's figures, in words."""
    player = position.players[seat]
    gap = position.bonus_gap(seat)
    told = [
        trn("{count} button", "{count} buttons", player.buttons),
        tr("income {income}", income=player.income),
        trn("{count} empty square", "{count} empty squares", position.empty(seat)),
    ]
    if player.has_bonus:
        told.append(tr("has the 7×7 tile"))
    elif gap is not None:
        told.append(trn("{count} square short of the 7×7", "{count} squares short of the 7×7", gap))
    if position.head_start(seat):
        told.append(head_start(position, seat))
    return told
