"""The crash benchmark's players, who remember what they asked for and what they were shown.

Moves are numbered without the automatic passes, because each chosen move is one step of the
controls, together with any forced passes that follow it.
"""

import asyncio
import re
from collections import defaultdict
from itertools import pairwise
from random import Random
from typing import Any

from benchmarks import reporting
from benchmarks.match import BUY, PASS, SEW, Match, sewing, step_of, type_instead
from engine.ghost import marked
from engine.moves import Buy, Move, Pass
from engine.squares import parse
from tests.support import recount

_PATIENCE = 3  # refused actions, after which a player asks for /board
_TYPING = 0.1  # seconds
_DOUBLED = 0.2
_TOLD = re.compile(r"(?:for a patch at|sewed leather on) (\w+)|passed to space")


class Witness:
    def __init__(self, match: Match, random: Random, typed: float = 0) -> None:
        self.match = match
        self.random = random
        self.asked: dict[int, set[Move]] = defaultdict(set)
        self.shown: dict[int, set[int]] = defaultdict(set)  # the pin's square; 0 for a pass
        self.taken_back: set[int] = set()
        self.furthest = 0
        self.ended = False
        self.boards = self.typed = 0
        self.waiting = False
        self.ending = False  # the table said that the latest action would end the game
        self._typed_share = typed
        self._any_patch: set[int] = set()  # moves asked for by a /place without squares
        self._allowed = 0.0
        self._may_go_on = asyncio.Event()
        self._life = asyncio.Event()  # set when this life of the bot ends
        self._last_asked_at_kills: list[int] = []

    def saw(self, message: Any) -> None:
        if (step := step_of(message)) is not None:
            made, self.ended = step - 1, False
        elif message.control("Rematch"):
            # The result carries no step, and follows the last table by one move.
            made, self.ended = self.furthest + (not self.ended), True
        else:
            return
        self.taken_back.update(range(made + 1, self.furthest + 1))
        self.furthest = made
        if told := _TOLD.findall(message.text):
            self.shown[made].add(parse(told[-1]) if told[-1] else 0)

    @property
    def tidy(self) -> bool:
        """Whether the result stands, and the table is gone."""
        return self.ended and self.match.table is None

    def allow(self, moves: float) -> None:
        """Let the players make so many more moves."""
        self._allowed = self.furthest + moves
        self._may_go_on.set()

    def note_kill(self) -> None:
        self.allow(0)
        self._life.set()
        self._life = asyncio.Event()
        if not self.tidy:
            self._last_asked_at_kills.append(max(self.asked, default=0))

    async def play(self) -> None:
        match, refused = self.match, 0
        while not match.final:
            typed = self.random.random() < self._typed_share
            await asyncio.sleep(_TYPING * typed)
            while self.furthest >= self._allowed:
                self._may_go_on.clear()
                await self._may_go_on.wait()
            if match.table is None or match.final:
                await asyncio.sleep(0.2)
                continue
            table = match.table.copy()
            if refused >= _PATIENCE:
                self.boards += 1
                match.members[0].slash(match.channel, "board")
            actions = self._act(table, typed)
            self.waiting = True
            changed = asyncio.create_task(match.changed_from(table, None))
            killed = asyncio.create_task(self._life.wait())
            await asyncio.wait([changed, killed], timeout=3, return_when=asyncio.FIRST_COMPLETED)
            stale = any("already played" in r.text for each in actions for r in each.replies)
            refused = 0 if changed.done() or killed.done() else refused + stale
            self.waiting = self.ending = False
            changed.cancel()
            killed.cancel()

    def _act(self, table: Any, typed: bool) -> list[Any]:
        control, mover = self.match.choice(table, self.random).custom_id, self.match.mover(table)
        if SEW.match(control) or PASS.match(control):
            self.asked[step_of(table) or 0].add(sewing(control) if SEW.match(control) else Pass())
            self.ending = "ends the game" in table.text
        if typed and SEW.match(control) and "wins leather" in table.text:
            # Without squares, the repeat would be a legal way to sew the leather.
            self.typed += 1
            self._any_patch.add(step_of(table) or 0)
            return [mover.slash(table.channel, "place") for _ in range(2)]
        # A pass is always doubled, because its repeat is the one that is most often a legal move.
        times = 2 if PASS.match(control) or self.random.random() < _DOUBLED else 1
        if typed and any(kind.match(control) for kind in (BUY, SEW, PASS)):
            self.typed += 1
            return [type_instead(mover, table.channel, control) for _ in range(times)]
        return [mover.click(table, control) for _ in range(times)]

    def _was_asked(self, number: int, move: Move) -> bool:
        return move in self.asked[number] or (isinstance(move, Buy) and number in self._any_patch)

    async def verdict(self) -> dict[str, int]:
        match = self.match
        # Counted first, because the leaderboard is a public message.
        extra = [message for message in match.channel.messages if message is not match.final]
        for message in extra:
            reporting.note(f"left over: {message.text[:200]!r}")
        record = await match.exported()
        positions = record.positions()
        chosen = [
            (m, at) for m, at in zip(record.moves, positions, strict=False) if not at.must_pass
        ]
        moves = {number: move for number, (move, _) in enumerate(chosen, 1)}
        # After these the same player chose again, so only its step tells a repeat from a new move.
        repeatable = len(self._any_patch) + sum(
            isinstance(move, Pass) and then.mover == at.mover and not then.leather_owed
            for (move, at), (_, then) in pairwise(chosen)
        )
        pins = {n: 0 if isinstance(m, Pass) else marked(m.squares) for n, m in moves.items()}
        changed = {number for number, seen in self.shown.items() if seen != {pins.get(number)}}
        over = bool(match.final) and positions[-1].finished
        return {
            "moves": len(record.moves),
            "lost": len(changed | self.taken_back),
            "doubled": sum(not self._was_asked(number, move) for number, move in moves.items()),
            "stuck": not over,
            "wrong_ratings": await recount.wrong_ratings(match, positions[-1]) if over else 0,
            "extra_messages": len(extra),
            "boards_needed": self.boards,
            "automatic_passes": len(record.moves) - len(moves),
            "chances_to_double": repeatable,
            "typed_actions": self.typed,
            "endings_interrupted": over and len(moves) in self._last_asked_at_kills,
        }
