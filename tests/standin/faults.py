"""Trouble that a test arranges for the bot's requests."""

import asyncio
import inspect
import math
import random
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from fnmatch import fnmatchcase

from tests.standin.rates import too_many
from tests.standin.refusals import Refusal


class Dropped(Exception):
    """The connection is to be cut instead of answered."""


@dataclass(eq=False)
class Fault:
    """Runs `hook`, waits `delay`, then drops or answers `status`; with neither, goes on."""

    method: str
    path: str
    _: KW_ONLY
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    everywhere: bool = False
    delay: float = 0
    drop: bool = False
    hook: Callable | None = None
    after: bool = False
    times: float | None = None
    skip: int = 0
    rate: float | None = None
    seed: int = 0
    where: Callable | None = None

    def __post_init__(self):
        self.hits = 0
        self._random = random.Random(self.seed)
        if self.times is None:
            self.times = 1 if self.rate is None else math.inf

    def clear(self):
        self.times = 0

    def claims(self, request):
        if self.hits >= self.times or not fnmatchcase(request.method, self.method):
            return False
        if not fnmatchcase(request.path, self.path) or (self.where and not self.where(request)):
            return False
        if self.skip:
            self.skip -= 1
            return False
        if self.rate is not None and self._random.random() >= self.rate:
            return False
        self.hits += 1
        return True

    async def strike(self, request):
        if self.hook and inspect.isawaitable(outcome := self.hook(request)):
            await outcome
        if self.delay:
            await asyncio.sleep(self.delay)
        if self.drop:
            raise Dropped
        if self.status == 429:
            raise too_many(self.retry_after, code=self.code, everywhere=self.everywhere)
        if self.status:
            raise Refusal(self.status, self.code, "Injected fault")
