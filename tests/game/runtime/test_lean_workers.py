"""What keeps a search worker small. `benchmarks.memory` measures it."""

import asyncio
import multiprocessing
import os
import time

import pytest

from bot.game.runtime import workers
from bot.game.runtime.fair_shares import Claim, Purpose
from bot.game.runtime.workers import Workers
from engine.search import jobs

pytestmark = pytest.mark.slow

MOVE = Claim(1, Purpose.MOVE)


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setattr(jobs, "load", os.getpid)
    pool = Workers(1)
    yield pool
    pool.close()


async def test_a_worker_loads_nothing_of_the_bot(pool):
    modules = await pool.run(MOVE, eval, "list(__import__('sys').modules)")
    assert jobs.choose.__module__ in modules and "bot.game.runtime" not in modules


async def test_the_worker_that_compiled_is_replaced_once(pool, monkeypatch):
    monkeypatch.setattr(workers, "is_compiled", lambda: False)
    compiler = await pool.run(MOVE, os.getpid)
    assert await pool.run(MOVE, os.getpid) == compiler  # nothing was saved for another to load
    monkeypatch.setattr(workers, "is_compiled", lambda: True)
    player = await pool.run(MOVE, os.getpid)
    assert player != compiler and await pool.run(MOVE, os.getpid) == player


async def test_an_idle_worker_exits_and_the_next_search_starts_another(pool, monkeypatch):
    monkeypatch.setattr(workers, "is_compiled", lambda: True)
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.05)
    first = await pool.run(MOVE, os.getpid)
    [child] = [child for child in multiprocessing.active_children() if child.pid == first]
    await pool.run(MOVE, time.sleep, 0.2)
    assert await pool.run(MOVE, os.getpid) == first
    assert await asyncio.to_thread(multiprocessing.connection.wait, [child.sentinel], 30)
    assert await pool.run(MOVE, os.getpid) != first
