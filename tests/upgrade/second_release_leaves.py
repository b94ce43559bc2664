"""Run with the second release's code and test helpers: fills a database, and prints what it holds.

Usage: python second_release_leaves.py clocks|events URL
"""

import asyncio
import json
import math
import sys
from random import Random

from bot.model.pace import DAY, HOUR
from bot.model.posts import PostKind
from bot.model.tournaments.plan import Format
from bot.runtime import scheduler
from tests.club import Club, at, by
from tests.tournaments.organiser import Organiser


async def clocks(club):
    """Each game's seconds until its deadline, and its banks."""
    games = {}

    async def begin(name, clock):
        number = len(games) + 1
        game = await club.start(number, 10 * number, 10 * number + 1, clock=clock)
        games[name] = await club.play(game, 3)

    await begin("idle", "none")
    await club.run_for(8 * DAY)
    for clock in ("24h", "3d", "5d+12h"):
        await begin(clock, clock)
    await club.run_for(21 * HOUR)
    for name in ("warning owed", "paused"):
        await begin(name, "5m+10s")
    await club.run_for(100)
    for user in games["paused"].users:
        await club.do(club.services.requests.pause(by(user, game=games["paused"].id)))
    club.break_posts(PostKind.WARNING)
    await club.run_for(400)
    for clock in ("2m", "15m+20s"):
        await begin(clock, clock)
    await club.run_for(40)
    await club.bot.runtime.close(0)
    found = {}
    for name, game in games.items():
        clock = (await club.stored(game.id)).clock
        now = clock.held_since if name == "warning owed" else club.time
        deadline = clock.running(now).deadline
        found[name] = game.id, deadline and deadline - now, clock.banks_at(now)
    return found


async def lopsided(club, game, moves):
    """One of the two only passes."""
    while game.live and len(game.history.effects) < moves:
        if game.mover == max(game.users) and not game.position.leather_owed:
            game = await club.do(club.services.turns.advance(at(game, game.mover)))
        else:
            game = await club.move(game)
    return game


async def events(club):
    """Each event's champion and standings, after games that are played, resigned or missed."""
    random, found = Random(1), {}
    for kind, legs in ((Format.LEAGUE, 2), (Format.SWISS, 1), (Format.KNOCKOUT, 2)):
        boss = Organiser(club)
        await boss.begin(5, kind, legs=legs, clock="2m")
        while not (event := await boss.event()).ended_at:
            for game in await boss.live():
                game = await lopsided(club, game, random.choice([0, 20, 99, 99]))
                if game.live and game.history.effects:
                    await club.do(club.services.requests.resign(at(game, game.mover)))
            await club.run_for(200)
        rows = [(row.player, row.points, row.margin) for row in event.standings()]
        found[event.id] = event.champion, rows
    return found


async def main(what, url):
    scheduler._BEATS_TO_AN_ALARM, scheduler._SLOWEST_BEAT = 2, math.inf
    async with Club(url) as club:
        found = await {"clocks": clocks, "events": events}[what](club)
        print(json.dumps([club.time, found]))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
