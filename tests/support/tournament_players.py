"""A tournament's organiser and players on the stand-in, who know only what they are shown."""

import asyncio
import csv
import re
import time
from collections import Counter
from random import Random
from typing import Any

from engine import records
from tests.support.match import Match

_AGAIN_AFTER = 2.0  # seconds after which a player repeats a tap that came to nothing
_GAME = re.compile(r"Game (\d+) · ")


class Event:
    def __init__(self, guild: Any, players: int, random: Random, resigning: float) -> None:
        """`resigning` is the share of taps that resign."""
        self.channel, self.admin = guild.add_channel(), guild.add_member("admin", "manage_guild")
        self.members = tuple(guild.add_member(f"player{n}") for n in range(players))
        self.kills = 0
        self.first_thread = 0  # those before it are not looked at
        self._random, self._resigning = random, resigning
        self._tapped: dict[int, tuple[object, float]] = {}  # by thread
        self.calls: Counter[int] = Counter()  # by thread: the messages that called both to it
        guild.standin.observe(self._saw)

    def _saw(self, kind: str, message: Any) -> None:
        # A reminder pings both too, if the opponent has yet to show up.
        if kind == "create" and len(message.pinged) == 2 and "Patchwork is here" in message.text:
            self.calls[message.channel.id] += 1

    async def begin(self, **options: object) -> None:
        self.admin.slash(self.channel, "patchwork-event create", name="Cup", **options)
        sign_up = await self.channel.shows(control="Join")
        for member in self.members:
            await member.click(sign_up, "Join").reply("joined")
        await self.admin.slash(self.channel, "patchwork-event start").reply("has begun")

    @property
    def is_over(self) -> bool:
        return bool(self.channel.find("is the champion of"))

    async def play_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self.is_over:
            self._tap_everywhere()
            await asyncio.sleep(0.05)

    async def play(self, bot: Any, kill_every: float) -> None:
        """A kill comes with a request that makes a message or a thread, or else at any moment."""
        while not self.is_over:
            await self.play_for(self._random.expovariate(1 / kill_every))
            await self._kill(bot)
            await bot.start()
        await self.channel.shows("is the champion.", timeout=30)
        await asyncio.sleep(7)  # by when anything that the last kill left undone is repeated

    async def _kill(self, bot: Any) -> None:
        if self._random.random() < 0.7:
            fault = self.channel.standin.inject(
                "POST", "/channels/*", after=True, hook=lambda _: bot.kill()
            )
            until = time.monotonic() + 3
            while not fault.hits and time.monotonic() < until:
                self._tap_everywhere()
                await asyncio.sleep(0.05)
            fault.clear()
        await bot.kill()
        self.kills += 1

    def is_ready(self, member: Any, waited: float) -> bool:
        """Whether a mover taps now, so many seconds after the last tap in their game."""
        return True

    def _tap_everywhere(self) -> None:
        for thread in self.channel.threads[self.first_thread :]:
            match = Match(thread, self.members)
            if (table := match.table) is None:
                continue
            face, last = [c.custom_id for c in table.controls], self._tapped.get(thread.id, (0, 0))
            waited = time.monotonic() - last[1]
            if face == last[0] and waited < _AGAIN_AFTER:
                continue
            if not self.is_ready(match.mover(table), waited):
                continue
            self._tapped[thread.id] = face, time.monotonic()
            if self._random.random() < self._resigning:
                match.mover(table).forge(thread, f"pw:resigned:{_game_of(table):x}")
            else:
                match.mover(table).click(table, match.choice(table, self._random).custom_id)

    async def faults(self, matches: int) -> dict[str, int]:
        reply = await self.admin.slash(self.channel, "patchwork-event export").reply(
            "standings", 60
        )
        table, games = (file.data.decode() for file in reply.files[:2])
        played, threads = list(records.read(games)), self.channel.threads
        posted = Counter(message.text for message in self.channel.messages if not message.ephemeral)
        results = Counter(
            _game_of(m)
            for t in threads
            for m in t.messages
            if m.control("Standings") and "wins" in m.text
        )
        points = {
            row["user_id"].lstrip("'"): float(row["points"])
            for row in csv.DictReader(table.splitlines())
        }
        counted = _points(played, knockout="Knockout" in self.channel.find("is the champion.").text)
        return {
            "games": len(played),
            # One message for each thread, the board, and the champion.
            "doubled_messages": abs(sum(posted.values()) - matches - 2),
            "doubled_threads": abs(len(threads) - matches),
            "doubled_pings": sum(self.calls[thread.id] != 1 for thread in threads),
            "doubled_results": abs(sum(results.values()) - len(played)),
            "wrong_points": sum(points[user] != counted[user] for user in points),
        }


def _game_of(message: Any) -> int:
    found = _GAME.search(message.text)
    assert found, message.text
    return int(found[1])


def _points(games: list[Any], *, knockout: bool) -> Counter[str]:
    """A resignation outweighs any score. All are seeded in the order of their ids."""
    leads: dict[tuple[str, ...], float] = {}
    for game in games:
        players, end = game.headers["players"].split(), game.positions()[-1]
        pair, first_won = tuple(sorted(players)), "player 1 won" in game.headers["result"]
        lead = end.score(0) - end.score(1) if end.finished else 1000 * (2 * first_won - 1)
        lead += 0.1 * (2 * first_won - 1)
        leads[pair] = leads.get(pair, 0) + (lead if players[0] == pair[0] else -lead)
    points: Counter[str] = Counter()
    for (one, other), lead in leads.items():
        share = float(lead > 0) if round(lead, 1) else 1 if knockout else 0.5
        points.update({one: share, other: 1 - share})
    return points
