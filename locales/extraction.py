"""Finding the sentences in the source. Babel's own extractor misses those inside f-strings."""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from babel.messages.catalog import Catalog

from locales.languages import FOLDER

_ROOT = FOLDER.parent
_PACKAGES = "bot", "engine", "locales", "renderers"
# How many leading arguments are literal text.
_MARKERS = {"tr": 1, "N_": 1, "Cause": 1, "trn": 2, "trc": 2}
# Discord's limits on text that stands directly in one of these calls.
_ROOM = {"button": 80, "command": 100, "describe": 100, "Group": 100, "option": 100, "menu": 150}
_ROOM |= {"picker": 150, "form": 45}
_ROOM |= dict.fromkeys(("text_field", "choice_field", "ticks_field", "pick_field"), 45)
_ROOM_OF_A_NOTE = 100  # under a field's label
_CONTEXTS = {
    "control": "A button's label: keep it short for phones. At most 80 characters.",
    "option": "The name of a command's option: small letters, no spaces. At most 32 characters.",
    "earlier move": "A button's label. At most 80 characters.",
    "text mode": "A button's label for screen readers. At most 80 characters.",
    "typed": "What people may type for this, with | between the alternatives.",
}
_NOTE = "# Translators: "


def extracted() -> Catalog:
    catalogue = Catalog(
        project="Patchwork for Discord",
        version="1",
        header_comment="# Patchwork for Discord. See docs/developers/translating.md.",
        creation_date=datetime(2026, 12, 29, tzinfo=UTC),  # fixed, so that a run changes nothing
        msgid_bugs_address=" ",
        fuzzy=False,
    )
    for file in sorted(file for name in _PACKAGES for file in (_ROOT / name).rglob("*.py")):
        place = file.relative_to(_ROOT).as_posix(), 0
        for context, sentence, notes in _sentences(file):
            notes += [_CONTEXTS[context]] if context in _CONTEXTS else []
            catalogue.add(sentence, locations=[place], auto_comments=notes, context=context)
    return catalogue


def _sentences(file: Path) -> Iterator[tuple[str | None, str | tuple[str, ...], list[str]]]:
    """Each with its context and its notes."""
    source = file.read_text(encoding="utf-8")
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    room = {
        argument: _ROOM[_name(call)]
        for call in calls
        if _name(call) in _ROOM
        for argument in (*call.args, *(keyword.value for keyword in call.keywords))
    }
    notes_of_fields = (each.value for call in calls for each in call.keywords if each.arg == "note")
    room |= {note: _ROOM_OF_A_NOTE for note in notes_of_fields if note in room}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if _name(call) == "describe":
            yield from (("option", keyword.arg or "", []) for keyword in call.keywords)
        count = _MARKERS.get(_name(call), 0)
        texts = [str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant)]
        if not count or len(texts) < count:
            continue
        notes = _note_above(lines, call.lineno)
        if call in room and _name(call) != "trc":
            notes.append(f"At most {room[call]} characters.")
        if _name(call) == "trc":
            yield texts[0], texts[1], notes
        else:
            yield None, texts[0] if count == 1 else tuple(texts), notes


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or str(getattr(call.func, "attr", ""))


def _note_above(lines: list[str], number: int) -> list[str]:
    above = takewhile(lambda line: line.startswith("#"), map(str.strip, lines[number - 2 :: -1]))
    comment = " ".join(reversed(list(above)))
    return [comment.removeprefix(_NOTE).replace(" # ", " ")] if comment.startswith(_NOTE) else []
