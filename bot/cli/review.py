"""`patchwork review`: what each move of some game records lost, and why."""

import json
import sys
from collections.abc import Sequence

from bot.cli.replay import ILLEGAL, OK, UNREADABLE, games_in, refusal
from bot.features.coach import lesson_words, words
from bot.features.coach.rules import Review, ReviewedGame, Source, SourceKind
from bot.game.model.seats import Open
from bot.hosting.reports import progress_bar
from engine import records
from engine.records import BadRecord, Record
from engine.search.answers import Assessment
from engine.search.cache import COMPILING, is_compiled


def review(file: str, as_json: bool, seconds: float) -> int:
    status = OK
    try:
        for number, game in enumerate(games_in(file), 1):
            if isinstance(game, BadRecord):
                status = ILLEGAL
                print(refusal(number, game, as_json), flush=True)
                continue
            found = _assessed(game, number, seconds)
            print(_json(game, found) if as_json else _report(number, game, found), flush=True)
    except records.Unreadable as error:
        print(f"Can't read {file}: {error}.", file=sys.stderr)
        return UNREADABLE
    return status


def _assessed(game: Record, number: int, seconds: float) -> list[Assessment]:
    if number == 1 and not is_compiled():
        print(COMPILING, file=sys.stderr)
    from engine.search.coach import assess

    found = []
    with progress_bar(f"Game {number}") as progress:
        for position, move in zip(game.positions(), game.moves, strict=False):
            found.append(assess(position, move, seconds))
            progress(len(found), len(game.moves))
    return found


def _json(game: Record, found: Sequence[Assessment]) -> str:
    each = zip(game.positions(), game.moves, found, strict=False)
    moves = [
        {
            "number": number,
            "player": position.mover + 1,
            "played": str(played),
            "best": str(judged.best),
            "loss": judged.loss,
        }
        for number, (position, played, judged) in enumerate(each, 1)
    ]
    return json.dumps({"moves": moves})


def _report(number: int, game: Record, found: Sequence[Assessment]) -> str:
    reviewed = ReviewedGame(Source(SourceKind.UPLOADED, number), game, (Open(), Open()), "")
    whole = Review(reviewed, found)
    lines = [f"Game {number} ({game.deal.variant.name}, moves: {len(game.moves)})"]
    for seat in (0, 1):
        lesson = whole.lesson(seat)
        parts = ", ".join(f"{part} {points:+}" for part, points in lesson.parts.items())
        lines.append(f"  Player {seat + 1}: margin {lesson.margin:+} ({parts})")
        if lesson.habit:
            lines.append(f"    Costliest habit: {lesson_words.habit_name(lesson.habit)}")
        for index in whole.mistakes(seat):
            position = reviewed.positions[index]
            played = game.moves[index]
            judged = found[index]
            lines += [
                f"    Move {index + 1}: {judged.loss:.1f}, {words.kind(played, judged)}",
                f"      Played: {played}",
                f"      Better: {judged.best}",
                f"      {words.reasons(position, judged.why.reasons, by_id=True)}",
            ]
    return "\n".join(lines)
