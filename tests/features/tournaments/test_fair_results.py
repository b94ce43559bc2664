"""A result goes to whoever earned it: giving up never pays, and a Swiss event has its rounds."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.features.ratings.queries.standings import StandingQueries
from bot.features.tournaments.rules import progress, swiss
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.match import Leg, LegEnd, State
from bot.features.tournaments.rules.tournament import Stage
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.outcome import Ending
from bot.game.model.pace import DAY, HOUR, Pace
from bot.game.model.posts import PostKind
from tests.support.club import ANN, BOB, SERVER, at, by
from tests.support.organiser import Organiser
from tests.support.played_tournaments import begun, played, won

pytestmark = pytest.mark.usefixtures("few_heartbeats")


def rank_after(event, seed, player, give_up):
    """Every game's score is fixed by the seed, but the player may give up in their last match."""
    while event.stage is Stage.RUNNING:
        for match in progress.unstarted(event):
            random = Random(f"{seed} {sorted(match.players)} {len(match.legs)}")
            margin = random.randint(-70, 70)
            leg = won(int(margin < 0), abs(margin))
            last_leg = len(match.legs) + 1 == event.plan.legs
            # A later Swiss round would pair others, so there is no "playing on" to compare with.
            is_due = event.plan.format is not Format.SWISS or match.round == event.rounds
            if give_up and player in match.players and last_leg and is_due:
                winner = 1 - match.players.index(player)
                if give_up is Exit.WITHDREW:
                    event, give_up = event.without(event.user(player), give_up), None
                    continue
                leg, give_up = Leg(1, None, give_up, winner, random.randint(-30, 30)), None
            event = event.with_matches([replace(match, legs=(*match.legs, leg))])
        event = progress.advanced(event, 2, {})
    return [row.player for row in event.standings()].index(player)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "pace"), [*((kind, Pace.BLITZ) for kind in Format), (Format.LEAGUE, Pace.ONE_DAY)]
)
@pytest.mark.parametrize("give_up", [LegEnd.FORFEIT, LegEnd.NO_SHOW, Exit.WITHDREW])
def test_resigning_leaving_or_staying_away_never_improves_a_rank(kind, pace, give_up):
    worse = 0
    for seed in range(150):
        random = Random(seed)
        event = begun(kind, random.randint(3, 8), legs=random.choice([1, 2]), pace=pace)
        player = random.randrange(len(event.entrants))
        playing_on = rank_after(event, seed, player, None)
        giving_up = rank_after(event, seed, player, give_up)
        assert giving_up >= playing_on, seed
        worse += giving_up > playing_on
    assert worse > 30


async def rating(club, user):
    found = await StandingQueries(club.store.database).rating(SERVER, "express", user)
    return found.rating if found else 1500


@pytest.mark.parametrize("clock", ["none", "2m", "5d+12h"])
@pytest.mark.parametrize("how", ["resigns", "stays away", "is forgotten"])
@pytest.mark.parametrize("moves", [0, 1, 6])
async def test_every_way_out_of_a_game_costs_the_same(small_club, clock, how, moves):
    """Once both have moved, that is what playing on and losing costs. Before, it is nothing."""
    club = small_club
    game = await club.play(await club.start(clock=clock), moves)
    quitter = game.mover
    if how == "resigns":
        await club.do(club.services.requests.resign(at(game, quitter)))
    elif how == "is forgotten":
        await club.services.forgetting.forget(quitter)
    else:
        await club.run_for(13 * DAY)
        assert club.posted(PostKind.WARNING)
    assert (await club.stored()).outcome.rated == (moves == 6) == game.history.both_moved
    other = BOB if quitter == ANN else ANN
    assert await rating(club, other) == (1579 if moves == 6 else 1500)


async def test_an_unrated_game_that_is_left_has_no_winner(small_club):
    club = small_club
    await club.play(await club.start(rated=False), 6)
    await club.run_for(9 * DAY + 1)
    assert (await club.stored()).outcome.ending is Ending.ABANDONED


@pytest.mark.parametrize("kind", Format)
async def test_when_neither_shows_up_neither_scores(small_club, kind):
    club, boss = small_club, Organiser(small_club)
    await boss.begin(2, kind)
    await club.run_for(5 * DAY)
    event = await boss.event()
    assert await boss.points() == [(1, 0), (2, 0)] and event.champion is None
    assert sorted(event.matches[0].absentees) == [0, 1] and len(event.matches[0].legs) == 1
    reminder = next(post for _, post in club.sent if post.kind is PostKind.WARNING)
    assert reminder.called(club.posted(PostKind.WARNING)[0]) == (0, 1), "both were told in time"


async def test_having_played_the_first_game_is_a_sign_for_the_second(small_club):
    club, boss = small_club, Organiser(small_club)
    await boss.begin(2, Format.SWISS)
    await club.play(await club.stored())
    await club.restart(down_for=3)
    await club.run_for(26 * HOUR)
    second = await club.stored(2)
    assert (second.outcome.ending, second.winner) == (Ending.TIME, 1)


@pytest.mark.parametrize("how", ["resigns", "leaves", "is removed"])
async def test_a_match_that_is_given_up_counts_by_the_lead_so_far(club, how):
    boss = Organiser(club)
    await boss.begin(2)
    game = await club.stored()
    loser = game.users[0]
    while game.live:
        only_passes = game.mover == loser and not game.position.leather_owed
        move = club.do(club.services.turns.advance(at(game, loser))) if only_passes else None
        game = await (move or club.move(game))
    lead = game.position.score(1) - game.position.score(0)
    await club.run_for(3)
    second = await club.both_move(await club.stored(2))
    lead += second.position.score(0) - second.position.score(1)
    if how == "resigns":
        await boss.resign(second, loser)
    elif how == "leaves":
        await club.services.of(Tournaments).leave(by(loser), boss.id, sure=True)
    else:
        await boss.deeds.remove(boss.intent, await boss.event(), loser)
    await club.run_for(3)
    assert lead > 40 and [row.margin for row in (await boss.event()).standings()] == [lead, -lead]


@pytest.mark.slow
@pytest.mark.parametrize("size", range(2, 17))
def test_a_swiss_event_that_nobody_leaves_has_all_its_rounds(size):
    most = size - 1 + size % 2
    for rounds in range(size // 2, most + 1):
        for seed in range(4 if size < 11 else 1):
            event = begun(Format.SWISS, size, legs=1 + seed % 2, rounds=rounds)
            event = played(event, Random(f"{size} {rounds} {seed}"))
            assert event.round == rounds
            meetings = Counter(frozenset(match.players) for match in event.matches)
            assert max(meetings.values()) == 1


def can_fill(players, met, rounds, left=None):
    """By trying everything. None is the bye."""
    left = players if left is None else left
    if not rounds:
        return True
    if not left:
        return can_fill(players, met, rounds - 1)
    one, *rest = left
    return any(
        can_fill(players, met | {pair}, rounds, [p for p in rest if p != other])
        for other in rest
        if (pair := frozenset((one, other))) not in met
    )


@pytest.mark.parametrize(("size", "rounds"), [(5, 4), (5, 5), (7, 5), (7, 7), (9, 4)])
def test_the_bye_goes_to_the_lowest_player_who_can_have_it(size, rounds):
    everyone = [*range(size), None]
    for seed in range(25):
        random, event = Random(seed), begun(Format.SWISS, size, rounds=rounds)
        while event.stage is Stage.RUNNING:
            earlier = tuple(match for match in event.matches if match.round < event.round)
            met = {frozenset(match.players) for match in earlier}
            lowest = next(
                row.player
                for row in reversed(replace(event, matches=earlier).standings())
                if (bye := frozenset((row.player, None))) not in met
                and can_fill(
                    everyone,
                    met | {bye},
                    rounds - event.round + 1,
                    [player for player in range(size) if player != row.player],
                )
            )
            assert event.matches_in(event.round)[-1].players == (lowest, None)
            due = progress.unstarted(event)
            ruled = (match.decided(State.RULED, random.choice([0, 1, None])) for match in due)
            event = progress.advanced(event.with_matches(ruled), 2, {})


def test_without_its_plan_a_swiss_event_would_end_early(monkeypatch):
    monkeypatch.setattr(swiss, "_allows", lambda players, meetings, rounds: rounds < 2)
    with pytest.raises(StopIteration):
        for seed in range(50):
            played(begun(Format.SWISS, 6, rounds=4), Random(seed))
