"""A tournament's games. Each tells its tournament of its start and its end in the same commit."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select, update

from bot.model.events import Change
from bot.model.terms import Fixture
from bot.model.tournaments.match import Leg, LegEnd
from bot.model.tournaments.plan import title
from bot.store.database import Database
from bot.store.prepared import Prepared, Write
from bot.store.schema import legs, matches, tournaments
from bot.store.soundness import one_more, salvaged, sound
from bot.store.tournament_rows import leg_columns

_first = legs.alias()
FIXTURE = Prepared(
    select(*tournaments.c["id", "name", "edition", "legs"], matches.c.round)
    .add_columns(legs.c.match_number, legs.c.number, _first.c.margin, _first.c.ending)
    .join_from(legs, tournaments)
    .join(matches, matches.c.tournament_id == tournaments.c.id)
    .join(_first, _first.c.tournament_id == tournaments.c.id)
    .where(legs.c.game_id == bindparam("game"), matches.c.number == legs.c.match_number)
    .where(_first.c.match_number == legs.c.match_number, _first.c.number == 1)
    .where(sound(legs, "match_number", "number"))
)


async def fixture_of(database: Database, game_id: int) -> Fixture | None:
    return fixture_from(await database.fetch(FIXTURE, game=game_id))


def fixture_from(found: Sequence[Sequence[Any]]) -> Fixture | None:
    """A bad value of the tournament's is only shown here, so the game goes on with a stand-in."""
    for tournament, name, edition, in_all, round_, match, leg, margin, ending in found:
        plan = {"id": tournament, "name": name, "edition": edition, "legs": in_all}
        _, name, edition, in_all = salvaged(tournaments, plan, legs=2).values()
        round_ = salvaged(matches, {"tournament_id": tournament, "round": round_}, round=1)["round"]
        met = leg > 1 and ending == LegEnd.PLAYED
        lead = -salvaged(legs, {"margin": margin})["margin"] if met else 0
        return Fixture(tournament, title(name, edition), round_, match, leg, in_all, lead, met)
    return None


def writes(database: Database, game_id: int, change: Change, now: float) -> list[Write]:
    """None for a change that the tournament need not know of, such as a move."""
    if (fixture := change.game.origin.fixture) is None:
        return []
    leg = Leg.of(change.after, game_id, fixture.leg)
    if change.before and leg == Leg.of(change.before, game_id, fixture.leg):
        return []
    this = tournaments.c.id == fixture.tournament
    counted = {name: one_more(tournaments.c[name]) for name in ("version", "news")}
    version = select(tournaments.c.version).where(this).scalar_subquery()
    values = {**leg_columns(leg), "changed_in": version}
    new = database.insert(legs).values(
        game_id=game_id,
        tournament_id=fixture.tournament,
        match_number=fixture.match,
        number=fixture.leg,
        **values,
    )
    return [
        Write(Prepared(update(tournaments).where(this).values(**counted, due_at=now))),
        Write(Prepared(new.on_conflict_do_update(index_elements=["game_id"], set_=values))),
    ]
