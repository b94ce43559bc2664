"""How a tournament runs itself: the check-in, the start, the rounds, the champion, the next one.

`advanced` looks only at the tournament and the time, so it can be repeated after any crash.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.refusals import Refusal, Why
from bot.model.tournaments import pairings
from bot.model.tournaments.match import LegEnd, Match, Pair, State
from bot.model.tournaments.notices import CALLED_AT_ONCE, NoticeKind
from bot.model.tournaments.plan import Format
from bot.model.tournaments.times import next_repeat
from bot.model.tournaments.tournament import Entrant, Exit, Stage, Tournament

CHECK_IN_FOR = 15 * MINUTE
SIGN_UP_FOR = 30 * DAY  # without a start time
MOST_NO_SHOWS = 2
MOST_MISSES = 3  # editions in a row with too few entrants, after which it stops repeating
_OVERSLEPT, _SECOND_CHECK_IN = MINUTE, 5 * MINUTE

Ratings = Mapping[int, float]  # by user


def deadline(event: Tournament) -> float:
    """When it next changes though nobody does anything. Infinity is never."""
    if not event.signing_up:
        return math.inf
    if event.starts_at is None:
        return event.created_at + SIGN_UP_FOR
    opens_first = event.has_check_in and event.stage is Stage.SIGN_UP
    return event.starts_at - CHECK_IN_FOR * opens_first


def advanced(event: Tournament, now: float, ratings: Ratings) -> Tournament:
    """With all that follows from its games' results and from the time."""
    if event.signing_up:
        event = _before_the_start(event, now, ratings)
    if event.stage is Stage.RUNNING:
        event = _with_bracket_mended(_without_the_forgotten(event))
    while event.stage is Stage.RUNNING:
        event = _with_matches_decided(event)
        if any(match.state is State.OPEN for match in event.matches_in(event.round)):
            return event
        event = _next_round(event, now)
    if event.stage is Stage.FINISHED and (champion := _champion(event)) != event.champion:
        event = _crowning(event, champion).announcing(NoticeKind.NEW_CHAMPION)
    return event


def _before_the_start(event: Tournament, now: float, ratings: Ratings) -> Tournament:
    event = replace(event, entrants=tuple(e for e in event.entrants if e.user_id is not None))
    if now < deadline(event):
        return event
    if event.starts_at is None:
        return event.ended(Stage.EXPIRED, now)
    if event.has_check_in and (event.stage is Stage.SIGN_UP or now > event.starts_at + _OVERSLEPT):
        return _checking_in(event, now)
    ready = [each for each in event.present if each.checked_in or not event.has_check_in]
    return _begun(event, ready, now, ratings) if len(ready) > 1 else event.ended(Stage.TOO_FEW, now)


def _checking_in(event: Tournament, now: float) -> Tournament:
    """If the bot was down at the start time, those who came may have gone, so it asks again."""
    assert event.starts_at is not None
    due = max(deadline(event), event.created_at)
    if now > due + _OVERSLEPT and event.starts_at < now + _SECOND_CHECK_IN:
        event = event.postponed(_SECOND_CHECK_IN, now)
    for first in range(0, len(event.entrants), CALLED_AT_ONCE):
        event = event.announcing(NoticeKind.CHECK_IN, first)
    return replace(event, stage=Stage.CHECK_IN)


def started(event: Tournament, now: float, ratings: Ratings) -> Tournament:
    """By an organiser: with all who have joined, checked in or not."""
    event.check_signing_up()
    if len(event.present) < 2:
        raise Refusal(Why.TOO_FEW_ENTRANTS)
    return advanced(_begun(event, event.present, now, ratings), now, ratings)


def _begun(event: Tournament, entrants: list[Entrant], now: float, ratings: Ratings) -> Tournament:
    """Seeded by rating, and equals in the order in which they joined."""
    seeded = sorted(entrants, key=lambda each: -ratings.get(each.user_id or 0, 0))
    return replace(
        event,
        stage=Stage.RUNNING,
        entrants=tuple(seeded),
        rounds=event.plan.rounds_for(len(seeded)),
        anchor=event.anchor or now,
    )


def _without_the_forgotten(event: Tournament) -> Tournament:
    for player, entrant in enumerate(event.entrants):
        if entrant.user_id is None and entrant.gone is None:
            event = event.with_entrant(player, replace(entrant, gone=Exit.FORGOTTEN))
    return event


def _with_bracket_mended(event: Tournament) -> Tournament:
    """If a correction has changed who won, they take their place, unless that match is over."""
    if not event.is_knockout or event.round < 2:
        return event
    for match, pair in zip(
        event.matches_in(event.round), _knockout(event, event.round), strict=True
    ):
        if match.state is State.OPEN and {*pair} != {*match.players}:
            instead = Match(len(event.matches), match.round, match.slot, pair)
            event = event.with_matches([match.decided(State.STRUCK), instead])
    return event


def _with_matches_decided(event: Tournament) -> Tournament:
    decided = []
    for match in event.matches_in(event.round):
        if match.state is not State.OPEN:
            continue
        here = [
            s for s, p in enumerate(match.players) if p is not None and not event.entrants[p].gone
        ]
        if match.is_played_out(event.plan.legs):
            decided.append(match.decided(State.PLAYED))
            event = _noting_no_show(event, match)
        elif len(here) < 2:
            decided.append(match.decided(State.WALKOVER, here[0] if here else None))
    return event.with_matches(decided) if decided else event


def _noting_no_show(event: Tournament, match: Match) -> Tournament:
    leg = match.forfeit
    if leg is None or leg.end is not LegEnd.NO_SHOW or event.is_knockout:
        return event
    player = match.players[not leg.winner]
    assert player is not None
    entrant = replace(event.entrants[player], no_shows=event.entrants[player].no_shows + 1)
    event = event.with_entrant(player, entrant)
    too_many = entrant.no_shows >= MOST_NO_SHOWS and event.round < event.rounds
    if too_many and entrant.user_id and not entrant.gone:
        return event.without(entrant.user_id, Exit.NO_SHOWS)
    return event


def _next_round(event: Tournament, now: float) -> Tournament:
    round_ = event.round + 1
    if round_ > event.rounds or not (pairs := _pairs(event, round_)):
        return _crowning(event, _champion(event)).ended(Stage.FINISHED, now)
    first = len(event.matches)
    matches = (Match(first + slot, round_, slot, pair) for slot, pair in enumerate(pairs))
    return replace(event.with_matches(matches), round=round_)


def _pairs(event: Tournament, round_: int) -> list[Pair]:
    if event.is_knockout:
        return _knockout(event, round_)
    if len(event.present) < 2:
        return []
    if event.plan.format is Format.LEAGUE:
        return pairings.league(len(event.entrants), round_)
    rows = [row for row in event.standings() if not event.entrants[row.player].gone]
    return pairings.swiss(rows, event.matches, one_leg=event.plan.legs == 1)


def _knockout(event: Tournament, round_: int) -> list[Pair]:
    if round_ == 1:
        order = pairings.bracket_order(event.rounds)
        players = [seed if seed < len(event.entrants) else None for seed in order]
    else:
        players = [match.survivor for match in event.matches_in(round_ - 1)]
    return pairings.knockout(players, (match for match in event.matches if match.round < round_))


def _champion(event: Tournament) -> int | None:
    if event.is_knockout:
        return event.matches_in(event.rounds)[0].survivor
    best = event.standings()[0]
    return best.player if best.points and not event.entrants[best.player].gone else None


def _crowning(event: Tournament, champion: int | None) -> Tournament:
    """With no champion, the last one keeps the role, unless they had it from this very event."""
    changes = (champion, event.champion) != (None, None)
    return replace(event, champion=champion, crown_owed=changes and event.plan.role is not None)


def unstarted(event: Tournament) -> list[Match]:
    """The matches whose next game is due."""
    open_ = (match for match in event.matches_in(event.round) if match.state is State.OPEN)
    return [m for m in open_ if m.live_leg is None and not m.is_played_out(event.plan.legs)]


def overtaken(event: Tournament) -> list[Match]:
    """The matches that are decided, or struck, while one of their games is still live."""
    return [m for m in event.matches if m.state is not State.OPEN and m.live_leg is not None]


def next_edition(event: Tournament) -> Tournament | None:
    """The sign-up that follows one that has just ended. Cancelling ends the series."""
    plan, now = event.plan, event.ended_at
    misses = event.misses + 1 if event.stage is Stage.TOO_FEW else 0
    goes_on = event.stage in (Stage.FINISHED, Stage.TOO_FEW) and misses < MOST_MISSES
    if not (goes_on and plan.repeat and event.anchor and now):
        return None
    after = max(now + HOUR, event.starts_at or 0)
    return Tournament(
        server=event.server,
        channel=event.channel,
        plan=plan,
        created_at=now,
        starts_at=next_repeat(event.anchor, plan.repeat, plan.zone, after),
        anchor=event.anchor,
        edition=event.edition + 1,
        misses=misses,
    )
