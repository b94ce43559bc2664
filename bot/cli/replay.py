"""`patchwork replay`: check game records, print their results, and draw them."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from engine import records
from engine.position import EMPTY_PENALTY, Position
from engine.records import BadRecord, Record

OK = 0
ILLEGAL = 1
UNREADABLE = 2


def replay(file: str, as_json: bool, pictures: Path | None) -> int:
    status = OK
    try:
        for number, game in enumerate(games_in(file), 1):
            if isinstance(game, BadRecord):
                status = ILLEGAL
                print(refusal(number, game, as_json))
                continue
            positions = game.positions()
            print(json.dumps(_facts(positions[-1])) if as_json else _summary(number, game))
            if pictures and not _draw(positions, pictures, number):
                return UNREADABLE
    except records.Unreadable as error:
        print(f"Can't read {file}: {error}.", file=sys.stderr)
        return UNREADABLE
    return status


def games_in(file: str) -> Iterator[Record | BadRecord]:
    """Raises `Unreadable`."""
    return records.read(records.decode(_bytes(file)))


def _bytes(file: str) -> bytes:
    """One byte past the limit is enough to refuse a file of any size."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(records.MAX_BYTES + 1)
        with open(file, "rb") as stream:
            return stream.read(records.MAX_BYTES + 1)
    except OSError as error:
        raise records.Unreadable(f"{error.strerror}; name a file of game records") from None


def refusal(number: int, error: BadRecord, as_json: bool) -> str:
    if as_json:
        return json.dumps({"illegal_move": error.move, "error": str(error)})
    what = f"move {error.move}" if error.move else "the set-up"
    return f"Game {number}: {what} is illegal, {records.printable(str(error))}"


def _facts(position: Position) -> dict[str, object]:
    return {
        "finished": position.finished,
        "winner": None if position.winner is None else position.winner + 1,
        "players": [
            {
                "buttons": player.buttons,
                "income": player.income,
                "time": player.time,
                "empty": position.empty(seat),
                "bonus": player.has_bonus,
                "score": position.score(seat),
            }
            for seat, player in enumerate(position.players)
        ],
    }


def _summary(number: int, game: Record) -> str:
    position = game.positions()[-1]
    if position.winner is None:
        state = f"unfinished, player {position.mover + 1} to move"
    else:
        tie = " the tie, by finishing first" if position.score(0) == position.score(1) else ""
        state = f"player {position.winner + 1} wins{tie}"
    lines = [f"Game {number} ({position.variant.name}, moves: {len(game.moves)}): {state}"]
    for seat, player in enumerate(position.players):
        tile = f" + {position.bonus(seat)} tile" if player.has_bonus else ""
        start = f" + {position.head_start(seat)} head start" if position.head_start(seat) else ""
        lines.append(
            f"  Player {seat + 1}: {player.buttons} buttons{tile}{start} - "
            f"{EMPTY_PENALTY} x {position.empty(seat)} empty = {position.score(seat)}"
        )
    return "\n".join(lines)


def _draw(positions: list[Position], folder: Path, game: int) -> bool:
    import renderers

    theme = renderers.THEMES[0]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for move, position in enumerate(positions):
            pictures = renderers.table(position, theme)
            if position.finished:
                pictures = (renderers.result(position, position.winner, theme),)
            for picture in pictures:
                (folder / f"game{game:02}-move{move:02}-{picture.name}").write_bytes(picture.data)
    except OSError as error:
        print(f"Can't write to {folder}: {error.strerror}; name another folder.", file=sys.stderr)
        return False
    return True
