"""The last picture of the table: the patches on offer, and those coming next."""

from engine.moves import TooDear
from engine.position import OFFER_SIZE, Position
from engine.variants import Patch
from renderers.art.canvas import CENTRE, LEFT, MARGIN, RIGHT, WIDTH, Canvas, panel, tag
from renderers.art.colours import ALERT, CREAM, Theme
from renderers.art.patches import patch_sprite
from renderers.art.sprites import Sprite, cached
from renderers.picture import Picture
from renderers.prices import price
from renderers.quilt import washed
from renderers.words import counted, described

_CARD_WIDTH, _CARD_HEIGHT, _CARD_PITCH = 278, 280, 291
_CELL, _SMALL_CELL = 44, 26
_COMING = 5
_COMING_WIDTH, _COMING_HEIGHT = (WIDTH - 2 * MARGIN) // _COMING, 124
_CAPTION = MARGIN + _CARD_HEIGHT + 28
_COMING_TOP = _CAPTION + 22
_HEIGHT = _COMING_TOP + _COMING_HEIGHT + 16


def offer_picture(position: Position, theme: Theme) -> Picture:
    canvas = Canvas.blank(theme, _HEIGHT)
    reasons = [_reason(position, patch) for patch in position.offer]
    for place, (patch, reason) in enumerate(zip(position.offer, reasons, strict=True)):
        _draw_card(canvas, place, patch, reason)
    if not position.offer:
        canvas.text("No patches are left", 44, CENTRE, MARGIN + _CARD_HEIGHT // 2, muted=True)
    coming = [position.variant.patch(n) for n in position.circle[OFFER_SIZE:][:_COMING]]
    _draw_coming(canvas, position, coming)
    return Picture("offer.png", canvas.png(), _alt(position, reasons, coming))


def _reason(position: Position, patch: Patch) -> str:
    """Why a patch can't be bought just now; empty if it can."""
    if position.leather_owed:
        return "Leather first"
    obstacle = position.obstacle(patch)
    if isinstance(obstacle, TooDear):
        return f"Need {obstacle.cost - obstacle.buttons} more"
    return "No room" if obstacle else ""


def _draw_card(canvas: Canvas, place: int, patch: Patch, reason: str) -> None:
    theme, left = canvas.theme, MARGIN + place * _CARD_PITCH
    card = theme.ground if reason else theme.card
    canvas.paste(
        panel(theme, _CARD_WIDTH, _CARD_HEIGHT, card, theme.ground, theme.thread), left, MARGIN
    )
    badge = theme.muted if reason else theme.ink
    canvas.put(tag(theme, str(place + 1), 38, card, badge, card, 48), left + 14, MARGIN + 40, LEFT)
    sprite = patch_sprite(patch, patch.shape, _CELL)
    middle = left + _CARD_WIDTH // 2
    canvas.put(washed(theme, sprite) if reason else sprite, middle, MARGIN + 138)
    canvas.row(price(theme, patch, 46, card), middle, MARGIN + _CARD_HEIGHT - 41)
    if reason:
        warning = tag(theme, reason, 30, CREAM, ALERT, card, 200)
        canvas.put(warning, left + _CARD_WIDTH - 12, MARGIN + 40, RIGHT)


def _draw_coming(canvas: Canvas, position: Position, coming: list[Patch]) -> None:
    later = max(0, len(position.circle) - OFFER_SIZE - len(coming))
    rest = [f"{later} more"] if later else []
    if position.reserve:
        rest.append(f"{len(position.reserve)} blue waiting")
    caption = "Coming next" if coming else "Nothing more is coming"
    canvas.text(caption, 32, MARGIN + 8, _CAPTION, LEFT, muted=True)
    if rest:
        canvas.text(", ".join(rest), 30, WIDTH - MARGIN - 8, _CAPTION, RIGHT, muted=True)
    for place, patch in enumerate(coming):
        canvas.paste(swatch(canvas.theme, patch), MARGIN + place * _COMING_WIDTH, _COMING_TOP)


@cached
def swatch(theme: Theme, patch: Patch) -> Sprite:
    """A small patch above its price."""
    canvas = Canvas(theme, panel(theme, _COMING_WIDTH, _COMING_HEIGHT, theme.ground, theme.ground))
    canvas.put(patch_sprite(patch, patch.shape, _SMALL_CELL), _COMING_WIDTH // 2, 42)
    canvas.row(price(theme, patch, 30, theme.ground), _COMING_WIDTH // 2, _COMING_HEIGHT - 20)
    return canvas.sprite()


def _alt(position: Position, reasons: list[str], coming: list[Patch]) -> str:
    sentences = ["On offer." if position.offer else "No patches are left."]
    for place, (patch, reason) in enumerate(zip(position.offer, reasons, strict=True), 1):
        sentences.append(f"{place}: {described(patch)}{reason and '; '}{reason.lower()}.")
    if coming:
        sentences.append(f"Coming next: {'; '.join(map(described, coming))}.")
    if position.reserve:
        sentences.append(f"Waiting to join: {counted(len(position.reserve), 'blue one')}.")
    return " ".join(sentences)
