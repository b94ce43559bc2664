import asyncio

import pytest

from bot.fair_locks import FairLocks, TooManyWaiting


async def test_callers_are_served_in_order_and_one_who_gives_up_takes_no_turn():
    queues, served, places, go_on = FairLocks(longest=5, width=2), [], [], asyncio.Event()

    async def call(name):
        async with queues.turn("key", places.append):
            served.append(name)
            await go_on.wait()

    calls = [asyncio.create_task(call(name)) for name in "abcde"]
    await asyncio.sleep(0)
    with pytest.raises(TooManyWaiting):
        await call("f")
    assert (served, places) == (["a", "b"], [1, 2, 3])
    calls[2].cancel()
    go_on.set()
    await asyncio.gather(*calls, return_exceptions=True)
    assert served == list("abde") and len(queues) == 0


async def test_a_caller_cancelled_just_as_its_turn_comes_passes_the_turn_on():
    queues = FairLocks(longest=3)
    await queues.join("key")
    second, third = (asyncio.create_task(queues.join("key")) for _ in range(2))
    await asyncio.sleep(0)
    queues.leave("key")
    second.cancel()
    await third
    assert second.cancelled() and queues.length("key") == 1


async def test_a_wait_ends_and_other_keys_never_wait():
    queues = FairLocks(longest=3, patience=0.01)
    await queues.join("key")
    await queues.join("other")
    with pytest.raises(TimeoutError):
        await queues.join("key")
    assert queues.length("key") == 1
