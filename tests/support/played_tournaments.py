"""Tournaments that are played by their rules alone, with random results."""

from dataclasses import replace

from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.format import Programme
from bot.features.tournaments.rules.match import Leg, LegEnd
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.game.model.pace import Pace
from bot.game.model.terms import Terms


def begun(kind, size, legs=2, rounds=None, ratings=None, pace=Pace.BLITZ):
    """With a slow pace, a league is a season."""
    plan = Programme(
        name="Cup", format=kind, variant="express", terms=Terms(pace=pace), legs=legs, rounds=rounds
    )
    entrants = tuple(Entrant(100 + n) for n in range(size))
    event = Tournament(server=1, channel=1, plan=plan, created_at=1, entrants=entrants)
    return progress.started(event, 1, ratings or {})


def any_leg(random, mishaps):
    if random.random() < mishaps:
        end = random.choice([LegEnd.FORFEIT, LegEnd.NO_SHOW, LegEnd.VOID, LegEnd.DESERTED])
        has_winner = end in (LegEnd.FORFEIT, LegEnd.NO_SHOW)
        return Leg(1, None, end, random.randrange(2) if has_winner else None)
    margin = random.randint(-4, 4) * random.choice([1, 1, 9])
    return Leg(1, None, LegEnd.PLAYED, int(margin < 0) if margin else random.randrange(2), margin)


def played(event, random, mishaps=0.0, leg=any_leg):
    """To the end. Each step ends some of the games that are due, and people may leave."""
    for _ in range(3000):
        if event.stage is not Stage.RUNNING:
            return event
        due = progress.unstarted(event)
        assert due, "it waits for nothing"
        assert not any(event.entrants[p].gone for match in due for p in match.players)
        some = random.sample(due, random.randint((len(due) + 1) // 2, len(due)))
        event = event.with_matches(replace(m, legs=(*m.legs, leg(random, mishaps))) for m in some)
        if random.random() < mishaps:
            user = event.user(random.choice(random.choice(due).players))
            event = event.without(user, Exit.WITHDREW)
        event = progress.advanced(event, 2, {})
    raise AssertionError("it never ends")


def won(side, margin):
    return Leg(1, None, LegEnd.PLAYED, side, -margin if side else margin)
