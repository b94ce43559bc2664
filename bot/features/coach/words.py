"""The coach's sentences about one move. A reason has no figure, and a forecast says so."""

from collections.abc import Sequence

from bot.game.words.text_mode import in_words
from engine.moves import Buy, Leather, Move, Pass
from engine.position import OFFER_SIZE, Position
from engine.reasons import Cause, Reason
from engine.search.answers import Assessment, same_choice
from engine.squares import spell
from locales import N_, tr, trn

_REASONS = {
    # Translators: in these reasons, "it" is the better move.
    Cause.TILE: N_("It wins the 7×7 tile."),
    Cause.LEATHER: N_("It wins a leather patch."),
    Cause.AGAIN: N_("It keeps the turn, so patch {patch} can be bought next."),
    Cause.BIGGER: N_("It covers more squares."),
    Cause.INCOME: N_("It earns more income."),
    Cause.CHEAPER: N_("It costs fewer buttons."),
    Cause.QUICKER: N_("It takes less time."),
    Cause.REPAYS: N_("The patch's income alone will more than repay its price."),
    Cause.COVERS: N_("The patch's squares are worth more than its price and time."),
    Cause.WORTH: N_("The patch's squares and income are worth more than its price and time."),
    Cause.DEAR: N_("The patch would cost more in buttons and time than it brings back."),
    Cause.SLOW: N_("The patch would bring too little for the time that it takes."),
    Cause.PAYDAY: N_("It reaches a payday, so the new patch pays income at once."),
    Cause.HOLES: N_("It leaves fewer squares shut in, where hardly any patch fits."),
    Cause.FILLS: N_("It fills a hole that no other patch can."),
    Cause.BLOCK: N_("It comes closer to the 7×7 tile."),
    Cause.OUTLINE: N_("It leaves the free space less ragged, so that patches fit better."),
    Cause.FITS: N_("It leaves more places for the coming patches."),
    Cause.ANYWHERE: N_("Any free square is as good, since nothing more will be sewn."),
    Cause.FORCED: N_("Nothing can be bought."),
    Cause.TILE_SOON: N_("I expect it to lead to the 7×7 tile."),
    Cause.TILE_DENIED: N_("I expect it to keep the 7×7 tile from the opponent."),
    Cause.TILE_KEEPS: N_("The 7×7 tile can wait: I expect to see it won later all the same."),
    Cause.LEATHER_SOON: N_("I expect it to lead to leather that would go to the opponent."),
    Cause.TAKES: N_("If it is left there, I expect the opponent to buy it."),
    Cause.DENIES: N_("I expect it to keep patch {patch}, a good buy, from the opponent."),
    Cause.BOTH: N_("Patch {patch} can wait: I expect a chance to buy both."),
    Cause.AFFORDS: N_("I expect it to make patch {patch}, a good buy, affordable later."),
    Cause.ROOM: N_("It leaves room for patch {patch}, which I expect on this quilt soon."),
    Cause.LEADS_TO: N_("I expect it to lead to a good buy later: patch {patch}."),
    Cause.SAVES: N_("It saves buttons, which I expect to be useful soon."),
    Cause.SOONER: N_("It saves time, which I expect to be useful soon."),
    Cause.FULLER: N_("I expect it to lead to a fuller quilt."),
    Cause.STARVES: N_("I expect it to leave the opponent poorer patches."),
    Cause.NO_MATTER: N_("I expect any other free square to be about as good."),
}
_PAIRS = {
    frozenset(causes): sentence
    for *causes, sentence in (
        (Cause.BIGGER, Cause.INCOME, N_("It covers more squares, and earns more income.")),
        (Cause.BIGGER, Cause.CHEAPER, N_("It covers more squares, for fewer buttons.")),
        (Cause.BIGGER, Cause.QUICKER, N_("It covers more squares, in less time.")),
        (Cause.INCOME, Cause.CHEAPER, N_("It earns more income, and costs fewer buttons.")),
        (Cause.INCOME, Cause.QUICKER, N_("It earns more income, and takes less time.")),
        (Cause.CHEAPER, Cause.QUICKER, N_("It costs fewer buttons, and takes less time.")),
    )
}


def points(amount: float) -> str:
    """To the nearest whole one, since the search is no surer than that."""
    return trn("{count} point", "{count} points", max(1, round(amount)))


def reasons(position: Position, found: Sequence[Reason], *, by_id: bool = False) -> str:
    """Patches are numbered as in the picture, or else `by_id`, as in a record."""
    if not found:
        return tr("No simple rule explains it: the gain shows only much later.")
    if pair := _PAIRS.get(frozenset(why.cause for why in found)):
        return tr(pair)
    cause, patch = found[0].cause, found[0].patch
    return tr(_REASONS[cause], patch=patch if by_id or not patch else number_of(position, patch))


def pointer(position: Position, found: Sequence[Reason]) -> str | None:
    """Newcomers know only the patches on offer by their numbers."""
    for why in found:
        if why.patch in position.circle[OFFER_SIZE:] and not in_words():
            number = number_of(position, why.patch)
            return "-# " + tr("Patch {number} is in the bottom row.", number=number)
    return None


def number_of(position: Position, patch: int) -> int:
    return position.circle.index(patch) + 1


def patches_named(found: Sequence[Reason], *moves: Move | None) -> list[int]:
    bought = (move.patch for move in moves if isinstance(move, Buy))
    return [*bought, *(why.patch for why in found if why.patch)]


def kind(played: Move, found: Assessment) -> str:
    """Of a mistake, to follow a dot or a colon. It agrees with the better move that is shown."""
    if same_choice(played, found.best):
        return tr("wrong place")
    if isinstance(played, Pass):
        return tr("should have bought")
    return tr("should have passed") if isinstance(found.best, Pass) else tr("wrong patch")


def named(position: Position, move: Move) -> str:
    """As a label, or to follow a colon. Where no picture shows its squares, it names them all."""
    if isinstance(move, Pass):
        return tr("a pass")
    if isinstance(move, Leather):
        return tr("leather at {square}", square=spell(move.squares))
    number = number_of(position, move.patch)
    if in_words():
        return tr("patch {slot} on {squares}", slot=number, squares=spell(move.squares))
    return tr("patch {number}", number=number)


def cost(position: Position, played: Move, found: Assessment) -> str:
    """The one figure of an explanation."""
    lost = points(found.loss)
    if same_choice(played, found.best):
        return tr("**This place loses {points}.**", points=lost)
    if isinstance(played, Buy):
        number = number_of(position, played.patch)
        return tr("**Patch {number} loses {points}.**", number=number, points=lost)
    return tr("**Passing loses {points}.**", points=lost)


def remedy(position: Position, played: Move, found: Assessment) -> str:
    if same_choice(played, found.best):
        better = tr("**Another place is better.**")
    elif isinstance(found.best, Buy):
        number = number_of(position, found.best.patch)
        better = tr("**Patch {number} is better.**", number=number)
    else:
        better = tr("**Passing is better.**")
    return f"{better} {reasons(position, found.why.reasons)}"


def lead_over(position: Position, rival: Move, lead: float) -> str:
    """For a move that is no mere other place for the rival's patch."""
    if isinstance(rival, Buy):
        number = number_of(position, rival.patch)
        if not lead:
            return tr("It is a close call with patch {number}.", number=number)
        return tr("It is {points} better than patch {number}.", points=points(lead), number=number)
    if not lead:
        return tr("It is a close call with passing.")
    return tr("It is {points} better than passing.", points=points(lead))


def praise(position: Position, found: Assessment) -> str:
    assert found.lure is not None
    return f"{lead_over(position, found.lure, found.lead)} {reasons(position, found.why.reasons)}"


def verdict(answer: Move, found: Assessment) -> str:
    """On a move that was tried. It keeps the better one back."""
    if not found.loss:
        return tr("✅ **Good move!** No other is clearly better.")
    lost = points(found.loss)
    return tr("❓ **That loses {points}:** {kind}.", points=lost, kind=kind(answer, found))
