"""A control is a Discord button or menu. Each is a type here, and is carried by its id.

An id is `pw:ACTION` and then the control's fields in order, as hexadecimal numbers:
`Buy(game=18, step=3, slot=2)` is `pw:buy:12:3:2`. A menu's choice replaces the last number.

Posted controls outlive a release, so an action never changes its fields, nor an enum a number.
To change a control, add a new one and delete the old. A tap on that then makes no move, and
brings its table up to date.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache
from typing import ClassVar, dataclass_transform, get_type_hints

from bot.game.services.refusals import LostWithDatabase
from bot.game.words.refusals import Refusal

_ID = re.compile(r"pw:([a-z-]{1,20})((?::[0-9a-f]{1,23}){0,8})")
ACTIONS: dict[str, type["Control"]] = {}


class Gesture(Flag):
    """What a tap does, if doing it twice would matter."""

    NONE = 0
    SEW = auto()
    PASS = auto()
    UNDO = auto()
    PANEL = auto()  # the next panel has a confirmation or the opposite switch in its place
    NEW_GAME = auto()  # its control stays where it is, and stays valid


@dataclass_transform(frozen_default=True)
class Control:
    """A subclass names its action, and declares fields that are `int`, `bool` or an `IntEnum`.

    It names a `gesture` if a double tap could do it twice, or could land on its confirmation.
    """

    action: ClassVar[str]
    gesture: ClassVar[Gesture]
    _template: ClassVar[str]
    _fields: ClassVar[dict[str, Callable[[int], int]]]

    def __init_subclass__(cls, action: str = "", gesture: Gesture = Gesture.NONE) -> None:
        dataclass(frozen=True)(cls)
        if not action:
            return  # it only holds the first fields of others
        assert action not in ACTIONS, f"two controls are named {action}"
        hints = get_type_hints(cls)
        cls.action = action
        cls.gesture = gesture
        cls._fields = {name: hints[name] for name in hints if name not in Control.__annotations__}
        cls._template = f"pw:{action}" + ":%x" * len(cls._fields)
        ACTIONS[action] = cls

    @property
    def stored_ids(self) -> dict[str, int]:
        """The ids that it carries, by table, which may have gone with a lost database."""
        return {}

    def when_lost(self) -> Refusal:
        return LostWithDatabase()

    def __str__(self) -> str:
        return self._template % tuple(vars(self).values())


class OfGame(Control):
    game: int

    @property
    def stored_ids(self) -> dict[str, int]:
        return {"games": self.game}


class AtStep(OfGame):
    step: int  # names the position that the control was drawn for


@lru_cache(maxsize=256)  # a tap's id is read for its rank, and again for its handler
def parse(custom_id: str, choice: str | None = None) -> Control | None:
    """The control behind a click, or None for an id that this release never posts."""
    if choice is not None:
        if ":" in choice:
            return None
        custom_id = f"{custom_id.rpartition(':')[0]}:{choice}"
    found = _ID.fullmatch(custom_id)
    if found is None or (kind := ACTIONS.get(found[1])) is None:
        return None
    pairs = zip(kind._fields.values(), found[2].split(":")[1:], strict=True)
    try:
        return kind(*[convert(int(number, 16)) for convert, number in pairs])
    except ValueError:
        return None
