import asyncio
import multiprocessing
import operator
import os
import signal
import subprocess
import sys

import pytest

from bot.game.runtime import workers
from bot.game.runtime.fair_shares import Claim, Purpose
from bot.game.runtime.workers import Workers
from bot.game.words.refusals import Refusal
from tests.support.positions import opening

pytestmark = pytest.mark.slow

MOVE = Claim(1, Purpose.MOVE)


@pytest.fixture
async def pool(monkeypatch):
    """Its processes are real, but skip the seconds of loading the search."""
    monkeypatch.setattr(workers.jobs, "load", os.getpid)
    pool = Workers(1)
    yield pool
    pool.close()


async def test_moves_go_before_reviews_and_each_person_gets_a_turn_before_any_gets_two(pool):
    done = []

    async def job(person, purpose):
        assert await pool.run(Claim(person, purpose), operator.pos, 1.0) == 1
        done.append(person)

    moves = (job(person, Purpose.MOVE) for person in "xxxy")
    await asyncio.gather(job("a", Purpose.REVIEW), job("b", Purpose.REVIEW), *moves)
    assert "".join(done) == "axybxx"


async def test_only_a_new_installation_compiles_ahead_and_says_so(pool, monkeypatch):
    monkeypatch.undo()
    await pool.run(MOVE, operator.pos, 1)
    pool.close()
    pool.compile_ahead()
    assert pool.all[0].pid is None and not pool.compiling
    monkeypatch.setattr(workers, "is_compiled", lambda: False)
    pool.compile_ahead()
    assert pool.all[0].pid and pool.compiling
    await pool.run(MOVE, operator.pos, 1)
    assert not pool.compiling


async def test_workers_start_on_first_need_and_one_that_dies_is_replaced(pool):
    [worker] = pool.all
    assert worker.pid is None
    await pool.run(MOVE, operator.pos, 1)
    first = worker.pid
    os.kill(first, signal.SIGKILL)
    assert await pool.run(MOVE, operator.neg, 1) == -1 and worker.pid != first


async def test_a_search_that_keeps_killing_workers_is_refused_and_the_pool_goes_on(pool):
    with pytest.raises(Refusal):
        await pool.run(MOVE, _Dies(), 1)
    assert await pool.run(MOVE, operator.neg, 1) == -1


class _Dies:
    def __reduce__(self):
        return os._exit, (1,)


async def test_a_waiter_that_gives_up_costs_the_pool_no_worker(pool):
    jobs = [asyncio.create_task(pool.run(MOVE, operator.neg, 1)) for _ in range(3)]
    await asyncio.sleep(0)
    jobs[1].cancel()
    assert await jobs[2] == -1 and len(pool._waiting) == 0


async def test_closing_ends_the_workers(pool):
    await pool.run(MOVE, operator.pos, 1)
    [child] = [c for c in multiprocessing.active_children() if c.pid == pool.all[0].pid]
    pool.close()
    assert await asyncio.to_thread(multiprocessing.connection.wait, [child.sentinel], 30)


def test_the_bots_own_process_never_imports_numba(tmp_path):
    code = "import bot, bot.cli.run, sys; bot.create_bot(); sys.exit('numba' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code], cwd=tmp_path) == 0


async def test_study_gives_its_worker_up_to_a_move_and_to_its_own_successor():
    pool, position = Workers(1), opening(3, 1).deal.start()
    for_ever = pool.study, 2, workers.jobs.rank, position, 1e6
    try:
        await pool.run(MOVE, operator.pos, 1)
        study = asyncio.create_task(operator.call(*for_ever))
        for number in range(3):
            await asyncio.sleep(0.05)
            assert await asyncio.wait_for(pool.run(MOVE, operator.pos, number), 30) == number
        await asyncio.sleep(0.05)
        assert not study.done()
        study.cancel()
        found = await asyncio.wait_for(pool.study(2, workers.jobs.rank, position, 0.001), 30)
        assert len(found.options) == 3
    finally:
        pool.close()
