"""How a tournament runs itself: the check-in, the start, the rounds, the champion, the next one.

`advanced` looks only at the tournament and the time, so it can be repeated after any crash.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.features.tournaments.rules import divisions, pairings, swiss, timing
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.format import CHECK_IN_FOR, Format, next_repeat
from bot.features.tournaments.rules.match import Leg, Match, Pair, State
from bot.features.tournaments.rules.notices import NoticeKind
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.game.model.pace import DAY, HOUR, MINUTE

SIGN_UP_FOR = 30 * DAY  # without a start time
MOST_NO_SHOWS = 2
MOST_MISSES = 3  # editions in a row with too few entrants, after which it stops repeating
_OVERSLEPT = MINUTE
_SECOND_CHECK_IN = 5 * MINUTE

Ratings = Mapping[int, float]  # by user


def deadline(tournament: Tournament) -> float:
    """When it next changes though nobody does anything. Infinity is never."""
    if not tournament.signing_up:
        return (tournament.ends_at if tournament.stage is Stage.RUNNING else None) or math.inf
    if tournament.starts_at is None:
        return tournament.created_at + SIGN_UP_FOR
    opens_first = tournament.has_check_in and tournament.stage is Stage.SIGN_UP
    return tournament.starts_at - CHECK_IN_FOR * opens_first


def advanced(tournament: Tournament, now: float, ratings: Ratings) -> Tournament:
    """With all that follows from its games' results and from the time."""
    if tournament.signing_up:
        tournament = _before_the_start(tournament, now, ratings)
    if tournament.stage is Stage.RUNNING:
        tournament = _without_the_forgotten(tournament)
    tournament = _with_no_shows_forgiven(tournament)
    if tournament.stage is Stage.RUNNING and not tournament.is_overdue(now):
        tournament = _with_bracket_mended(_with_matches_reopened(tournament))
    while tournament.stage is Stage.RUNNING:
        tournament = _with_matches_decided(tournament, now)
        pairs_ahead = tournament.ends_at and tournament.round < tournament.rounds
        if tournament.open_matches and not pairs_ahead:
            return tournament
        tournament = _next_round(tournament, now)
    finished = tournament.stage is Stage.FINISHED
    if finished and (champion := _champion(tournament)) != tournament.champion:
        tournament = _crowning(tournament, champion)
        unposted = (notice.kind for notice in tournament.notices if notice.message_id is None)
        if NoticeKind.ENDED not in unposted:
            tournament = tournament.announcing(NoticeKind.NEW_CHAMPION)
    return tournament


def _before_the_start(tournament: Tournament, now: float, ratings: Ratings) -> Tournament:
    known = tuple(each for each in tournament.entrants if each.user_id is not None)
    tournament = replace(tournament, entrants=known, plan=timing.fitted(tournament.plan))
    if now < deadline(tournament):
        return tournament
    if tournament.starts_at is None:
        return tournament.ended(Stage.EXPIRED, now)
    overslept = now > tournament.starts_at + _OVERSLEPT
    if tournament.has_check_in and (tournament.stage is Stage.SIGN_UP or overslept):
        return _checking_in(tournament, now)
    ready = [each for each in tournament.present if each.checked_in or not tournament.has_check_in]
    if len(ready) < 2:
        return tournament.ended(Stage.TOO_FEW, now)
    return _begun(tournament, ready, now, ratings)


def _checking_in(tournament: Tournament, now: float) -> Tournament:
    """If the bot was down at the start time, those who came may have gone, so it asks again."""
    assert tournament.starts_at is not None
    due = max(deadline(tournament), tournament.created_at)
    if now > due + _OVERSLEPT and tournament.starts_at < now + _SECOND_CHECK_IN:
        tournament = tournament.postponed(_SECOND_CHECK_IN, now).unchecked()
    return replace(tournament, stage=Stage.CHECK_IN).calling(NoticeKind.CHECK_IN)


def started(tournament: Tournament, now: float, ratings: Ratings) -> Tournament:
    """By an organiser: with all who have joined, checked in or not."""
    tournament.check_can_start()
    return advanced(_begun(tournament, tournament.present, now, ratings), now, ratings)


def _begun(
    tournament: Tournament, entrants: list[Entrant], now: float, ratings: Ratings
) -> Tournament:
    """Seeded by rating, and equals in the order in which they joined.

    Those who stay on from the last season keep their order, and come before all newcomers.
    """
    plan = timing.fitted(tournament.plan)
    seeded = [each for each in entrants if each.came]
    new = (each for each in entrants if not each.came)
    seeded += sorted(new, key=lambda each: -ratings.get(each.user_id or 0, 0))
    seeded = divisions.divided(seeded) if plan.is_season else seeded
    return replace(
        tournament,
        plan=plan,
        stage=Stage.RUNNING,
        entrants=tuple(seeded),
        rounds=plan.rounds_for(max(Counter(each.division for each in seeded).values())),
        anchor=tournament.anchor or now,
        ends_at=now + timing.season_length(plan) if plan.is_season else None,
    )


def _without_the_forgotten(tournament: Tournament) -> Tournament:
    for player, entrant in enumerate(tournament.entrants):
        if entrant.user_id is None and entrant.gone is None:
            tournament = tournament.with_entrant(player, replace(entrant, gone=Exit.FORGOTTEN))
    return tournament


def _with_bracket_mended(tournament: Tournament) -> Tournament:
    """If a correction has changed who won, they take their place, unless that match is over."""
    if not tournament.is_knockout or tournament.round < 2:
        return tournament
    pairs = _knockout(tournament, tournament.round)
    for match, pair in zip(tournament.matches_in(tournament.round), pairs, strict=True):
        if match.state is State.OPEN and {*pair} != {*match.players}:
            instead = Match(len(tournament.matches), match.round, match.slot, pair)
            tournament = tournament.with_matches([match.decided(State.STRUCK), instead])
    return tournament


def _with_matches_reopened(tournament: Tournament) -> Tournament:
    """If a forfeit has been voided, the second game is still to be played."""
    played = (match for match in tournament.current_matches if match.state is State.PLAYED)
    unfinished = [match for match in played if not match.is_played_out(tournament.plan.legs)]
    return tournament.with_matches(match.decided(State.OPEN) for match in unfinished)


def _with_matches_decided(tournament: Tournament, now: float) -> Tournament:
    decided = []
    for match in tournament.open_matches:
        seated = ((side, player) for side, player in enumerate(match.players) if player is not None)
        here = [side for side, player in seated if not tournament.entrants[player].gone]
        if match.is_played_out(tournament.plan.legs):
            decided.append(match.decided(State.PLAYED))
        elif len(here) < 2:
            decided.append(match.decided(State.WALKOVER, here[0] if here else None))
        elif tournament.is_overdue(now) and not match.legs:
            decided.append(match.decided(State.PLAYED))  # a second game begins, and is settled
    tournament = tournament.with_matches(decided)
    if tournament.is_knockout or not decided:
        return tournament
    for player in (player for match in decided for player in match.absentees):
        user = tournament.user(player)
        if user and not tournament.entrants[player].gone and _stays_away(tournament, player):
            tournament = tournament.without(user, Exit.NO_SHOWS)
    return _with_matches_decided(tournament, now)  # in a season, they may have other matches


def _stays_away(tournament: Tournament, player: int) -> bool:
    own = (match for match in tournament.matches if player in match.players)
    return sum(player in match.absentees for match in own) >= MOST_NO_SHOWS


def _with_no_shows_forgiven(tournament: Tournament) -> Tournament:
    """Someone is back in if a match that they missed has been corrected, or set."""
    for player, entrant in enumerate(tournament.entrants):
        put_out = entrant.gone is Exit.NO_SHOWS
        if put_out and entrant.user_id and not _stays_away(tournament, player):
            tournament = tournament.with_entrant(player, replace(entrant, gone=None))
    return tournament


def _next_round(tournament: Tournament, now: float) -> Tournament:
    round_ = tournament.round + 1
    if round_ > tournament.rounds or not (pairs := _pairs(tournament, round_)):
        return _crowning(tournament, _champion(tournament)).ended(Stage.FINISHED, now)
    first = len(tournament.matches)
    matches = (Match(n, round_, *paired) for n, paired in enumerate(pairs.items(), first))
    return replace(tournament.with_matches(matches), round=round_)


def _pairs(tournament: Tournament, round_: int) -> dict[int, Pair]:
    """By their slots."""
    if tournament.is_knockout:
        return dict(enumerate(_knockout(tournament, round_)))
    if len(tournament.present) < 2:
        return {}
    if tournament.plan.format is Format.LEAGUE:
        return pairings.by_division([each.division for each in tournament.entrants], round_)
    rows = [row for row in tournament.standings() if not tournament.entrants[row.player].gone]
    to_come = tournament.rounds - round_
    one_leg = tournament.plan.legs == 1
    return dict(enumerate(swiss.pairs(rows, tournament.matches, to_come, one_leg=one_leg)))


def _knockout(tournament: Tournament, round_: int) -> list[Pair]:
    if round_ == 1:
        order = pairings.bracket_order(tournament.rounds)
        players = [seed if seed < len(tournament.entrants) else None for seed in order]
    else:
        players = [match.survivor for match in tournament.matches_in(round_ - 1)]
    earlier = (match for match in tournament.matches if match.round < round_)
    return pairings.knockout(players, earlier)


def _champion(tournament: Tournament) -> int | None:
    if tournament.is_knockout:
        best = tournament.matches_in(tournament.rounds)[0].survivor
    else:
        first = tournament.standings()[0]
        best = first.player if first.points else None
    if best is None or tournament.entrants[best].gone:
        return None
    return best if any(_earned(tournament, match, best) for match in tournament.matches) else None


def _earned(tournament: Tournament, match: Match, player: int) -> bool:
    """Whether they scored in it, other than by a bye, or a walkover against one who stayed away."""
    if player not in match.players or not match.counts:
        return False
    side = match.players.index(player)
    other = match.players[1 - side]
    unopposed = other is None or tournament.entrants[other].gone is Exit.NO_SHOWS
    if match.state is State.WALKOVER and unopposed and not match.flat:
        return False
    return match.result(knockout=tournament.is_knockout).points(side) > 0


def _crowning(tournament: Tournament, champion: int | None) -> Tournament:
    """With no champion, the last one keeps the role, unless they had it from this very one."""
    changes = (champion, tournament.champion) != (None, None)
    owed = changes and tournament.plan.role is not None
    return replace(tournament, champion=champion, crown_owed=owed)


def unstarted(tournament: Tournament) -> list[Match]:
    """The matches whose next game is due."""
    idle = (match for match in tournament.open_matches if match.live_leg is None)
    return [match for match in idle if not match.is_played_out(tournament.plan.legs)]


def overdue(tournament: Tournament, now: float) -> list[Leg]:
    """The games that have outlasted their season."""
    matches = tournament.open_matches if tournament.is_overdue(now) else ()
    return [match.live_leg for match in matches if match.live_leg]


def overtaken(tournament: Tournament) -> list[Match]:
    """The matches that are decided, or struck, while one of their games is still live."""
    return [m for m in tournament.matches if m.state is not State.OPEN and m.live_leg is not None]


def next_edition(tournament: Tournament) -> Tournament | None:
    """The sign-up that follows one that has just ended. Cancelling ends the series."""
    plan = tournament.plan
    now = tournament.ended_at
    misses = tournament.misses + 1 if tournament.stage is Stage.TOO_FEW else 0
    goes_on = tournament.stage in (Stage.FINISHED, Stage.TOO_FEW) and misses < MOST_MISSES
    if not (goes_on and plan.repeat and tournament.anchor and now):
        return None
    after = max(now + HOUR, tournament.starts_at or 0)
    return Tournament(
        server=tournament.server,
        channel=tournament.channel,
        plan=timing.fitted(plan),
        entrants=tuple(_staying(tournament)),
        created_at=now,
        starts_at=next_repeat(tournament.anchor, plan.repeat, plan.zone, after),
        anchor=tournament.anchor,
        edition=tournament.edition + 1,
        misses=misses,
    )


def following(sign_up: Tournament, last: Tournament) -> Tournament:
    """Return a sign-up with the places earned in the last season, whose results may change."""
    entered = {each.user_id: each for each in sign_up.entrants if each.user_id}
    earned = {each.user_id: each for each in _staying(last) if each.user_id in entered}
    placed = (replace(each, gone=entered[user].gone) for user, each in earned.items() if user)
    others = (each for each in sign_up.entrants if each.user_id not in earned)
    return replace(sign_up, entrants=(*placed, *(replace(each, came=None) for each in others)))


def _staying(tournament: Tournament) -> list[Entrant]:
    """A season's players stay entered, unless they have left it or missed it."""
    if tournament.ends_at is None:
        return tournament.present if tournament.plan.is_season and not tournament.round else []

    def missed(player: int) -> bool:
        own = [match for match in tournament.matches if player in match.players]
        attended = (m for m in own if m.state is not State.WALKOVER and player not in m.absentees)
        return any(player in match.absentees for match in own) and not any(attended)

    entrants = [
        replace(each, gone=Exit.NO_SHOWS) if missed(player) else each
        for player, each in enumerate(tournament.entrants)
    ]
    return divisions.carried(entrants, tournament.standings())
