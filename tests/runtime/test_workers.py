import asyncio
import multiprocessing
import operator
import os
import signal
import subprocess
import sys

import pytest

from bot.model.refusals import Refusal
from bot.runtime.workers import MOVE, REVIEW, Workers


@pytest.fixture
async def pool():
    pool = Workers(1, busyness=lambda: 0)
    yield pool
    pool.close()


async def test_a_move_goes_before_waiting_reviews_and_searches_shorten_under_load(pool):
    done = []

    async def job(urgency, name):
        done.append((name, await pool.run(urgency, 1.0, operator.pos)))

    await asyncio.gather(job(REVIEW, "a"), job(REVIEW, "b"), *(job(MOVE, name) for name in "xyz"))
    assert done == [("a", 1), ("x", 1 / 5), ("y", 1 / 3), ("z", 1), ("b", 1)]


async def test_searches_for_moves_shorten_as_the_bot_itself_gets_busy():
    pool = Workers(1, busyness=iter([0.5, 0.625, 1.0]).__next__)
    assert [await pool.run(MOVE, 1.0, operator.pos) for _ in range(3)] == [1, 0.5, 0.02]
    pool.close()


async def test_workers_start_on_first_need_and_one_that_dies_is_replaced(pool):
    [worker] = pool.all
    assert worker.pid is None
    await pool.run(MOVE, 1, operator.pos)
    first = worker.pid
    os.kill(first, signal.SIGKILL)
    assert await pool.run(MOVE, 1, operator.neg) == -1 and worker.pid != first


async def test_a_search_that_keeps_killing_workers_is_refused_and_the_pool_goes_on(pool):
    with pytest.raises(Refusal):
        await pool.run(MOVE, 1, _Dies())
    assert await pool.run(MOVE, 1, operator.neg) == -1


class _Dies:
    def __reduce__(self):
        return os._exit, (1,)


async def test_a_waiter_that_gives_up_costs_the_pool_no_worker(pool):
    jobs = [asyncio.create_task(pool.run(MOVE, 1, operator.neg)) for _ in range(3)]
    await asyncio.sleep(0)
    jobs[1].cancel()
    assert await jobs[2] == -1 and pool.queued == 0


async def test_closing_ends_the_workers(pool):
    await pool.run(MOVE, 1, operator.pos)
    [child] = [c for c in multiprocessing.active_children() if c.pid == pool.all[0].pid]
    pool.close()
    assert await asyncio.to_thread(multiprocessing.connection.wait, [child.sentinel], 30)


def test_the_bots_own_process_never_imports_numba(tmp_path):
    code = "import bot, bot.hosting.run, sys; bot.create_bot(); sys.exit('numba' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code], cwd=tmp_path) == 0
