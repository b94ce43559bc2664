"""What the mover can do, and where each move leads, since the page can't work that out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.features.board.rules import Piece
from bot.features.board.web import rich
from bot.game.words import spoken, story
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Position
from engine.shapes import placements
from engine.squares import cells_of, whole
from engine.variants import LEATHER, Patch
from locales import tr, trn

_SUGGESTIONS = 12  # for each patch


def choices(
    position: Position, players: Sequence[str], name_of: Callable[[int], str], *, ranked: bool
) -> dict[str, Any]:
    """`players` are as `names.readable` gives them. Without `ranked`, there are no suggestions."""

    def outlook(move: Move) -> dict[str, Any]:
        told = rich.lines(_outlook(position, move, players), name_of)
        return {"space": position.step(move)[1].end, "outlook": told}

    def choice(patch: Patch) -> dict[str, Any]:
        if patch.id and (why_not := spoken.obstacle(position, patch)):
            return {"obstacle": why_not}
        fitting = Fitting(position, position.mover, patch, ranked)
        best = fitting.fits[:_SUGGESTIONS] if ranked else ()
        pieces = [(*Piece.covering(position.variant, patch.id, each),) for each in best]
        return {"suggestions": pieces, **outlook(fitting.move_to(fitting.fits[0]))}

    if position.leather_owed:
        return {"patches": {"0": choice(LEATHER)}, "pass": None, "tile": _gaps(position)}
    return {
        "patches": {str(patch.id): choice(patch) for patch in position.offer},
        "pass": {"earns": story.gain(position.step(Pass())[1]), **outlook(Pass())},
        "tile": _gaps(position),
    }


def _outlook(position: Position, move: Move, players: Sequence[str]) -> tuple[str, str]:
    """Return where a move leads, wherever its patch goes."""
    after, effect = position.step(move)
    player = after.players[effect.seat]
    figures = trn(
        "Then: {count} button, space {space}, income {income}",
        "Then: {count} buttons, space {space}, income {income}",
        player.buttons,
        space=player.time,
        income=player.income,
    )
    # Who follows is decided once the leather is sewn.
    later = replace(after, leather_owed=0) if effect.leather_won else after
    news = [tr("**You win leather.**")] * bool(effect.leather_won)
    if later.finished:
        news.append(tr("The game ends."))
    elif later.mover == effect.seat:
        news.append(tr("You move again."))
    else:
        news.append(tr("{who} moves next.", who=players[later.mover]))
    return f"**{figures}**", " ".join(news)


def _gaps(position: Position) -> list[list[tuple[int, int]]]:
    """Return the sets of squares, of those that one patch could cover, that win the tile."""
    variant = position.variant
    if position.bonus_gap(position.mover) is None:
        return []
    largest = max(patch.area for patch in (LEATHER, *position.offer))
    filled = position.players[position.mover].filled
    gaps = {block & ~filled for block in placements(whole(variant.bonus_side), variant.side)}
    return [[*cells_of(gap)] for gap in gaps if gap.bit_count() <= largest]
