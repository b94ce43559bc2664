"""The patches on offer, and those that come next."""

from collections.abc import Iterable, Sequence

from engine.moves import TooDear
from engine.position import OFFER_SIZE, Position
from engine.variants import Patch
from locales import in_parts, tr, trn
from renderers.art import icons
from renderers.art.canvas import LEFT, MARGIN, Canvas, panel, tag
from renderers.art.colours import ALERT, Theme
from renderers.art.patches import patch_sprite
from renderers.art.sprites import Sprite, cached
from renderers.prices import price
from renderers.words import described

CARD_WIDTH = 278
CARD_PITCH = 291
CARD_HEIGHT = 196
_CELL = 36
COMING = 6
COMING_HEIGHT = 124
_COMING_WIDTH = 135
_COMING_PITCH = 145
_SMALL_CELL = 24
HEIGHT = CARD_HEIGHT + 10 + COMING_HEIGHT


def draw_offer(canvas: Canvas, position: Position, top: int) -> None:
    theme = canvas.theme
    for place, patch in enumerate(position.offer):
        left = MARGIN + place * CARD_PITCH
        obstacle = position.obstacle(patch)
        canvas.paste(_card(theme, patch, barred=obstacle is not None), left, top)
        ground, badge = (theme.ground, theme.muted) if obstacle else (theme.card, theme.ink)
        number = tag(theme, str(place + 1), 36, ground, badge, ground, 44)
        canvas.put(number, left + 12, top + 37, LEFT)
        if obstacle:
            sign = _too_dear(theme) if isinstance(obstacle, TooDear) else icons.clash(theme, 44)
            canvas.put(sign, left + 12, top + 92, LEFT)
    draw_coming(canvas, position, position.circle[OFFER_SIZE:], top + CARD_HEIGHT + 10)


def number_coming(canvas: Canvas, position: Position, patches: Iterable[int], top: int) -> None:
    """Over `draw_offer`, give some of the small patches their places in the circle."""
    theme = canvas.theme
    coming = position.circle[OFFER_SIZE:][:COMING]
    for place in sorted(coming.index(patch) for patch in patches if patch in coming):
        number = tag(theme, str(OFFER_SIZE + place + 1), 32, theme.card, theme.ink, theme.card, 38)
        canvas.paste(number, MARGIN + place * _COMING_PITCH, top + CARD_HEIGHT + 4)


def draw_coming(canvas: Canvas, position: Position, coming: Sequence[int], top: int) -> None:
    """A row of patches. If it has room to spare, it counts the blue ones that wait."""
    theme = canvas.theme
    swatches = [_swatch(theme, position.variant.patch(patch)) for patch in coming[:COMING]]
    if position.reserve:
        swatches.append(
            _waiting(theme, position.variant.patch(max(position.reserve)), len(position.reserve))
        )
    for place, swatch in enumerate(swatches[:COMING]):
        canvas.paste(swatch, MARGIN + place * _COMING_PITCH, top)


@cached
def _card(theme: Theme, patch: Patch, barred: bool) -> Sprite:
    ground = theme.ground if barred else theme.card
    canvas = Canvas.over(
        theme, panel(theme, CARD_WIDTH, CARD_HEIGHT, ground, theme.ground, theme.thread)
    )
    canvas.put(patch_sprite(patch, patch.shape, _CELL, theme if barred else None), 158, 76)
    canvas.put(price(theme, patch, 44, ground), CARD_WIDTH // 2, CARD_HEIGHT - 36)
    return canvas.sprite()


@cached
def _too_dear(theme: Theme) -> Sprite:
    canvas = Canvas(theme, 44, 44, ALERT)
    canvas.put(icons.button(theme, 30, ALERT), 22, 22)
    return canvas.sprite()


@cached
def _swatch(theme: Theme, patch: Patch) -> Sprite:
    """There is room for cost and time. The buttons on the patch tell its income."""
    canvas = Canvas.over(
        theme, panel(theme, _COMING_WIDTH, COMING_HEIGHT, theme.card, theme.ground)
    )
    canvas.put(patch_sprite(patch, patch.shape, _SMALL_CELL), _COMING_WIDTH // 2, 44)
    figures = price(theme, patch, 32, theme.card, with_income=False)
    canvas.put(figures, _COMING_WIDTH // 2, COMING_HEIGHT - 22)
    return canvas.sprite()


@cached
def _waiting(theme: Theme, patch: Patch, count: int) -> Sprite:
    """One of the blue patches stands for them all."""
    blank = panel(theme, _COMING_WIDTH, COMING_HEIGHT, theme.ground, theme.ground, theme.muted)
    canvas = Canvas.over(theme, blank)
    for offset in (-8, 8):
        canvas.put(
            patch_sprite(patch, patch.shape, _SMALL_CELL), _COMING_WIDTH // 2 + offset, 44 + offset
        )
    canvas.text(f"×{count}", 34, _COMING_WIDTH // 2, COMING_HEIGHT - 30)
    return canvas.sprite()


def offer_alt(position: Position, coming: int = COMING) -> str:
    """Tells so many of the `coming` patches."""
    if not position.offer:
        return tr("No patches are left.")
    sentences = []
    for place, patch in enumerate(position.offer, 1):
        sentences.append(tr("Offer {number}: {patch}.", number=place, patch=described(patch)))
        if why_not := obstacle_told(position, patch):
            sentences.append(why_not)
    if later := position.circle[OFFER_SIZE:][:coming]:
        patches = in_parts(described(position.variant.patch(patch)) for patch in later)
        sentences.append(tr("Coming next: {patches}.", patches=patches))
    if waiting := len(position.reserve):
        sentences.append(
            trn("{count} blue patch waits to join.", "{count} blue patches wait to join.", waiting)
        )
    return " ".join(sentences)


def obstacle_told(position: Position, patch: Patch) -> str | None:
    """Why the mover can't buy an offered patch."""
    obstacle = position.obstacle(patch)
    if isinstance(obstacle, TooDear):
        short = obstacle.cost - obstacle.buttons
        return trn("{count} button short.", "{count} buttons short.", short)
    return tr("No room for it.") if obstacle else None
