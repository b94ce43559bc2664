"""The names of the seats, and the phrases that alt texts share."""

from engine.position import Position
from engine.shapes import size
from engine.squares import spell
from engine.variants import Patch
from locales import N_, in_a_row, tr, trn

SEAT_NAMES = (N_("Orange"), N_("Blue"))
SEAT_EMOJI = ("🔶", "🔵")


def seat_name(seat: int) -> str:
    return tr(SEAT_NAMES[seat])


def summed_up(who: str, facts: list[str]) -> str:
    # Translators: a player, and a list such as "5 buttons, income 2, 60 empty squares".
    return tr("{who}: {facts}.", who=who, facts=in_a_row(facts))


def described(patch: Patch) -> str:
    """To follow a colon, or to stand in a list."""
    if not patch.id:
        return tr("a leather patch")
    width, height = size(patch.shape)
    figures = {"width": width, "height": height, "price": price(patch)}
    if patch.blue:
        return trn(
            "a blue patch of {count} square, {width} by {height} ({price})",
            "a blue patch of {count} squares, {width} by {height} ({price})",
            patch.area,
            **figures,
        )
    return trn(
        "a patch of {count} square, {width} by {height} ({price})",
        "a patch of {count} squares, {width} by {height} ({price})",
        patch.area,
        **figures,
    )


def outline(shape: int) -> str:
    """A shape in words: the squares that it would cover in the top left corner."""
    return tr("shaped {squares}", squares=spell(shape))


def price(patch: Patch) -> str:
    return tr(
        "cost {cost}, time {time}, income {income}",
        cost=patch.cost,
        time=patch.time,
        income=patch.income,
    )


def head_start(position: Position, seat: int) -> str:
    points = position.head_start(seat)
    return trn("a head start of {count} point", "a head start of {count} points", points)
