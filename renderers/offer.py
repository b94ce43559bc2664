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
from renderers.words import counted, described

_CARD_WIDTH, _CARD_HEIGHT, _CARD_PITCH = 278, 280, 291
_CELL, _SMALL_CELL = 44, 24
_COMING = 6
_COMING_WIDTH, _COMING_HEIGHT, _COMING_PITCH = 135, 134, 145
_CAPTION = MARGIN + _CARD_HEIGHT + 28
_COMING_TOP = _CAPTION + 26
_HEIGHT = _COMING_TOP + _COMING_HEIGHT + MARGIN


def offer_picture(position: Position, theme: Theme) -> Picture:
    if not position.offer:
        canvas = Canvas.blank(theme, 140)
        canvas.text("No patches are left", 44, CENTRE, 70, muted=True)
        return Picture("offer.png", canvas.png(), "No patches are left.")
    coming = [position.variant.patch(n) for n in position.circle[OFFER_SIZE:][:_COMING]]
    canvas = Canvas.blank(theme, _HEIGHT if coming else _COMING_TOP + 10)
    reasons = [_reason(position, patch) for patch in position.offer]
    for place, (patch, reason) in enumerate(zip(position.offer, reasons, strict=True)):
        # Owed leather only delays a purchase, so it is noted without striking the patch off.
        barred = bool(reason) and not position.leather_owed
        _draw_card(canvas, place, patch, reason, barred)
    _draw_coming(canvas, position, coming)
    return Picture("offer.png", canvas.png(), _alt(position, reasons, coming))


def _reason(position: Position, patch: Patch) -> str:
    """Why a patch can't be bought just now; empty if it can."""
    if position.leather_owed:
        return "Leather first"
    obstacle = position.obstacle(patch)
    if isinstance(obstacle, TooDear):
        return f"Short by {obstacle.cost - obstacle.buttons}"
    return "No room" if obstacle else ""


def _draw_card(canvas: Canvas, place: int, patch: Patch, reason: str, barred: bool) -> None:
    theme, left, heading = canvas.theme, MARGIN + place * _CARD_PITCH, MARGIN + 40
    ground, badge = (theme.ground, theme.muted) if barred else (theme.card, theme.ink)
    card = panel(theme, _CARD_WIDTH, _CARD_HEIGHT, ground, theme.ground, theme.thread)
    canvas.paste(card, left, MARGIN)
    middle = left + _CARD_WIDTH // 2
    canvas.put(patch_sprite(patch, patch.shape, _CELL, theme if barred else None), middle, 158)
    canvas.put(price(theme, patch, 44, ground), middle, MARGIN + _CARD_HEIGHT - 41)
    canvas.put(tag(theme, str(place + 1), 38, ground, badge, ground, 48), left + 14, heading, LEFT)
    if reason:
        ink, colour = (CREAM, ALERT) if barred else (theme.ink, theme.ground)
        note = tag(theme, reason, 30, ink, colour, ground, 198)
        canvas.put(note, left + _CARD_WIDTH - 13, heading, RIGHT)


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
        canvas.paste(_swatch(canvas.theme, patch), MARGIN + place * _COMING_PITCH, _COMING_TOP)


@cached
def _swatch(theme: Theme, patch: Patch) -> Sprite:
    """There is room for cost and time. The buttons on the patch tell its income."""
    canvas = Canvas.over(
        theme, panel(theme, _COMING_WIDTH, _COMING_HEIGHT, theme.card, theme.ground)
    )
    canvas.put(patch_sprite(patch, patch.shape, _SMALL_CELL), _COMING_WIDTH // 2, 48)
    figures = price(theme, patch, 32, theme.card, with_income=False)
    canvas.put(figures, _COMING_WIDTH // 2, _COMING_HEIGHT - 25)
    return canvas.sprite()


def _alt(position: Position, reasons: list[str], coming: list[Patch]) -> str:
    sentences = ["On offer."]
    for place, (patch, reason) in enumerate(zip(position.offer, reasons, strict=True), 1):
        sentences.append(f"{place}: {described(patch)}{reason and '; '}{reason.lower()}.")
    if coming:
        sentences.append(f"Coming next: {'; '.join(map(described, coming))}.")
    if position.reserve:
        sentences.append(f"Waiting to join: {counted(len(position.reserve), 'blue one')}.")
    return " ".join(sentences)
