"""Injected trouble strikes where and when it is told to."""

import asyncio

import aiohttp
import pytest

from tests.standin import StandIn

HELLO = {"content": "hello"}


@pytest.mark.parametrize("after", [False, True])
async def test_an_error_comes_before_or_after_the_effect(standin, call, channel, after):
    standin.inject("POST", "/channels/*/messages", status=503, after=after)
    assert (await call("POST", f"/channels/{channel.id}/messages", HELLO))[0] == 503
    assert len(channel.messages) == after


@pytest.mark.parametrize("after", [False, True])
async def test_a_drop_comes_before_or_after_the_effect(standin, call, channel, after):
    standin.inject("POST", "*", drop=True, after=after)
    with pytest.raises(aiohttp.ClientConnectionError):
        await call("POST", f"/channels/{channel.id}/messages", HELLO)
    assert len(channel.messages) == after and standin.counts["dropped"] == 1


async def test_a_fault_skips_counts_and_ends(standin, call):
    standin.inject("GET", "/users/*", status=500, skip=1, times=2)
    standin.inject("POST", "*", status=502)
    standin.inject("*", "*", status=504, where=lambda request: request.body)
    assert [(await call("GET", "/users/@me"))[0] for _ in range(4)] == [200, 500, 500, 200]


async def test_a_seed_repeats_its_faults(standin, call):
    runs = []
    for _ in range(2):
        fault = standin.inject("*", "*", status=500, rate=0.5, seed=7)
        runs.append([(await call("GET", "/users/@me"))[0] for _ in range(12)])
        fault.clear()
    assert runs[0] == runs[1] and set(runs[0]) == {200, 500}


async def test_the_library_retries_a_429(standin, bot, channel):
    standin.inject("POST", "*/messages", status=429, code=30046, retry_after=0.01)
    await bot.get_channel(channel.id).send("hello")
    assert [(each.status, each.code) for each in standin.requests][-2:] == [
        (429, 30046),
        (200, None),
    ]


async def test_a_hook_holds_its_request(standin, call, channel):
    release = asyncio.Event()
    fault = standin.inject("POST", "*", hook=lambda _: release.wait())
    posting = asyncio.create_task(call("POST", f"/channels/{channel.id}/messages", HELLO))
    await standin.until(lambda: fault.hits)
    assert channel.messages == []
    release.set()
    assert (await posting)[0] == 200


async def test_a_delay_can_miss_the_deadline(standin, bot, channel, ann):
    standin.excuse("deadline")
    standin.deadline = 0.01
    standin.inject("POST", "*/callback", delay=0.02)
    command = ann.slash(channel, "tiny board")
    await standin.until(lambda: standin.violations)
    assert command.late and command.replies == []


async def test_a_failing_hook_fails_the_test():
    with pytest.raises(ExceptionGroup):
        async with StandIn() as standin, aiohttp.ClientSession() as http:
            standin.inject("*", "*", hook=lambda _: 1 / 0)
            await http.get(standin.api_url + "/users/@me")
