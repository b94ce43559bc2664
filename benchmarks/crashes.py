"""SIGKILL the bot again and again during many games, and count what that does to their moves.

Everything is counted from the stand-in's side. A move is lost if a message showed it and a later
message or the final record lacks it. It is doubled if the record has a move that nobody asked for
at that point. A game is stuck if it doesn't finish.
"""

import asyncio
import re
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from random import Random
from typing import Any

from benchmarks import reporting
from benchmarks.match import PASS, SEW, Match, step_of
from engine.moves import Buy, Leather, Move, Pass
from engine.squares import parse
from tests.standin import BotProcess, StandIn

_MOVES_A_GAME = 38
_PATIENCE = 3  # refused clicks, after which a player asks for /board
_TOLD = re.compile(r"bought a patch \(([a-i1-9 ]+)\)|sewed leather on (\w+)|passed to space")


class Witness:
    """Plays one game, and keeps what was asked for and what was shown, by move number."""

    def __init__(self, match: Match, random: Random) -> None:
        self.match = match
        self.random = random
        self.asked: dict[int, set[Move]] = defaultdict(set)
        self.shown: dict[int, set[int]] = defaultdict(set)  # the squares covered; 0 for a pass
        self.taken_back: set[int] = set()
        self.furthest = 0
        self.boards = 0
        self.waiting = False

    def saw(self, message: Any) -> None:
        if (step := step_of(message)) is None:
            return
        # With automatic passes off, every move is one step.
        made = step - 1
        self.taken_back.update(range(made + 1, self.furthest + 1))
        self.furthest = made
        if told := _TOLD.findall(message.text):
            self.shown[made].add(parse(squares) if (squares := "".join(told[-1])) else 0)

    async def play(self, run: "Run") -> None:
        match, head_start, refused = self.match, self.random.random(), 0
        while not match.final:
            await run.allows(self.furthest + head_start)
            if match.table is None:
                await asyncio.sleep(0.2)
                continue
            table = match.table.copy()
            if refused >= _PATIENCE:
                self.boards += 1
                match.members[0].slash(match.channel, "board")
            clicks = self._click(table)
            self.waiting = True
            changed = asyncio.create_task(match.changed_from(table, None))
            killed = asyncio.create_task(run.life.wait())
            await asyncio.wait([changed, killed], timeout=3, return_when=asyncio.FIRST_COMPLETED)
            stale = any("already played" in r.text for click in clicks for r in click.replies)
            refused = 0 if changed.done() or killed.done() else refused + stale
            self.waiting = False
            changed.cancel()
            killed.cancel()

    def _click(self, table: Any) -> list[Any]:
        control = self.match.choice(table, self.random).custom_id
        if SEW.match(control) or PASS.match(control):
            move: Move = Pass()
            if SEW.match(control):
                patch, squares = (int(number, 16) for number in control.split(":")[4:])
                move = Buy(patch, squares) if patch else Leather(squares)
            self.asked[step_of(table) or 0].add(move)
        mover = self.match.mover(table)
        return [mover.click(table, control) for _ in range(1 + (self.random.random() < 0.2))]

    async def verdict(self) -> dict[str, int]:
        moves = dict(enumerate((await self.match.exported()).moves, 1))
        covered = {number: getattr(move, "squares", 0) for number, move in moves.items()}
        changed = {number for number, seen in self.shown.items() if seen != {covered.get(number)}}
        return {
            "moves": len(moves),
            "lost": len(changed | self.taken_back),
            "doubled": sum(move not in self.asked[number] for number, move in moves.items()),
            "stuck": not self.match.final,
            "extra_messages": len(self.match.channel.messages) - 1,
            "boards_needed": self.boards,
        }


class Run:
    """Lets the games advance in step with the kills, so that every kill meets moves under way."""

    def __init__(self) -> None:
        self.life = asyncio.Event()  # set when this life of the bot ends
        self._allowed = 0.0
        self._changed = asyncio.Condition()

    async def allow(self, moves: float) -> None:
        async with self._changed:
            self._allowed = moves
            self._changed.notify_all()

    async def allows(self, moves: float) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: moves < self._allowed)

    async def end_life(self) -> None:
        await self.allow(0)
        self.life.set()
        self.life = asyncio.Event()


async def measure(kills: int, games: int, seed: int, command: list[str] | None) -> dict[str, int]:
    random, run = Random(seed), Run()
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(reporting.api_spec(), validate_every=20, keep_files=True) as standin:
            witnesses = [
                Witness(Match.seated(standin.add_guild()), Random(seed + n)) for n in range(games)
            ]
            by_channel = {witness.match.channel: witness for witness in witnesses}
            standin.observe(
                lambda kind, m: None if kind == "delete" else by_channel[m.channel].saw(m)
            )
            async with BotProcess(standin, folder, command=command) as bot:
                for witness in witnesses:
                    match = witness.match
                    for member in match.members:
                        await member.slash(
                            match.channel, "patchwork settings", auto_pass=False
                        ).reply()
                    await match.start()
                playing = [asyncio.create_task(witness.play(run)) for witness in witnesses]
                mid_action = 0
                for kill in range(1, kills + 1):
                    await run.allow(_MOVES_A_GAME * kill / kills + 0.3)
                    await _shown(
                        witnesses, games * _MOVES_A_GAME * (kill - random.random()) / kills
                    )
                    await _random_moment(standin, random)
                    mid_action += any(witness.waiting for witness in witnesses)
                    await bot.kill()
                    await run.end_life()
                    await bot.start()
                under_fire = sum(witness.furthest for witness in witnesses)
                await run.allow(float("inf"))
                done, _ = await asyncio.wait(playing, timeout=180)
                for task in playing:
                    task.result() if task in done else task.cancel()
                # Time for the last results to replace their tables.
                await asyncio.sleep(6)
                verdicts = [await witness.verdict() for witness in witnesses]
    totals = {key: sum(verdict[key] for verdict in verdicts) for key in verdicts[0]}
    return {
        "kills": kills,
        **totals,
        "kills_mid_action": mid_action,
        "moves_before_last_kill": under_fire,
    }


async def _shown(witnesses: list[Witness], moves: float) -> None:
    """Let the bot live until it has shown so many moves in all, or for five seconds."""
    for _ in range(500):
        if sum(witness.furthest for witness in witnesses) >= moves:
            return
        await asyncio.sleep(0.01)


async def _random_moment(standin: Any, random: Random) -> None:
    """Wait for a random number of requests, then up to 10 ms more."""
    enough = asyncio.Event()
    trigger = standin.inject(
        "*",
        "*",
        skip=random.randrange(8),
        after=random.random() < 0.5,
        hook=lambda _: enough.set(),
        delay=0.01,
    )
    with suppress(TimeoutError):
        await asyncio.wait_for(enough.wait(), random.uniform(0, 0.5))
    trigger.clear()
    await asyncio.sleep(random.uniform(0, 0.01))


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commit-after-post", action="store_true", help="plant that fault")
    options = parser.parse_args()
    faulty = [sys.executable, "-m", "benchmarks.late_commit"] if options.commit_after_post else None
    figures = asyncio.run(measure(options.kills, options.games, options.seed, faulty))
    reporting.report(figures, options.json)
    return int(bool(figures["lost"] or figures["doubled"] or figures["stuck"]))


if __name__ == "__main__":
    sys.exit(main())
