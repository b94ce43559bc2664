"""A tournament's games. Each tells its tournament of its start and its end in the same commit."""

from sqlalchemy import bindparam, select, update

from bot.model.events import Change
from bot.model.terms import Fixture
from bot.model.tournaments.match import Leg, LegEnd
from bot.model.tournaments.plan import title
from bot.store.database import Database
from bot.store.prepared import Prepared, Write
from bot.store.schema import legs, matches, tournaments
from bot.store.tournament_rows import leg_columns

_first = legs.alias()
_FIXTURE = Prepared(
    select(*tournaments.c["id", "name", "edition", "legs"], matches.c.round)
    .add_columns(legs.c.match_number, legs.c.number, _first.c.margin, _first.c.ending)
    .join_from(legs, tournaments)
    .join(matches, matches.c.tournament_id == tournaments.c.id)
    .join(_first, _first.c.tournament_id == tournaments.c.id)
    .where(legs.c.game_id == bindparam("game"), matches.c.number == legs.c.match_number)
    .where(_first.c.match_number == legs.c.match_number, _first.c.number == 1)
)


async def fixture_of(database: Database, game_id: int) -> Fixture | None:
    for row in await database.fetch(_FIXTURE, game=game_id):
        tournament, name, edition, in_all, round_, match, leg, margin, ending = row
        met = leg > 1 and ending == LegEnd.PLAYED
        lead = -margin if met else 0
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
    counted = {"version": tournaments.c.version + 1, "news": tournaments.c.news + 1}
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
