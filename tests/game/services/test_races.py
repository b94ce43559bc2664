"""Two processes on one database: it, and no queue in memory, decides each race."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import update

from bot.db.errors import Conflict, Repeated, Unavailable
from bot.db.prepared import Prepared, Write
from bot.db.schema import notes
from bot.features.challenges.refusals import ChallengeClosed
from bot.features.challenges.service import Challenges, Proposal
from bot.features.ratings.service import Standings
from bot.game.model.seats import Forgotten, Open
from bot.game.services.refusals import AlreadyPlayed, GameIsOver
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, CAT, SERVER, Club, by


@pytest.fixture
async def both(club):
    """The services of two processes. On SQLite, which one process has to itself, those of one."""
    return club.services, (await club.open()).services if club.services.shared else club.services


async def the_loser(*attempts):
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    [loser] = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    return type(loser)


async def test_of_two_clicks_on_one_control_one_makes_the_move(club, both):
    game = await club.start()
    for _ in range(5):
        click = by(game.mover, game=1, step=game.turn.step)
        act = "place" if game.position.leather_owed else "advance"
        assert await the_loser(*(getattr(s.turns, act)(click) for s in both)) == AlreadyPlayed
        game = await club.stored()
    assert game.history.automatic.count(False) == 5


async def test_an_action_that_is_heard_twice_is_made_once_and_refused_by_neither(club, both):
    async def twice(act, number, user, **control):
        intent = by(user, action=str(number), **control)
        assert await the_loser(*(act(services, intent) for services in both)) is Repeated

    proposal = Proposal(Open(BOB), "classic", seat=0)
    await twice(lambda s, who: s.of(Challenges).challenge(who, Venue(), proposal), 1, ANN)
    await twice(lambda s, who: s.of(Challenges).accept(who, Venue()), 2, BOB, game=1)
    game = await club.stored()
    slot, patch = next((n, p) for n, p in enumerate(game.position.offer, 1) if p.cost <= 5)
    await twice(lambda s, who: s.turns.choose(who, slot), 3, game.mover, game=1, step=1)
    opened = (await club.stored()).fitting
    await twice(lambda s, who: s.turns.adjust(who, patch.id, "next"), 4, game.mover, game=1, step=1)
    assert (await club.stored()).fitting.ghost == opened.fits[1]
    await twice(lambda s, who: s.of(Standings).reset(who), 5, CAT)
    await twice(lambda s, who: s.requests.resign(who), 6, ANN)
    await twice(lambda s, who: s.of(Challenges).rematch(who, Venue()), 7, ANN)


async def test_two_processes_that_hear_the_same_reactions_count_each_once(postgres_url):
    async with Club(postgres_url) as club:
        game, other = await club.start(variant="classic"), await club.open()
        slot = next(n for n, p in enumerate(game.position.offer, 1) if p.cost <= 5)
        change = await club.services.turns.choose(by(game.mover, game=1, step=1), slot)
        message, opened = change.after.tables[0].message_id, change.game.fitting

        async def hear(process, times):
            for _ in range(times):
                tap = process.services.turns.react(by(game.mover), message, "next")
                await asyncio.gather(tap, return_exceptions=True)

        await asyncio.gather(hear(club.bot, 3), hear(other, 3))
        await hear(other, 2)
        await hear(club.bot, 2)
        assert (await club.stored()).fitting.ghost == opened.fits[5]
        await hear(club.bot, 1)  # the other has died
        assert (await club.stored()).fitting.ghost == opened.fits[6]


async def test_two_challenges_that_are_accepted_at_once_both_begin_and_one_holds(club, both):
    for user in (ANN, BOB):
        await club.services.of(Challenges).challenge(by(user), Venue(), Proposal(Open()))
    pairs = zip(both, (by(BOB, game=1), by(CAT, game=2)), strict=True)
    changes = await asyncio.gather(*(s.of(Challenges).accept(who, Venue()) for s, who in pairs))
    assert all(change.game.live for change in changes)
    assert {change.after.tables[0].holds_channel for change in changes} == {True, False}


async def test_of_two_who_accept_at_once_one_gets_the_game(club, both):
    await club.services.of(Challenges).challenge(by(ANN), Venue(), Proposal(Open()))
    pairs = zip(both, (BOB, CAT), strict=True)
    why = await the_loser(
        *(s.of(Challenges).accept(by(user, game=1), Venue()) for s, user in pairs)
    )
    assert why == ChallengeClosed and ANN in (await club.stored()).users


@pytest.mark.parametrize("threads", [False, True])
async def test_both_tap_rematch_at_once_and_get_one_game(club, both, threads):
    await club.start()
    await club.services.requests.resign(by(ANN))
    await club.services.servers.change_settings(by(CAT), lambda old: replace(old, threads=threads))
    pairs, venue = zip(both, (ANN, BOB), strict=True), Venue(can_have_threads=True)
    await asyncio.gather(*(s.of(Challenges).rematch(by(user, game=1), venue) for s, user in pairs))
    [rematch] = await club.services.games.open_for(ANN)
    assert rematch.game.live and rematch.game.users == (BOB, ANN)


@pytest.mark.parametrize("first", ["rematch", "forgetting"])
async def test_a_rematch_during_forget_me_leaves_no_challenge(club, both, first, monkeypatch):
    await club.start()
    await club.services.requests.resign(by(ANN))
    rematch = both[1].of(Challenges).rematch(by(BOB, game=1), Venue())
    forgetting = both[0].forgetting.forget(ANN)
    outer, inner = (forgetting, rematch) if first == "rematch" else (rematch, forgetting)
    part, name = (club.store.people, "forget")
    if first == "forgetting":
        part, name = both[1].store.commits, "create"
    write = getattr(part, name)

    async def just_before_it_writes(*arguments):
        monkeypatch.undo()
        await inner
        return await write(*arguments)

    monkeypatch.setattr(part, name, just_before_it_writes)
    await asyncio.gather(outer, return_exceptions=True)
    assert await club.services.games.open_tables() == []
    assert (await club.stored()).seats[0] == Forgotten()


async def test_a_result_is_rated_once(club, both):
    await club.both_move(await club.start())
    assert await the_loser(*(s.requests.resign(by(ANN, game=1)) for s in both)) == GameIsOver
    board = await club.services.of(Standings).leaderboard(SERVER, "express", 0, 10)
    assert board == [(BOB, 1579, 1), (ANN, 1421, 1)]


async def test_games_of_the_same_people_that_end_at_once_all_count(club, both):
    for channel in range(1, 7):
        await club.both_move(await club.start(channel, *(ANN, BOB)[:: 1 if channel % 2 else -1]))
    await asyncio.gather(*(both[n % 2].requests.resign(by(ANN, n)) for n in range(1, 7)))
    stats = await club.services.of(Standings).stats(SERVER, BOB, asker=BOB)
    assert stats.ratings["express"].games == 6 and stats.rivals == [(ANN, 6, 6)]


async def test_a_result_its_rating_and_its_events_are_one_transaction(club, monkeypatch):
    await club.both_move(await club.start())
    await club.bot.tick()
    fails_last = Write(Prepared(update(notes).values(value="none is there")), or_else=Conflict)
    monkeypatch.setattr("bot.features.ratings.queries.results._tally", lambda *_: fails_last)
    with pytest.raises(Unavailable):
        await club.services.requests.resign(by(ANN))
    assert (await club.stored()).live and await club.services.outbox.of_game(1) == []
    assert await club.services.of(Standings).leaderboard(SERVER, "express", 0, 10) == []


async def test_fifty_games_move_at_once(club):
    games = [await club.start(channel) for channel in range(1, 51)]
    await asyncio.gather(*(club.move(game) for game in games))
    for game in games:
        assert (await club.stored(game.id)).turn.step == game.turn.step + 1
    assert len(club.services.writer.queues) == 0


async def test_processes_that_start_together_migrate_once(database_url):
    club = Club(database_url)
    await asyncio.gather(*(club.open() for _ in range(3)))
    assert (await club.start()).live
    await club.close()
