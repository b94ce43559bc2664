"""The coach's sentences: a move by name, what kind of mistake it was, and why another is better."""

from collections.abc import Sequence

from bot.game.words import names, story
from bot.game.words.text_mode import in_words
from engine.ghost import marked, square_numbered
from engine.moves import Buy, Leather, Move, Pass
from engine.position import OFFER_SIZE, Position
from engine.reasons import Cause, Reason
from engine.search.answers import Assessment
from engine.squares import spell
from locales import N_, tr, trn
from renderers.words import price

# "That" is the better move.
_REASONS = {
    Cause.TILE: N_("That wins the 7×7 tile."),
    Cause.TILE_SOON: N_("That leads to the 7×7 tile within a few moves."),
    Cause.TILE_DENIED: N_("Otherwise the opponent soon wins the 7×7 tile."),
    Cause.TILE_KEEPS: N_("The 7×7 tile can wait: it is still won a few moves later."),
    Cause.GAIN: N_("That is worth {signed}, instead of {signed_other}."),
    Cause.PAYDAY: N_("That sews the patch before the payday on {space}, for {signed} buttons."),
    Cause.DENIES: N_("Otherwise the opponent gets {patch}, worth {signed}."),
    Cause.TAKES: N_("Otherwise the opponent gets that patch, worth {signed}."),
    Cause.BOTH: N_("That is worth {signed}, and {patch} can wait: there is time for both."),
    Cause.AGAIN: N_("That keeps the turn, to buy {patch} too, worth {signed}."),
    Cause.AFFORDS: N_("That leaves enough buttons for {patch}, worth {signed}."),
    Cause.ROOM: N_("That leaves room for {patch}, which otherwise won't fit."),
    Cause.LEADS_TO: N_("That leads on to {patch}, worth {signed}."),
    Cause.FILLS: N_("That fills a hole which no other patch can."),
    Cause.BLOCK: N_("That brings the 7×7 closer: {amount} to fill, instead of {other}."),
    Cause.OUTLINE: N_("That is snug: the free space keeps a smoother edge for later patches."),
    Cause.FITS: N_("That leaves more ways to sew the coming patches: {amount}, not {other}."),
}
_IN_PICTURE = 9  # patches
_OF_WORTH = (
    Cause.GAIN,
    Cause.DENIES,
    Cause.TAKES,
    Cause.BOTH,
    Cause.AGAIN,
    Cause.AFFORDS,
    Cause.LEADS_TO,
)


def points(amount: float) -> str:
    """To the nearest whole one, since the search is no surer than that."""
    return trn("{count} point", "{count} points", max(1, round(amount)))


def _reason(position: Position, why: Reason, by_id: bool) -> str:
    match why.cause:
        case Cause.LEATHER:
            return trn(
                "That gets the leather on space {space} before the opponent does.",
                "That beats the opponent to {count} leather patches, from space {space} on.",
                why.amount,
                space=why.space,
            )
        case Cause.SAVES:
            return trn(
                "That leaves {count} more button for later patches.",
                "That leaves {count} more buttons for later patches.",
                why.amount,
            )
        case Cause.SOONER:
            return trn(
                "That keeps {count} more space of time for later patches.",
                "That keeps {count} more spaces of time for later patches.",
                why.amount,
            )
        case Cause.PLACE:
            return tr(
                "Even the patch that was played would have saved {points} at {square}.",
                points=points(why.amount),
                square=spell(square_numbered(why.space)),
            )
        case Cause.HOLES:
            return trn(
                "That shuts in {count} fewer empty square.",
                "That shuts in {count} fewer empty squares.",
                why.other - why.amount,
            )
    return tr(
        _REASONS[why.cause],
        amount=why.amount,
        other=why.other,
        signed=names.signed(why.amount),
        signed_other=names.signed(why.other),
        space=why.space,
        patch=_patch(position, why.patch, by_id) if why.patch else "",
    )


def reasons(position: Position, found: Sequence[Reason], *, by_id: bool = False) -> str:
    """Patches are numbered as in the picture, or else `by_id`, as in a record."""
    told = " ".join(_reason(position, why, by_id) for why in found)
    return told or tr("No one thing decides it: it comes from the way that the next moves fall.")


def footnote(found: Sequence[Reason]) -> str | None:
    if not any(why.cause in _OF_WORTH for why in found):
        return None
    return "-# " + tr(
        "Worth is the gain over passing: 2 a square, plus income to come, less cost and time."
    )


def _patch(position: Position, patch_id: int, by_id: bool) -> str:
    cost = price(position.variant.patch(patch_id))
    if by_id:
        return tr("patch {number} ({price})", number=patch_id, price=cost)
    if patch_id not in position.circle:
        return tr("a blue patch ({price})", price=cost)
    if (number := position.circle.index(patch_id) + 1) > _IN_PICTURE:
        return tr("a later patch ({price})", price=cost)
    if number <= OFFER_SIZE:
        return tr("patch {number}", number=number)
    return tr("patch {number} ({price})", number=number, price=cost)


def kind(played: Move, found: Assessment) -> str:
    """Of a mistake, to follow a dot or a colon."""
    if found.placing >= 1.5 and found.choosing:
        return tr(
            "{choosing} for the choice, {placing} for the place",
            choosing=(choosing := max(1, round(found.choosing))),
            placing=round(found.loss) - choosing,
        )
    if not found.choosing:
        return tr("wrong place")
    if isinstance(played, Pass):
        return tr("should have bought")
    return tr("should have passed") if isinstance(found.best, Pass) else tr("wrong patch")


def slot(position: Position, move: Buy) -> int:
    return position.circle.index(move.patch) + 1


def named(position: Position, move: Move) -> str:
    """To follow a colon."""
    if isinstance(move, Pass):
        earned = story.gain(position.step(move)[1])
        return trn("a pass for {count} button", "a pass for {count} buttons", earned)
    if isinstance(move, Leather):
        return tr("leather at {square}", square=spell(move.squares))
    number = slot(position, move)
    if in_words():
        return tr("patch {slot} on {squares}", slot=number, squares=spell(move.squares))
    return tr("patch {slot} at {square}", slot=number, square=spell(marked(move.squares)))


def named_beside(position: Position, move: Move, other: Move) -> str:
    """As `named`, but never with the same words as the `other` move."""
    name = named(position, move)
    return tr("the same patch, turned another way") if name == named(position, other) else name
