"""Queries on the players' planning boards."""

from contextlib import suppress

from sqlalchemy import literal, select
from sqlalchemy.exc import IntegrityError

from bot.db.database import Database
from bot.db.soundness import SPOILT, fault, report
from bot.features.planning.rules import Planned
from bot.features.planning.schema import plans
from bot.game.store.schema import turns
from engine.shapes import placements
from engine.variants import Variant


def planned(entry: str) -> Planned:
    """Raises one of `SPOILT`."""
    patch, squares, *skips = entry.split(":")
    return Planned(int(patch), int(squares, 16), *map(int, skips))


class PlanQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, game_id: int, seat: int, variant: Variant) -> tuple[Planned, ...]:
        """Leaves out what can't be read."""
        query = select(plans.c.patches).filter_by(game_id=game_id, seat=seat)
        text = await self._database.scalar(query)
        laid = []
        entries = str(text or "").split()
        for entry in entries:
            with suppress(*SPOILT):
                sewn = planned(entry)
                if sewn.squares in placements(variant.patch(sewn.patch).shape, variant.side):
                    laid.append(sewn)
        if len(laid) < len(entries):
            report(fault(plans, {"game_id": game_id, "seat": seat}, ["patches"]))
        return tuple(laid)

    async def save(self, game_id: int, seat: int, laid: tuple[Planned, ...]) -> None:
        """Does nothing if the game has ended meanwhile."""
        text = " ".join(f"{patch}:{squares:x}:{skips}" for patch, squares, skips in laid)
        row = select(turns.c.game_id, literal(seat), literal(text)).filter_by(game_id=game_id)
        new = self._database.insert(plans).from_select(plans.c.keys(), row)
        new = new.on_conflict_do_update(index_elements=["game_id", "seat"], set_={"patches": text})
        with suppress(IntegrityError):
            await self._database.execute(new)
