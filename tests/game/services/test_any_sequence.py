"""Arbitrary actions by arbitrary people: each is made or refused, and the store stays sound."""

from random import Random

import pytest

from bot.features.challenges.service import Challenges, Proposal
from bot.features.ratings.queries.standings import StandingQueries
from bot.features.ratings.service import Standings
from bot.front.pages.controls import Adjustment
from bot.game.model.game import Status
from bot.game.model.outbox import Change
from bot.game.model.pace import Pace
from bot.game.model.posts import PostKind
from bot.game.model.seats import Open
from bot.game.model.turn import RequestKind
from bot.game.services.venue import Venue
from bot.game.words.refusals import REFUSED, worded
from tests.support.club import ANN, BOB, CAT, SERVER, by

ADJUSTMENTS = [how.word for how in Adjustment]


def some_action(random, club, stored):
    game, services = stored.game, club.services
    turns, requests, challenges = services.turns, services.requests, services.of(Challenges)
    user = random.choice([game.mover or ANN] * 10 + [ANN, BOB, CAT])
    who = by(user, game=game.id, step=game.turn.step - (random.random() < 0.1))
    patch, yes = game.fitting.patch.id if game.fitting else 1, random.random() < 0.7
    tap = random.choice([*ADJUSTMENTS[:6], "confirm", "confirm", "cancel"])
    typed = random.choice([None, None, None, None, "c3", "a1 b1", "?", "z9"])
    proposal = Proposal(Open(BOB), "express", random.choice([Pace.TWO_MINUTES, Pace.BLITZ]))
    weighted = [
        (20, lambda: turns.choose(who, random.choice([1, 2, 3, 1, 2, 3, 0, 4]))),
        (20, lambda: turns.place(who, typed)),
        (8, lambda: turns.adjust(who, patch, random.choice(ADJUSTMENTS), random.randint(0, 9))),
        (8, lambda: turns.react(by(user), stored.tables[0].message_id, tap)),
        (14, lambda: turns.advance(who)),
        (2, lambda: turns.cancel(who)),
        (4, lambda: requests.undo(who)),
        (
            6,
            lambda: requests.answer(
                who, random.choice([RequestKind.UNDO, *RequestKind]), allow=yes
            ),
        ),
        (3, lambda: requests.answer_lateness(who, claim=not yes)),
        (
            20 if game.clock.paused else 2,
            lambda: club.pause_or_resume(by(random.choice([ANN, BOB]))),
        ),
        (0.5, lambda: requests.abort(who)),
        (0.3, lambda: requests.resign(who)),
        (2, lambda: services.posts.repost(who)),
        (2, lambda: services.members.prefer(user, auto_pass=yes, text_mode=not yes)),
        (4, lambda: club.run_for(random.choice([5, 30, 130]))),
        (60 if game.outcome else 0, lambda: challenges.challenge(by(ANN), Venue(), proposal)),
        (1 if game.live else 30, lambda: challenges.accept(who, Venue())),
    ]
    weights, actions = zip(*weighted, strict=True)
    return random.choices(actions, weights)[0]()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "clock"), [(1, "2m"), (2, "5m+10s")])
async def test_any_sequence_of_actions(club, seed, clock):
    random, games, made = Random(seed), club.services.games, 0
    stored = await games.load((await club.start(clock=clock)).id)
    for _ in range(300):
        refused, before = False, stored.game
        try:
            if isinstance(change := await some_action(random, club, stored), Change):
                await club.bot.deliver(change)
        except REFUSED as refusal:
            refused = bool(worded(refusal, escape=str))
        latest = await games.holding(1) or await club.store.games.latest(1, *Status)
        remembered, stored = await games.load(latest), await club.store.games.load(latest)
        game = stored.game
        assert game == remembered.game and (game == before or not refused)
        made += game.turn.step != before.turn.step
        assert (await games.holding(1) == latest) == game.live
        standing = {post.kind for post in stored.posts if post.message_id}
        assert (PostKind.PING in standing) == bool(game.turn.ping)
        assert (PostKind.WARNING in standing) == bool(game.clock.rung)
        assert not (game.live and game.position.finished) and PostKind.STALE not in standing
        if game.live and game.position.leather_owed:
            assert game.fitting.patch.id == 0
        elif game.fitting:
            assert game.live and game.fitting.patch in game.position.offer
    assert made > 20, "the sequence hardly played"
    past = await club.services.of(Standings).history(SERVER, ANN, 0, 99)
    rated = [each for each in past if (await club.stored(each.game_id)).outcome.rated]
    rating = await StandingQueries(club.store.database).rating(SERVER, "express", ANN)
    assert len(rated) == (rating.games if rating else 0)
