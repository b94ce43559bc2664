"""Whole games while any request may be delayed, dropped, refused or rate-limited.

The players never repeat an action that met silence, so a lost one leaves its game stuck.
CHAOS_SEEDS=2,3,4 plays further rounds.
"""

import asyncio
import os
import re
import time
from collections import Counter, defaultdict
from random import Random

import pytest

from engine.moves import Pass
from tests.support import quick_clocks
from tests.support.forked import ForkedBot
from tests.support.match import BUY, PASS, SEW, Match, sewing, step_of, type_instead

SEEDS = [int(seed) for seed in os.environ.get("CHAOS_SEEDS", "1").split(",")]
PATIENCE = 90
# Each with the share of requests that it strikes.
TROUBLES = [
    *((0.012, {"drop": True, "after": after}) for after in (False, True)),
    *((0.008, {"status": s, "after": after}) for s in (500, 502, 503) for after in (False, True)),
    *((0.04, {"delay": 0.4, "after": after}) for after in (False, True)),
    *((0.006, {"delay": 2.5, "after": after}) for after in (False, True)),
    *((0.003, {"delay": 7, "after": after}) for after in (False, True)),
    (0.02, {"status": 429, "retry_after": 0.5}),
]


def unleash(standin, seed):
    """An interaction meets three faults at most, since with no limit no answer could be sure."""
    struck = Counter()

    def token(request):
        return request.params.get("interaction_token") or request.params.get("webhook_token")

    def note(request):
        struck[token(request)] += 1

    def fair(request):
        return token(request) is None or struck[token(request)] < 3

    everywhere = {"status": 429, "everywhere": True, "retry_after": 1.5}
    return [
        standin.inject("*", "/channels/*", rate=0.003, seed=seed, **everywhere),
        *(
            standin.inject("*", "*", rate=rate, seed=100 * seed + n, where=fair, hook=note, **how)
            for n, (rate, how) in enumerate(TROUBLES)
        ),
    ]


def was_answered(action):
    """With words of the bot's, or with Discord's own "This interaction failed"."""
    return action.late or any(not reply.loading and not reply.deleted for reply in action.replies)


class Players:
    def __init__(self, match, seed, ending):
        self.match = match
        self.random = Random(seed)
        self.ending = ending
        self.asked = defaultdict(set)  # by step
        self.doubles = []
        self.steps = defaultdict(int)  # by message
        self.went_back = []
        self.reminded_at = self.notice = None

    def saw(self, kind, message):
        if kind != "delete" and (step := step_of(message)):
            if step < self.steps[message.id]:
                self.went_back.append(message)
            self.steps[message.id] = step
        if kind == "create" and "your time runs out" in message.text:
            self.reminded_at = time.monotonic()
        if message.control("Claim win") and self.notice is None:
            self.notice = time.monotonic() - self.reminded_at

    async def until(self, condition):
        return await self.match.channel.standin.until(condition, PATIENCE)

    async def insist(self, act, done):
        """Do it again only if Discord has said that it failed."""
        while not done():
            action = act()
            await action
            await self.until(lambda action=action: done() or action.late)
        return done()

    async def begin(self, **options):
        (ann, bob), channel = self.match.members, self.match.channel
        challenge = {"opponent": bob, "first": "me", "clock": "2m", **options}
        ann.slash(channel, "patchwork challenge", **challenge)
        bob.click(await channel.shows(control="Accept", timeout=PATIENCE), "Accept")
        await self.until(lambda: self.match.table or any(t.messages for t in channel.threads))
        if channel.threads:
            self.match = Match(channel.threads[0], self.match.members)

    async def play(self, **options):
        await self.begin(**options)
        match = self.match
        while not match.final:
            table = (await self.until(lambda: match.final or match.table)).copy()
            if self.ending != "played" and (step_of(table) or 0) > 8:
                return await getattr(self, self.ending)(match.mover(table))
            if not match.final:
                await self.act(table)
        return None

    async def act(self, table):
        match, random = self.match, self.random
        mover, control = match.mover(table), match.choice(table, random).custom_id
        how = random.choice(["tap", "tap", "type", "react"])
        if SEW.match(control) or PASS.match(control):
            self.asked[step_of(table)].add(sewing(control) if SEW.match(control) else Pass())
        if random.random() < 0.03:
            for _ in range(5):
                mover.say(match.channel, "chat")
        actions = []
        if how == "react" and SEW.match(control):
            mover.tap(table, "✅")
        elif how == "type" and any(kind.match(control) for kind in (BUY, SEW, PASS)):
            actions = [type_instead(mover, match.channel, control)]
        else:
            actions = [mover.click(table, control)]
        if actions and not BUY.match(control) and random.random() < 0.3:
            actions.append(type_instead(mover, match.channel, control))
            self.doubles.append(actions)

        def progress(message):
            return step_of(message), bool(message.control(SEW))

        await self.until(lambda: match.final or progress(match.table or table) > progress(table))

    async def resign(self, mover):
        channel = self.match.channel
        question = await self.insist(
            lambda: mover.slash(channel, "patchwork resign"),
            lambda: next((m for m in channel.seen_by(mover) if m.control("Yes, resign")), None),
        )
        mover.click(question, "Yes, resign")
        await self.until(lambda: self.match.final)

    async def stall(self, mover):
        [other] = (member for member in self.match.members if member is not mover)
        table = await self.match.channel.shows(control="Claim win", timeout=PATIENCE)
        other.click(table, "Claim win")
        await self.until(lambda: self.match.final)

    async def check(self, results):
        match = self.match
        await self.until(
            lambda: [m for m in match.channel.messages if m.text != "chat"] == [match.final]
        )
        await self.until(lambda: all(any(map(was_answered, pair)) for pair in self.doubles))
        record = await match.exported()
        chosen = [
            m for m, at in zip(record.moves, record.positions(), strict=False) if not at.must_pass
        ]
        assert [{move} for move in chosen] == [self.asked[n] for n in sorted(self.asked)]
        assert record.positions()[-1].finished == (self.ending == "played")
        assert self.went_back == []
        if self.ending == "stall":
            assert self.notice >= quick_clocks.LATE - quick_clocks.REMINDER - 2
        else:
            assert self.notice is None, "a player who answered at once was called late"
        assert sorted(re.findall(r"rating 1500 → (\d+)", match.final.text)) == ["1421", "1579"]
        for member in match.members:
            stats = await member.slash(match.channel, "patchwork stats").reply("rating", 30)
            assert re.search(r"(1 won, 0|0 won, 1) lost · rating \*\*(1579|1421)", stats.text)
        await self.until(lambda: results.messages)
        assert len(results.messages) == 1


@pytest.mark.parametrize("seed", SEEDS)
async def test_each_action_is_made_once_and_each_channel_ends_up_showing_its_game(
    standin, database_url, tmp_path, seed
):
    endings = ["played"] * 5 + ["resign", "stall", "stall"]
    tables = [
        Players(Match.seated(standin.add_guild()), 10 * seed + n, e) for n, e in enumerate(endings)
    ]
    by_guild = {players.match.channel.guild: players for players in tables}
    results = {guild: guild.add_channel() for guild in by_guild}
    standin.observe(lambda kind, message: by_guild[message.channel.guild].saw(kind, message))
    env = {"DATABASE_URL": database_url}
    async with ForkedBot(standin, tmp_path, command=quick_clocks.COMMAND, env=env) as bot:
        for number, (guild, channel) in enumerate(results.items()):
            admin, settings = (
                guild.add_member("admin", "manage_guild"),
                {"threads": number % 3 == 0},
            )
            await admin.slash(
                channel, "patchwork-admin set", results_channel=channel, **settings
            ).reply()
        faults = unleash(standin, seed)
        try:
            await asyncio.gather(*(players.play(variant="express") for players in tables))
            for fault in faults:
                fault.clear()
            await asyncio.gather(*(p.check(results[guild]) for guild, p in by_guild.items()))
        finally:
            print(bot.log)
    assert sum(fault.hits for fault in faults) > 50
    assert "Traceback" not in bot.log
    # Delays make answers late, make retries cross, and bunch up requests that were sent apart.
    standin.excuse("deadline", "unknown token", "second callback", "global rate limit")
    standin.excuse(where=lambda violation: "/reactions/" in violation.path)
