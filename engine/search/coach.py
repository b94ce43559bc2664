"""Judging moves in points, and giving hints. Importing this compiles or loads the kernel.

Its seconds are amounts of work, so an answer is the same on any machine and under any load.
"""

from dataclasses import dataclass, replace

from engine.ledger import at_a_glance, gain
from engine.moves import Buy, Leather, Move, Pass
from engine.position import Position
from engine.reasons import Cause, Reason, against_passing
from engine.search.answers import (
    CLOSER,
    NOISE,
    Assessment,
    Explanation,
    Hint,
    Option,
    Ranking,
    same_choice,
)
from engine.search.explaining import explain
from engine.search.player import memory
from engine.search.root import MAX_DEPTH, Analysis, Finding, Root

# The seeds differ, so that the two looks make different guesses at the blue patches.
_HINT_SEED = 0
_FIRST_SEED = 1
_GLANCE = 1 / 8  # of the first look, for a choice that was neither made nor the best
_RANKED = 3


@dataclass(frozen=True, slots=True)
class _Look:
    root: Root
    whole: Analysis
    played: Finding

    @property
    def solved(self) -> bool:
        return self.whole.solved and self.played.proven

    @property
    def margin(self) -> float:
        return _points(self.whole.best, self.solved)

    @property
    def loss(self) -> float:
        return max(0.0, self.margin - _points(self.played, self.solved))


def _points(finding: Finding, solved: bool) -> float:
    """An exact margin is whole, once the quarter point for the tie-break is taken off."""
    return float(round(finding.margin)) if solved else finding.margin


def _look(position: Position, played: Move, seconds: float, seed: int) -> _Look:
    root = Root(memory(position.variant), position, seed, None)
    whole = root.analyse(seconds)
    same = whole.best.move == played
    return _Look(root, whole, whole.best if same else _best_of(root, whole, [played], seconds))


def _best_of(root: Root, whole: Analysis, moves: list[Move], seconds: float) -> Finding:
    """Searched as deep as the best of all was."""
    depth = MAX_DEPTH if whole.solved else whole.depth
    return root.analyse(seconds * (CLOSER if whole.solved else 1), depth, among=moves).best


def assess(position: Position, played: Move, seconds: float) -> Assessment:
    """What a move lost. Raises an `IllegalMove` if the rules refuse it.

    A loss counts only if it is exact, or if a second and deeper look finds it too. That look is
    the very search that gives a hint, so a hint's move is never blamed.
    """
    position.play(played)
    noise = NOISE[position.variant.box]
    look = _look(position, played, seconds, _FIRST_SEED)
    if not look.solved and look.loss >= noise / 2:
        first = look
        look = _look(position, played, CLOSER * seconds, _HINT_SEED)
        sure = look.loss >= noise and first.loss + look.loss >= 2 * noise
    else:
        sure = False
    if not (look.loss if look.solved else sure):
        options = _options(look, look.played, seconds)
        sound = Assessment(played, round(look.margin, 1), solved=look.solved, options=options)
        return _with_praise(position, sound, look, seconds)
    best = look.whole.best.move
    well_placed = look.played
    placing = 0.0
    if same_choice(best, played):
        well_placed = look.whole.best
        placing = look.loss
    elif not isinstance(played, Pass):
        [places] = (moves for moves in look.root.choices() if played in moves)
        found = _best_of(look.root, look.whole, places, seconds)
        saved = _points(found, look.solved) - _points(look.played, look.solved)
        if saved >= (1 if look.solved else noise / 2):
            well_placed = found
            placing = min(saved, look.loss)
    if not look.solved and look.loss - placing < noise / 2:
        placing = look.loss  # the choice is as good as any
    if placing == look.loss:
        best = well_placed.move
    options = _options(look, well_placed, seconds)
    choosing = look.loss - placing
    why = explain(position, best, played, choosing, seconds, by_place=placing > choosing)
    margin, loss, placing = (round(each, 1) for each in (look.margin, look.loss, placing))
    return Assessment(best, margin, loss, placing, look.solved, why, options)


def _options(look: _Look, chosen: Finding, seconds: float) -> tuple[Option, ...]:
    """A mere glance at a choice can't put it above the best."""
    found = [look.whole.best]
    found += [] if same_choice(chosen.move, found[0].move) else [chosen]
    for moves in look.root.choices():
        if not any(known.move in moves for known in found):
            found.append(_best_of(look.root, look.whole, moves, _GLANCE * seconds))
    margins = (round(min(_points(each, each.proven), look.margin), 1) for each in found)
    options = map(Option, (each.move for each in found), margins)
    return tuple(sorted(options, key=lambda option: -option.margin))


def _with_praise(position: Position, sound: Assessment, look: _Look, seconds: float) -> Assessment:
    """A move is hard to find if the rule of thumb points to another, which is clearly worse."""
    played = sound.best
    noise = NOISE[position.variant.box]
    lure, guess = max(sound.options, key=lambda option: at_a_glance(position, option.move))
    tempts = not same_choice(lure, played) and (
        at_a_glance(position, lure) > at_a_glance(position, played)
    )
    if not tempts or look.played.margin - guess < noise:
        return sound
    [places] = (moves for moves in look.root.choices() if lure in moves)
    found = _best_of(look.root, look.whole, places, seconds)
    lead = _points(look.played, look.solved) - _points(found, look.solved)
    if lead < 1.5 * noise:
        return sound
    why = explain(position, played, found.move, lead, seconds)
    return replace(sound, why=why, lure=found.move, lead=round(lead, 1))


def hint(position: Position, seconds: float) -> Hint:
    """The move that `assess` takes for the best at these `seconds`, and what decided it."""
    if position.must_pass:
        return Hint(Pass(), why=Explanation((Reason(Cause.FORCED),), (Pass(),)))
    root = Root(memory(position.variant), position, _HINT_SEED, None)
    whole = root.analyse(CLOSER * seconds)
    best = whole.best.move
    choices = root.choices()
    wins_tile = position.step(best)[1].bonus_won
    if isinstance(best, Leather):
        # Against the least likely square, so that a close call means that any will do.
        others = [move for move in choices[0] if move != best][-1:] or [best]
    else:
        others = [m[0] for m in choices if not wins_tile and position.step(m[0])[1].bonus_won]
        others = others or [move for moves in choices if best not in moves for move in moves]
    rival = _best_of(root, whole, others, CLOSER * seconds)
    solved = whole.solved and rival.proven
    lead = _points(whole.best, solved) - _points(rival, solved)
    lead = lead if lead >= (1 if solved else NOISE[position.variant.box] / 2) else 0
    why = explain(position, best, rival.move, lead, seconds)
    causes = {reason.cause for reason in why.reasons}
    if wins_tile:
        why = replace(why, reasons=(Reason(Cause.TILE),))
    elif isinstance(best, Leather) and not lead and not causes & {Cause.FILLS, Cause.ANYWHERE}:
        why = replace(why, reasons=(Reason(Cause.NO_MATTER),))
    elif isinstance(best, Buy) and not causes and gain(position, best) > 0:
        why = replace(why, reasons=(Reason(against_passing(position, best)),))
    return Hint(best, rival.move, round(lead, 1), why)


def rank(position: Position, seconds: float, tried: Move | None = None) -> Ranking:
    """The three best choices, each in its best place. With fewer, further places fill the list."""
    root = Root(memory(position.variant), position, _HINT_SEED, None)
    whole = root.analyse(seconds / 2)
    rest = [moves for moves in root.choices() if whole.best.move not in moves]
    share = seconds / 2 / max(_RANKED - 1, len(rest))
    found = [whole.best, *(_best_of(root, whole, moves, share) for moves in rest)]
    while len(found) < _RANKED:
        listed = {each.move for each in found}
        if not (left := [m for moves in root.choices() for m in moves if m not in listed]):
            break
        found.append(_best_of(root, whole, left, share))
    if tried and all(each.move != tried for each in found):
        found.append(_best_of(root, whole, [tried], share))
    solved = whole.solved and all(each.proven for each in found)
    top = _points(whole.best, solved)
    options = [Option(each.move, round(min(top, _points(each, solved)), 1)) for each in found]
    ranked = sorted(options, key=lambda option: -option.margin)
    # Another place for a listed patch is left out, unless there is room.
    firsts = [o for o in ranked if o is next(p for p in ranked if same_choice(p.move, o.move))]
    kept = [*firsts, *(o for o in ranked if o not in firsts)][:_RANKED]
    best = tuple(option for option in ranked if option in kept)
    return Ranking(best, solved, next((o for o in options if o.move == tried), None))


def assess_listed(position: Position, played: Option, among: Ranking, seconds: float) -> Assessment:
    """As `assess`, but by the figures of a ranking that has the move, so that the two agree."""
    best, margin = among.options[0]
    loss = round(margin - played.margin, 1)
    if loss < (1 if among.solved else NOISE[position.variant.box]):
        return Assessment(played.move, margin, solved=among.solved)
    placed = (each.margin for each in among.options if same_choice(each.move, played.move))
    placing = round(max([played.margin, *placed]) - played.margin, 1)
    why = explain(position, best, played.move, loss, seconds, by_place=placing > loss / 2)
    return Assessment(best, margin, loss, placing, among.solved, why)
