"""A tournament's games. Each tells its tournament of its start and its end in the same commit."""

from sqlalchemy import bindparam, select, update

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.db.soundness import one_more, salvaged, sound
from bot.features.tournaments.queries.rows import leg_columns
from bot.features.tournaments.rules.format import title
from bot.features.tournaments.rules.match import Leg, LegEnd
from bot.features.tournaments.schema import legs, matches, tournaments
from bot.game.model.outbox import Change
from bot.game.model.terms import TournamentOrigin

_first = legs.alias()
_ORIGIN = Prepared(
    select(*tournaments.c["id", "name", "edition", "legs"], matches.c.round)
    .add_columns(legs.c.match_number, legs.c.number, _first.c.margin, _first.c.ending)
    .join_from(legs, tournaments)
    .join(matches, matches.c.tournament_id == tournaments.c.id)
    .join(_first, _first.c.tournament_id == tournaments.c.id)
    .where(legs.c.game_id == bindparam("game"), matches.c.number == legs.c.match_number)
    .where(_first.c.match_number == legs.c.match_number, _first.c.number == 1)
    .where(sound(legs, "match_number", "number"))
)


async def origin_of(database: Database, game_id: int) -> TournamentOrigin | None:
    """A bad value of the tournament's is only shown here, so the game goes on with a stand-in."""
    for found in await database.fetch(_ORIGIN, game=game_id):
        tournament, name, edition, in_all, round_, match, leg, margin, ending = found
        plan = {"id": tournament, "name": name, "edition": edition, "legs": in_all}
        _, name, edition, in_all = salvaged(tournaments, plan, legs=2).values()
        round_ = salvaged(matches, {"tournament_id": tournament, "round": round_}, round=1)["round"]
        met = leg > 1 and ending == LegEnd.PLAYED
        lead = -salvaged(legs, {"margin": margin})["margin"] if met else 0
        return TournamentOrigin(
            tournament, title(name, edition), round_, match, leg, in_all, lead, met
        )
    return None


async def earlier_time_lead(database: Database, origin: TournamentOrigin) -> int:
    """Return the lead in time left that seat 0 brings from the first leg, in the other seat."""
    first = {"tournament_id": origin.id, "match_number": origin.match, "number": 1}
    query = select(legs.c.time_lead).filter_by(**first).where(sound(legs, "time_lead"))
    return -(await database.scalar(query) or 0) if origin.leg > 1 else 0


def writes(database: Database, game_id: int, change: Change, now: float) -> list[Write]:
    """None for a change that the tournament need not know of, such as a move."""
    if (origin := change.game.origin.tournament) is None:
        return []
    leg = Leg.of(change.after, game_id, origin.leg)
    if change.before and leg == Leg.of(change.before, game_id, origin.leg):
        return []
    this = tournaments.c.id == origin.id
    counted = {name: one_more(tournaments.c[name]) for name in ("version", "news")}
    version = select(tournaments.c.version).where(this).scalar_subquery()
    values = {**leg_columns(leg), "changed_in": version}
    if change.ends_game:
        values["time_lead"] = round(change.game.final_time_lead)
    key = {"game_id": game_id, "tournament_id": origin.id, "match_number": origin.match}
    new = database.insert(legs).values(**key, number=origin.leg, **values)
    return [
        Write(Prepared(update(tournaments).where(this).values(**counted, due_at=now))),
        Write(Prepared(new.on_conflict_do_update(index_elements=["game_id"], set_=values))),
    ]
