"""A bounded pool of search processes, each of which lives only while it is needed.

Only the workers import numba. The pool has no task of its own: a caller waits for a free
worker, and hands it on to whoever is next by `FairShares`.
"""

import asyncio
import logging
import multiprocessing
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from ctypes import c_longlong
from typing import TypeVar

from bot.game.runtime.fair_shares import Claim, FairShares, Purpose
from bot.game.services.refusals import EngineFailed
from engine.search import jobs
from engine.search.answers import Interrupted
from engine.search.cache import is_compiled

log = logging.getLogger(__name__)
T = TypeVar("T")

IDLE_SECONDS = 300.0  # after which a worker exits. The next takes a second or two to start
_HUNG_AFTER = 300.0  # long enough for the first compilation on a slow, busy host


class Worker:
    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._loading: Future[None] | None = None
        self._compiles = False
        self._retiring: threading.Timer | None = None
        self._stop_up_to = c_longlong()
        self._studies = 0
        self.pid: int | None = None

    @property
    def loading(self) -> bool:
        return self._loading is not None and not self._loading.done()

    def start(self) -> ProcessPoolExecutor:
        """The process begins by compiling the search, or by loading it."""
        if self._process is None:
            self._compiles = not is_compiled()
            others = set(multiprocessing.active_children())
            # Forking a process that has threads and sockets is unsafe.
            spawn = multiprocessing.get_context("spawn")
            self._stop_up_to = spawn.RawValue(c_longlong)
            self._process = ProcessPoolExecutor(1, spawn, jobs.settle_in, (self._stop_up_to,))
            self._loading = self._process.submit(jobs.load)
            self.pid = next((p.pid for p in set(multiprocessing.active_children()) - others), None)
        return self._process

    async def run(self, search: Callable[..., T], *arguments: object) -> T:
        self._stay()
        if self._compiles and is_compiled():
            self.stop()  # only its end gives back the memory that compiling took
        async with asyncio.timeout(_HUNG_AFTER):
            return await asyncio.wrap_future(self.start().submit(search, *arguments))

    async def study(self, search: Callable[..., T], *arguments: object) -> T:
        """As `run`, for a search that ends when it is interrupted or cancelled."""
        self._studies += 1
        try:
            return await self.run(jobs.giving_way, self._studies, search, *arguments)
        finally:
            self.interrupt()

    def interrupt(self) -> None:
        self._stop_up_to.value = self._studies

    def rest(self) -> None:
        """Give back the process's memory, unless a search comes soon."""
        self._stay()
        loop = asyncio.get_running_loop()

        def ring() -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._retire, timer)

        # Not the loop's own timer, since the demo's page waits until all of those have rung.
        timer = self._retiring = threading.Timer(IDLE_SECONDS, ring)
        timer.daemon = True
        timer.start()

    def _retire(self, timer: threading.Timer) -> None:
        if timer is not self._retiring:
            return  # a search has come meanwhile
        if self.loading:
            self.rest()
        elif is_compiled():  # or else the disk keeps no copy, and the next would compile again
            self.stop()

    def _stay(self) -> None:
        if self._retiring is not None:
            self._retiring.cancel()
            self._retiring = None

    def stop(self) -> None:
        self._stay()
        if self._process is not None:
            for child in multiprocessing.active_children():
                if child.pid == self.pid:
                    child.kill()
            self._process.shutdown(wait=False, cancel_futures=True)
        self._process = self._loading = self.pid = None


class Workers:
    def __init__(
        self, size: int, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._sleep = sleep
        self.all = [Worker() for _ in range(size)]
        self._idle = list(self.all)
        self._waiting: FairShares[Worker] = FairShares()
        self._studying: list[Worker] = []  # those that can be had at once, the longest at it first

    @property
    def compiling(self) -> bool:
        """Whether a search would have to wait for the first compilation."""
        return any(worker.loading for worker in self.all) and not is_compiled()

    def compile_ahead(self) -> None:
        """On a new installation, do that now. Later, a worker starts in a second or two."""
        if not is_compiled():
            log.info("Compiling the search in the background, which takes up to a minute")
            self.keep_ready()

    def keep_ready(self) -> None:
        """Have a worker's process there for a search that may come soon."""
        if self._idle:
            self._idle[-1].start()
            self._idle[-1].rest()

    async def study(self, person: int, search: Callable[..., T], *arguments: object) -> T:
        """As `run`, but it gives its worker up to a live game, and then begins again."""
        while True:
            with suppress(Interrupted):
                return await self.run(Claim(person, Purpose.STUDY), search, *arguments)

    async def run(self, claim: Claim, search: Callable[..., T], *arguments: object) -> T:
        """Call `search(*arguments)` in a worker. Under load it waits, and is never hurried."""
        # No second worker is to compile as well. And the demo shows its page during a sleep.
        while self.compiling:
            await self._sleep(0.5)
        worker = await self._take(claim)
        began = time.perf_counter()
        try:
            run = worker.run
            if claim.purpose is Purpose.STUDY:
                if self._waiting.any_is_live():
                    raise Interrupted  # it came while the worker was being handed on
                self._studying.append(worker)
                run = worker.study
            for _ in range(2):
                try:
                    return await run(search, *arguments)
                except (BrokenProcessPool, TimeoutError, OSError) as error:
                    log.warning("a search worker was lost (%r), and is replaced", error)
                    worker.stop()
            raise EngineFailed
        finally:
            if worker in self._studying:
                self._studying.remove(worker)
            self._waiting.charge(claim, time.perf_counter() - began)
            self._hand_on(worker)

    async def _take(self, claim: Claim) -> Worker:
        if self._idle:
            return self._idle.pop()
        turn = self._waiting.join(claim)
        if claim.is_live and self._studying:
            self._studying.pop(0).interrupt()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._hand_on(turn.result())
            raise

    def _hand_on(self, worker: Worker) -> None:
        if (turn := self._waiting.next_turn()) is not None:
            turn.set_result(worker)
        else:
            worker.rest()
            self._idle.append(worker)

    def close(self) -> None:
        for worker in self.all:
            worker.stop()
