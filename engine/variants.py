"""The variants of the game are loaded from `data/EDITION.REVISION.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count

from engine.causes import Cause
from engine.squares import drawn

_EDITIONS = {
    "classic": "classic",
    "classic-2014": "classic",
    "express": "express",
    "halloween": "halloween",
}
_BOXES = {"classic": "classic", "express": "express", "halloween": "classic"}  # by edition
NAMES = tuple(_EDITIONS)


class UnknownVariant(ValueError):
    """There is no such variant, or no such revision of it."""


@dataclass(frozen=True, slots=True)
class Patch:
    """A patch costs buttons and time, and pays its income on each payday. `shape` is a mask."""

    id: int
    cost: int
    time: int
    income: int
    shape: int
    blue: bool = False

    def __hash__(self) -> int:
        """Hash the id alone, since a picture looks up dozens of sprites by patch."""
        return self.id

    @property
    def area(self) -> int:
        return self.shape.bit_count()


LEATHER = Patch(id=0, cost=0, time=0, income=0, shape=1)


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """This is one revision of one variant.

    `load` returns a single object for each, so `is` compares them.
    """

    name: str
    revision: int
    edition: str  # variants of one edition have the same patches, at the same prices
    box: str  # those of one box have the same quilt and track, and are rated together
    side: int
    start_buttons: int
    last_space: int
    income_spaces: tuple[int, ...]
    leather_spaces: tuple[int, ...]
    bonus_side: int  # 0 where there is no tile
    bonus_points: int
    offered_last: int
    reserve_joins_at: int
    patches: Mapping[int, Patch]

    @property
    def circle_ids(self) -> tuple[int, ...]:
        return tuple(patch.id for patch in self.patches.values() if not patch.blue)

    @property
    def reserve_ids(self) -> tuple[int, ...]:
        return tuple(patch.id for patch in self.patches.values() if patch.blue)

    def patch(self, patch_id: int) -> Patch:
        """Return the patch that has this id. Leather has the id 0."""
        return self.patches[patch_id] if patch_id else LEATHER

    def paydays(self, start: int, end: int) -> int:
        """Return how many income spaces a token reaches on its way from `start` to `end`."""
        return sum(start < space <= end for space in self.income_spaces)

    def __repr__(self) -> str:
        return f"load({self.name!r}, {self.revision})"

    def __reduce__(self) -> tuple[object, tuple[str, int]]:
        return load, (self.name, self.revision)


def load(name: str, revision: int | None = None) -> Variant:
    """Return a variant at the given revision or at its newest, or raise `UnknownVariant`."""
    if name not in _EDITIONS:
        raise UnknownVariant(
            Cause(
                "there is no variant '{name}'; choose {known}",
                name=name[:30],
                known=", ".join(NAMES),
            )
        )
    newest = _newest(_EDITIONS[name])
    if revision is not None and not 1 <= revision <= newest:
        raise UnknownVariant(
            Cause(
                "this release has no revision {number} of {name}; upgrade it",
                number=revision,
                name=name,
            )
        )
    return _read(name, revision or newest)


@cache
def _newest(edition: str) -> int:
    data = files("engine") / "data"
    return next(n for n in count() if not (data / f"{edition}.{n + 1}.toml").is_file())


@cache
def _read(name: str, revision: int) -> Variant:
    edition = _EDITIONS[name]
    data = tomllib.loads((files("engine") / f"data/{edition}.{revision}.toml").read_text("utf-8"))
    return Variant(
        name=name,
        revision=revision,
        edition=edition,
        box=_BOXES[edition],
        side=data["side"],
        start_buttons=data["start_buttons"],
        last_space=data["last_space"],
        income_spaces=tuple(data["income_spaces"]),
        leather_spaces=tuple(data["leather_spaces"][name]),
        bonus_side=data.get("bonus_side", 0),
        bonus_points=data.get("bonus_points", 0),
        offered_last=data["offered_last"],
        reserve_joins_at=data.get("reserve_joins_at", 0),
        patches={
            patch_id: Patch(patch_id, cost, time, income, drawn(shape), blue=pile == "reserve")
            for pile in ("patches", "reserve")
            for patch_id, cost, time, income, shape in data.get(pile, ())
        },
    )
