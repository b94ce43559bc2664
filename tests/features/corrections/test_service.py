"""A corrected result leaves the standings of a server in which it had always been so."""

from random import Random

import pytest

from bot.features.admin.service import Admin
from bot.features.corrections.refusals import CorrectionLapsed, NoResult, StillLive
from bot.features.corrections.service import Corrections
from bot.features.ratings.queries import recounts
from bot.features.ratings.queries.recounts import RecountQueries
from bot.features.ratings.service import Standings
from bot.game.model.outcome import Correction, Remedy
from bot.game.model.posts import PostKind
from bot.game.services.refusals import GameGone
from tests.support.club import ANN, BOB, CAT, SERVER, at, by, refusal_of
from tests.support.databases import execute

OTHER, ADMIN = 8 << 22, 99
PEOPLE = range(1, 7)


async def decide(club, winner, loser, server=SERVER, **terms):
    game = await club.start(1 + (server == OTHER), winner, loser, server, **terms)
    game = await club.both_move(game)
    club.time += 10
    return await club.do(club.services.requests.resign(at(game, loser)))


async def correct(club, game, remedy, *, recount=True):
    corrections = club.services.of(Corrections)
    await corrections.propose(by(ADMIN, game=game.id, action="7"), Correction(remedy, "a reason"))
    await club.do(corrections.confirm(by(ADMIN), 7))
    if recount:
        await club.bot.tick()


async def standings(club, server):
    rated = "rating_before IS NOT NULL AND"
    tables = {
        "ratings WHERE": "user_id, mu, sigma, games",
        "tallies WHERE": "user_id, against, games, wins, played_out, score_sum, best",
        f"results WHERE {rated}": "user_id, rating_before, rating_after",
    }
    queries = (f"SELECT {what} FROM {rows} pool = {server}" for rows, what in tables.items())
    return [sorted(map(tuple, await execute(club.url, query)), key=str) for query in queries]


async def test_ratings_and_totals_come_out_as_if_it_had_always_been_so(club, monkeypatch):
    monkeypatch.setattr(recounts, "_PAGE", 5)
    random = Random(1)
    pairs = [random.sample(PEOPLE, 2) for _ in range(12)] + [[7, 8]]
    games = [await decide(club, *pair) for pair in pairs]
    fates = {2: Remedy.VOID, 5: Remedy.REVERSE, 12: Remedy.VOID}
    for number, remedy in fates.items():
        await correct(club, games[number], remedy, recount=number == 2)
    # A game is rated on the old figures, and then the bot is killed, before they are recounted.
    await decide(club, *pairs[5])
    await club.restart(down_for=1)
    for number, pair in enumerate([*pairs, pairs[5]]):
        if fates.get(number) is not Remedy.VOID:
            await decide(club, *(pair[::-1] if number in fates else pair), OTHER)
    assert await standings(club, SERVER) == await standings(club, OTHER)
    assert [game.id for game in club.posted(PostKind.CORRECTION)] == [3, 6, 13]
    [latest, *_] = await club.services.of(Admin).latest_changes(SERVER, 5)
    assert (latest.user_id, latest.name, latest.value) == (ADMIN, "void", [13, "a reason"])


async def test_a_voided_game_takes_its_best_score_with_it(club):
    games = [await club.play(await club.start()) for _ in range(3)]
    scores = [game.position.score(0) for game in games]
    assert len({*scores}) == 3
    await correct(club, games[scores.index(max(scores))], Remedy.VOID)
    rest = sorted(scores)[:2]
    found = await club.services.of(Standings).stats(SERVER, ANN, asker=BOB)
    assert [(t.games, t.best, t.score_sum) for t in found.tallies] == [(2, rest[1], sum(rest))] * 2


async def test_a_game_that_ends_during_a_recount_is_counted(club, monkeypatch):
    first, _ = await decide(club, ANN, BOB), await decide(club, BOB, CAT)
    live = await club.both_move(await club.start(1, CAT, ANN))
    await correct(club, first, Remedy.REVERSE, recount=False)
    commit = club.store.database.commit

    async def recounted_between_its_read_and_its_write(*arguments, **options):
        monkeypatch.undo()
        await RecountQueries(club.store.database).run(SERVER, "express", club.time)
        await commit(*arguments, **options)

    monkeypatch.setattr(club.store.database, "commit", recounted_between_its_read_and_its_write)
    await club.do(club.services.requests.resign(at(live, ANN)))
    for pair in ((BOB, ANN), (BOB, CAT), (CAT, ANN)):
        await decide(club, *pair, OTHER)
    assert await standings(club, SERVER) == await standings(club, OTHER)


async def test_with_a_forgotten_opponent_others_ratings_stay_or_return(small_club):
    club = small_club
    for pair in ((1, 2), (3, 1), (1, 4), (2, 3), (4, 5), (4, 3)):
        await decide(club, *pair)
    await club.services.forgetting.forget(1)
    before = await club.services.of(Standings).leaderboard(SERVER, "express", 0, 9)
    last = await decide(club, 2, 5)
    await correct(club, last, Remedy.VOID)
    assert await club.services.of(Standings).leaderboard(SERVER, "express", 0, 9) == before
    await correct(club, await club.stored(1), Remedy.REVERSE)
    assert (await club.services.of(Standings).rating_changes(1)) == {1: (1500, 1579)}


async def test_a_game_from_before_a_reset_changes_totals_alone(small_club):
    club = small_club
    old = await decide(club, ANN, BOB)
    await club.services.of(Standings).reset(by(ADMIN))
    await decide(club, ANN, BOB)
    await correct(club, old, Remedy.REVERSE)
    found = await club.services.of(Standings).stats(SERVER, ANN, asker=ANN)
    assert (found.ratings["express"].rating, found.tallies[0].wins) == (1579, 1)


async def test_only_a_decided_game_of_this_server_and_only_once(small_club):
    club, why = small_club, Correction(Remedy.REVERSE, "why")
    corrections = club.services.of(Corrections)
    theirs, ours = await decide(club, ANN, BOB, OTHER), await decide(club, ANN, BOB)
    live = await club.start()
    assert await refusal_of(corrections.propose(by(ADMIN, game=theirs.id), why)) is GameGone
    assert await refusal_of(corrections.propose(by(ADMIN, game=live.id), why)) is StillLive
    for action in "12":
        await corrections.propose(by(ADMIN, game=ours.id, action=action), why)
    assert await refusal_of(corrections.confirm(by(CAT), 1)) is CorrectionLapsed
    assert await refusal_of(corrections.confirm(by(ADMIN, server=OTHER), 1)) is GameGone
    assert (await corrections.confirm(by(ADMIN), 1)).game.winner == 1
    for proposal in (1, 2):
        assert await refusal_of(corrections.confirm(by(ADMIN), proposal)) is CorrectionLapsed
    await correct(club, ours, Remedy.VOID)
    assert await refusal_of(corrections.propose(by(ADMIN, game=ours.id), why)) is NoResult


@pytest.mark.parametrize("page", [2, 3, 10])
async def test_provisional_players_come_after_the_ranked_ones(club, page):
    games = {1: 9, 2: 10, 3: 1, 4: 50, 5: 2, 6: 3, 7: 11}
    values = ", ".join(f"({SERVER}, 'classic', {u}, {40 - u}, 3, {n})" for u, n in games.items())
    await execute(club.url, f"INSERT INTO ratings VALUES {values}")
    board = club.services.of(Standings).leaderboard
    pages = [await board(SERVER, "classic", start, page) for start in range(0, 12, page)]
    assert [entry.user_id for each in pages for entry in each] == [2, 4, 7, 1, 3, 5, 6]
