"""A place in a study as the page gets it: a game's state, with `study` added."""

from collections.abc import Callable
from dataclasses import dataclass
from zlib import crc32

from bot.features.board.rules import Piece
from bot.features.board.web import rich
from bot.features.board.web.choices import choices
from bot.features.board.web.state import Json, holdings
from bot.features.board.web.study.place import Node, token
from bot.features.coach import words
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Review
from bot.game.model.seats import Open
from bot.game.words import names
from engine.moves import Buy, Leather, Move
from engine.position import Position
from engine.search.answers import Assessment, Option, Ranking
from engine.squares import spell
from locales import tenths, tr, trc, trn
from renderers.track import track_alt
from renderers.words import seat_name


@dataclass(slots=True)
class Findings:
    """What the engine has to say so far."""

    review: Review | None = None
    reviewed_moves: int = 0  # while there is none
    ranking: Ranking | None = None
    is_final: bool = False
    verdict: Assessment | None = None


def position_part(
    node: Node, review: Review | None, user: int | None, name_of: Callable[[int], str]
) -> Json:
    """Return what stays the same while the search deepens. The mover's quilt is the near one."""
    reviewed = node.reviewed
    position = node.position
    is_answered = node.solving and bool(node.line)
    may_move = not (position.finished or is_answered)
    before = node.positions[-2:][0]
    near = position.mover if may_move else before.mover
    who = [
        seat_name(number) if isinstance(seat, Open) else names.readable(seat)
        for number, seat in enumerate(reviewed.seats)
    ]
    shown = ["".join(str(text) for _, text in rich.lines([each], name_of)[0]) for each in who]
    # Where the place is the puzzle, suggestions would give it away.
    puzzle = review.assessments[node.at] if review and node.solving else None
    suggests = puzzle is None or not puzzle.is_mostly_placing
    line = "".join(token(position.variant, move) for move in node.line)
    return {
        "version": 0,
        "step": crc32(f"{node.at} {line} {node.solving}".encode()),
        "me": near,
        "mover": position.mover if may_move else None,
        "heading": rich.lines([pages.heading(reviewed)], name_of),
        "players": [
            holdings(position, seat)
            | {"name": shown[seat], "known": len(before.players[seat].sewn)}
            for seat in (0, 1)
        ],
        "onTop": position.last_mover,
        "leather": position.leather,
        "track": track_alt(position),
        "coming": position.coming,
        "offered": len(position.offer),
        "clock": {"left": [None, None], "runs": None},
        "moves": len(node.positions) - 1,
        "recent": [],
        "turn": [],
        "notices": [],
        "request": None,
        "can": ["lesson", *["play-on"] * bool(user and may_move)],
        "choices": choices(position, who, name_of, ranked=suggests) if may_move else None,
        "plan": {"laid": [], "steps": [], "most": 0},
        "result": None,
        "study": {"at": node.at, "line": line, "solving": node.solving},
    }


def findings_part(
    node: Node, found: Findings, user: int | None, name_of: Callable[[int], str]
) -> Json:
    review = found.review
    total = len(node.reviewed.record.moves)
    marks = [
        (index, seat, review.assessments[index].loss)
        for seat in (0, 1)
        for index in (review.mistakes(seat) if review else ())
        if review
    ]
    own = node.reviewed.seat_of(user) if user else None
    to_solve = [i for i, seat, _ in marks if seat == own] or [index for index, _, _ in marks]
    blamed = node.then if found.verdict and found.verdict.loss else None
    ranking = found.ranking
    options = [*ranking.options] if ranking else []
    if ranking and blamed and (option := ranking.option(blamed)) and option not in options:
        options.append(option)
    return {
        "total": total,
        "where": _where(node, total) if review else _progress(found, total),
        "margins": review.margins if review else [],
        "marks": marks,
        "mistakes": sorted(to_solve),
        "best": [
            _option(node.position, each) | {"blamed": each.move == blamed} for each in options
        ],
        "final": found.is_final,
        "right": found.verdict and not found.verdict.loss,
        "told": rich.lines(_told(node, found), name_of),
    }


def _where(node: Node, total: int) -> str:
    if node.line and not node.solving:
        return tr("Your branch from move {number}", number=node.at + 1)
    if node.at == total:
        return tr("The end")
    return tr("Move {number} of {total}", number=node.at + 1, total=total)


def _progress(found: Findings, total: int) -> str:
    return tr("Reviewing move {move} of {total}…", move=found.reviewed_moves + 1, total=total)


def _option(position: Position, option: Option) -> Json:
    move, margin = option
    label = trc("control", "Pass")
    if isinstance(move, Buy):
        label = tr("Patch {number}", number=words.number_of(position, move.patch))
    elif isinstance(move, Leather):
        label = spell(move.squares)
    piece = Piece.of_move(position.variant, move)
    sign = "+" if margin > 0 else "−" if margin < 0 else ""
    return {"label": label, "worth": sign + tenths(abs(margin)), "piece": piece and (*piece,)}


def _told(node: Node, found: Findings) -> list[str]:
    position = node.position
    if node.solving and not node.line:
        who = pages.player(node.reviewed, position.mover)
        return [tr("**Find a better move for {who}.**", who=who), _to_beat(node, found.review)]
    if (judged := node.judged) is None:
        return [_ending(node)]
    before, move = judged
    if node.then:
        return _of_next(node, before, move, found.verdict)
    verdict = words.verdict(move, found.verdict) if found.verdict else f"**{tr('Thinking…')}**"
    if node.solving:
        return [verdict]
    return [verdict, _ending(node)]


def _to_beat(node: Node, review: Review | None) -> str:
    if review is None or not (lost := review.assessments[node.at].loss):
        return ""
    return tr("The one that was played loses {points}.", points=words.points(lost))


def _ending(node: Node) -> str:
    end = node.position
    if end.winner is None:
        return tr("{who} moves next.", who=pages.player(node.reviewed, end.mover))
    winner = pages.player(node.reviewed, end.winner)
    if not (lead := abs(end.score(0) - end.score(1))):
        return tr("🏆 **{winner} wins** the tie, by finishing first.", winner=winner)
    return trn(
        "🏆 **{winner} wins** by {count} point.",
        "🏆 **{winner} wins** by {count} points.",
        lead,
        winner=winner,
    )


def _of_next(node: Node, position: Position, move: Move, found: Assessment | None) -> list[str]:
    named = words.named(position, move)
    if node.judges_the_game:
        first = tr("Played: {move}.", move=named)
    else:
        first = tr("Your branch: {move}.", move=named)
    if found is None:
        return [first]
    if found.loss:
        cost = tr("**It loses {points}.**", points=words.points(found.loss))
        return [f"{first} {cost}", words.remedy(position, move, found).replace("**", "")]
    if found.lure:
        return [f"{first} {tr('**Well found!**')}", words.praise(position, found)]
    if position.must_pass:
        return [first, tr("Nothing can be bought.")]
    return [first, tr("I find nothing clearly better.")]
