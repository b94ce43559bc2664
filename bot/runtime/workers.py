"""A bounded pool of search processes, each started when it is first needed.

Only the workers import numba. The pool has no task of its own: a caller waits for a free
worker, and hands it on to the most urgent waiter.
"""

import asyncio
import heapq
import itertools
import logging
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot.model.refusals import Refusal, Why
from bot.runtime import searches

log = logging.getLogger(__name__)
T = TypeVar("T")

MOVE, HINT, REVIEW = range(3)
SHORTEST = 0.02
_FULL = 0.75  # of a core, used by the bot itself; searches shorten from 0.5 up to this
_MOST_WAITING = 200  # of one urgency
_HUNG_AFTER = 180.0  # long enough for the first compilation on a slow host


class Worker:
    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self.pid: int | None = None

    async def run(self, search: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(_HUNG_AFTER):
            if self._process is None:
                # Forking a process that has threads and sockets is unsafe.
                self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
                self.pid = await loop.run_in_executor(self._process, searches.settle_in)
            return await loop.run_in_executor(self._process, search, *arguments)

    def stop(self) -> None:
        if self._process is not None:
            for child in multiprocessing.active_children():
                if child.pid == self.pid:
                    child.kill()
            self._process.shutdown(wait=False, cancel_futures=True)
        self._process = self.pid = None


class Busyness:
    """The share of a core that this process has used lately."""

    def __init__(self) -> None:
        self._since = time.perf_counter(), time.process_time()
        self._share = 0.0

    def __call__(self) -> float:
        wall, cpu = time.perf_counter(), time.process_time()
        if wall - self._since[0] >= 1:
            self._share = (cpu - self._since[1]) / (wall - self._since[0])
            self._since = wall, cpu
        return self._share


class Workers:
    def __init__(self, size: int, busyness: Callable[[], float] | None = None) -> None:
        self._busyness = busyness or Busyness()
        self.all = [Worker() for _ in range(size)]
        self._idle = list(self.all)
        self._waiting: list[tuple[int, int, asyncio.Future[Worker]]] = []
        self._arrivals = itertools.count()

    @property
    def queued(self) -> int:
        return len(self._waiting)

    async def run(
        self, urgency: int, seconds: float, search: Callable[..., T], *arguments: object
    ) -> T:
        """Call `search(seconds, *arguments)` in a worker, with fewer seconds under load."""
        worker = await self._take(urgency)
        try:
            if urgency == MOVE:
                # On a small host a search takes its time from people's games.
                seconds *= min(1, 4 * (_FULL - self._busyness()))
            behind = sum(waiter[0] <= min(urgency, HINT) for waiter in self._waiting)
            seconds = max(SHORTEST, seconds / (1 + 2 * behind / len(self.all)))
            for _ in range(2):
                try:
                    return await worker.run(search, seconds, *arguments)
                except (BrokenProcessPool, TimeoutError, OSError) as error:
                    log.warning("a search worker was lost (%r), and is replaced", error)
                    worker.stop()
            raise Refusal(Why.ENGINE_FAILED)
        finally:
            self._hand_on(worker)

    async def _take(self, urgency: int) -> Worker:
        if self._idle:
            return self._idle.pop()
        if sum(waiter[0] == urgency for waiter in self._waiting) >= _MOST_WAITING:
            raise Refusal(Why.LINE_FULL)
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), turn))
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._hand_on(turn.result())
            raise

    def _hand_on(self, worker: Worker) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(worker)
                return
        self._idle.append(worker)

    def close(self) -> None:
        for worker in self.all:
            worker.stop()
