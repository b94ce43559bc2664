"""A move that was played, under a question mark, beside a better one, under a tick."""

from collections.abc import Iterable

from engine.ghost import marked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Effect, Position
from engine.squares import spell
from engine.variants import LEATHER, Patch
from locales import N_, tr, trn
from renderers import offer, players, stretch, track
from renderers.art import emblems, icons
from renderers.art.canvas import MARGIN, Canvas, panel, tag
from renderers.art.colours import CREAM, FOREST, GOLD, SEAM, Theme, mix, theme_named
from renderers.art.lettering import figure, label
from renderers.art.palette import palette_of
from renderers.art.patches import patch_sprite
from renderers.art.sketch import Sketch
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.prices import price
from renderers.quilt import HALF, HALVES, Quilt, draw_coordinates, side_by_side
from renderers.words import described, seat_name, summed_up

_PLAYED = N_(
    "The quilt of {who}, twice. Played, on the left: {played}. Better, on the right: {better}."
)
_WEIGHED = N_("The quilt of {who}, twice. On the left: {played}. Advised, on the right: {better}.")
_HEADING_TOP = 20
_HEADING = 66
_BADGE = 66
_SIGN = 46
QUILT_TOP = 130
_HEIGHT = QUILT_TOP + HALF + 22


def mistake(
    position: Position,
    played: Move,
    better: Move,
    about: Iterable[int],
    theme: str,
    *,
    was_played: bool = True,
) -> Picture:
    """The mover's quilt after each move, over the track, both players' figures and the offer.

    Both moves must be legal in the position. Their signs mark their patches, and where they lead.
    Coming patches that the explanation is `about` carry their numbers.
    """
    track_top = _HEIGHT + _SIGN - 14
    figures_top = track_top + stretch.HEIGHT + 6
    tile_y = figures_top + players.RIBBON_HEIGHT + 26
    offer_top = tile_y + (26 if position.variant.bonus_side else -14)
    canvas = Canvas.blank(theme_named(theme), offer_top + offer.HEIGHT + MARGIN)
    alt = _draw_both(canvas, position, played, better, was_played)
    for seat in (0, 1):
        lit = seat == position.mover
        players.draw_ribbon(canvas, position, seat, HALVES[seat], lit=lit, top=figures_top)
        players.draw_tile(canvas, position, seat, tile_y)
    stretch.draw_stretch(canvas, position, track_top)
    offer.draw_offer(canvas, position, offer_top)
    offer.number_coming(canvas, position, about, offer_top)
    spaces = stretch.centres(position, track_top)
    ends = [position.step(move)[1].end for move in (played, better)]
    slots = [
        position.circle.index(m.patch) if isinstance(m, Buy) else None for m in (played, better)
    ]
    for is_better, end, slot in zip((False, True), ends, slots, strict=True):
        sign = _sign(canvas.theme, is_better)
        if not position.leather_owed:
            aside = (_SIGN // 2 + 1) * (2 * is_better - 1) * (ends[0] == ends[1])
            canvas.put(sign, spaces[end][0] + aside, track_top - _SIGN // 2 + 4)
        if slot is not None:
            down = (_SIGN + 6) * (is_better and slots[0] == slots[1])
            x = MARGIN + slot * offer.CARD_PITCH + offer.CARD_WIDTH - _SIGN // 2 - 6
            canvas.put(sign, x, offer_top + _SIGN // 2 + 8 + down)
    figures = (summed_up(seat_name(s), players.facts(position, s)) for s in (0, 1))
    told = [alt, *figures, track.track_alt(position), offer.offer_alt(position, coming=0)]
    return Picture("mistake.png", canvas.png(), " ".join(told))


def _draw_both(
    canvas: Canvas, position: Position, played: Move, better: Move, was_played: bool
) -> str:
    """Returns the alt text."""
    seat = position.mover
    quilts = side_by_side(position.variant, QUILT_TOP)
    draw_coordinates(canvas, quilts)
    effects = position.step(played)[1], position.step(better)[1]
    for quilt, effect, is_better in zip(quilts, effects, (False, True), strict=True):
        canvas.paste(_heading(canvas.theme, is_better), quilt.left, _HEADING_TOP)
        middle = quilt.left + (_BADGE + HALF) // 2
        canvas.row(_figures(canvas.theme, position, effect), middle, _HEADING_TOP + _HEADING // 2)
        _draw_move(canvas, quilt, position, effect.move)
    return tr(
        _PLAYED if was_played else _WEIGHED,
        who=seat_name(seat),
        played=_told(position, effects[0]),
        better=_told(position, effects[1]),
    )


@cached
def _sign(theme: Theme, better: bool) -> Sprite:
    colour = FOREST if better else theme.muted
    canvas = Canvas.over(theme, panel(theme, _SIGN, _SIGN, colour, theme.ground))
    sign = emblems.tick(theme, 32, colour) if better else label(theme, "?", 36, theme.card, colour)
    canvas.put(sign, _SIGN // 2, _SIGN // 2)
    return canvas.sprite()


def _patch(position: Position, move: Buy | Leather) -> Patch:
    return position.variant.patch(move.patch) if isinstance(move, Buy) else LEATHER


@cached
def _heading(theme: Theme, better: bool) -> Sprite:
    colour = FOREST if better else theme.muted
    sketch = Sketch(HALF, _HEADING, theme.ground, scale=2)
    sketch.box((0, 0, HALF, _HEADING), colour, 14)
    sketch.box((_BADGE, 4, HALF - 4, _HEADING - 4), theme.card, 10)
    canvas = Canvas.over(theme, sketch.opaque(palette_of(theme)))
    sign = emblems.tick(theme, 44, colour) if better else label(theme, "?", 56, theme.card, colour)
    canvas.put(sign, _BADGE // 2 + 1, _HEADING // 2)
    return canvas.sprite()


def _figures(theme: Theme, position: Position, effect: Effect) -> list[Sprite | int]:
    def written(text: str) -> Sprite:
        return label(theme, text, 46, theme.ink, theme.card)

    move = effect.move
    side = position.variant.bonus_side
    if isinstance(move, Pass):
        earned = written(figure(effect.earned + effect.income, plus=True))
        spaces = written(str(effect.end - effect.start))
        button, hourglass = (
            icon(theme, 36, theme.card) for icon in (icons.button, icons.hourglass)
        )
        return [button, 3, earned, 16, hourglass, 3, spaces]
    items: list[Sprite | int]
    if isinstance(move, Leather):
        items = [patch_sprite(LEATHER, LEATHER.shape, 44), 12, written(spell(move.squares))]
    else:
        items = [price(theme, _patch(position, move), 36 if effect.bonus_won else 46, theme.card)]
    if effect.bonus_won:
        items += [10, tag(theme, f"{side}×{side}", 32, SEAM, GOLD, theme.card)]
    return items


def _draw_move(canvas: Canvas, quilt: Quilt, position: Position, move: Move) -> None:
    quilt.draw_empty(canvas, position.mover)
    quilt.draw_sewn(canvas, position.players[position.mover], faded=True)
    if isinstance(move, Pass):
        canvas.put(_pass_label(canvas.theme), quilt.left + HALF // 2, quilt.top + HALF // 2)
    else:
        quilt.draw_patch(canvas, _patch(position, move), move.squares)
        quilt.draw_outline(canvas, move.squares)


@cached
def _pass_label(theme: Theme) -> Sprite:
    sketch = Sketch(148, 124, mix(SEAM, CREAM, 0.25))
    sketch.box((0, 0, 148, 124), SEAM, 18)
    sketch.box((4, 4, 144, 120), CREAM, 14)
    sketch.hem((13, 13, 135, 111), theme.thread)
    blank = sketch.cut_out(palette_of(theme))
    canvas = Canvas.over(theme, blank)
    canvas.put(emblems.chevrons(theme, 72, SEAM, CREAM), 76, 62)
    return Sprite(canvas.image, blank.mask)


def _told(position: Position, effect: Effect) -> str:
    move = effect.move
    if isinstance(move, Pass):
        earned = effect.earned + effect.income
        return trn("a pass for {count} button", "a pass for {count} buttons", earned)
    values = {"patch": described(_patch(position, move)), "square": spell(marked(move.squares))}
    if effect.bonus_won:
        return tr("{patch} at {square}, which wins the 7×7 tile", **values)
    return tr("{patch} at {square}", **values)
