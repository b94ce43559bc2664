"""A tournament's values as the columns of their tables, and back."""

from dataclasses import asdict, fields

from bot.db.soundness import Row
from bot.features.tournaments.rules.entrant import Came, Entrant, Exit
from bot.features.tournaments.rules.format import Format, Programme, Repeat
from bot.features.tournaments.rules.match import Leg, LegEnd, Match, State
from bot.features.tournaments.rules.notices import Board, Notice, NoticeKind
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.game.model.pace import Pace
from bot.game.model.quiet_hours import zone_named
from bot.game.model.terms import Terms

_AS_THEY_ARE = (
    *("version", "created_at", "starts_at", "anchor", "edition", "misses", "round", "rounds"),
    *("ends_at", "ended_at", "champion", "notices_made"),
)


def columns(tournament: Tournament) -> Row:
    plan = tournament.plan
    return {
        **{name: getattr(tournament, name) for name in _AS_THEY_ARE},
        **asdict(tournament.board),
        "guild_id": tournament.server,
        "channel_id": tournament.channel,
        "stage": tournament.stage,
        "crown_owed": tournament.crown_owed,
        "name": plan.name,
        "format": plan.format,
        "variant": plan.variant,
        "pace": plan.terms.pace,
        "rated": plan.terms.rated,
        "suggestions": plan.terms.suggestions,
        "theme": plan.terms.theme,
        "legs": plan.legs,
        "swiss_rounds": plan.rounds,
        "repeats": plan.repeat,
        "zone": plan.zone,
        "role_id": plan.role,
        "organiser_id": plan.organiser,
    }


def tournament_from(row: Row) -> Tournament:
    """Without its entrants, matches and notices. Raises for a zone that is unknown here."""
    zone_named(row["zone"])
    terms = Terms(
        pace=Pace(row["pace"]),
        rated=bool(row["rated"]),
        suggestions=bool(row["suggestions"]),
        takebacks=False,
        theme=row["theme"],
    )
    plan = Programme(
        name=row["name"],
        format=Format(row["format"]),
        variant=row["variant"],
        terms=terms,
        legs=row["legs"],
        rounds=row["swiss_rounds"],
        repeat=row["repeats"] and Repeat(row["repeats"]),
        zone=row["zone"],
        role=row["role_id"],
        organiser=row["organiser_id"],
    )
    return Tournament(
        id=row["id"],
        server=row["guild_id"],
        channel=row["channel_id"],
        plan=plan,
        stage=Stage(row["stage"]),
        crown_owed=bool(row["crown_owed"]),
        board=Board(*(row[field.name] for field in fields(Board))),
        **{name: row[name] for name in _AS_THEY_ARE},
    )


def entrant_from(row: Row) -> Entrant:
    gone = row["gone"] and Exit(row["gone"])
    came = row["came"] and Came(row["came"])
    return Entrant(row["user_id"], bool(row["checked_in"]), gone, row["division"], came)


def match_columns(match: Match) -> Row:
    return {
        "round": match.round,
        "slot": match.slot,
        "first_player": match.players[0],
        "second_player": match.players[1],
        "state": match.state,
        "awarded": match.awarded,
        "flat": match.flat,
    }


def match_from(row: Row, legs: tuple[Leg, ...]) -> Match:
    players = (row["first_player"], row["second_player"])
    state = State(row["state"])
    place = row["number"], row["round"], row["slot"]
    return Match(*place, players, state, row["awarded"], legs, bool(row["flat"]))


def leg_columns(leg: Leg) -> Row:
    return {"thread_id": leg.thread, "ending": leg.end, "winner": leg.winner, "margin": leg.margin}


def leg_from(row: Row) -> Leg:
    end = row["ending"] and LegEnd(row["ending"])
    return Leg(row["game_id"], row["thread_id"], end, row["winner"], row["margin"])


def check_whole(tournament: Tournament) -> None:
    """Raises `ValueError` unless its parts refer only to each other."""
    players = {None, *range(len(tournament.entrants))}
    named = {player for match in tournament.matches for player in match.players}
    if not named | {tournament.champion} <= players:
        raise ValueError("a player has not entered")
    if tournament.stage is Stage.RUNNING and not tournament.matches:
        raise ValueError("it runs with no match")
    divisions = [each.division for each in tournament.entrants] if tournament.round else []
    if divisions != sorted(divisions) or {*divisions} != {*range(len({*divisions}))}:
        raise ValueError("its divisions are out of order")
    is_open = tournament.signing_up or tournament.stage is Stage.RUNNING
    if is_open != (tournament.ended_at is None):
        raise ValueError("its stage and its end disagree")


def notice_from(row: Row) -> Notice:
    return Notice(row["number"], NoticeKind(row["kind"]), row["subject"], row["message_id"])
