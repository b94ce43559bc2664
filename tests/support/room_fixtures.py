"""The real bot in a simulated server."""

import logging

import pytest


@pytest.fixture
async def empty_room(tmp_path, sqlite_url, monkeypatch, caplog, warm_workers):
    # Imported here, so that other tests need not have the demo's libraries.
    import simcord

    from tests.support.room import Room, close, new_bot

    monkeypatch.chdir(tmp_path)
    # These are measured in real time, and here a timer waits until a test moves the clock.
    monkeypatch.setattr("bot.front.interactions.admission._RIGHT_OF_WAY", 0)
    monkeypatch.setattr("bot.front.transport.budget._A_SECOND", 10_000)
    monkeypatch.setattr("bot.front.transport.budget._BACKGROUND_BELOW", 10_000)
    monkeypatch.setattr("bot.front.transport.budget._FOLLOWING_BELOW", 10_000)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    # The timeout covers the search's first compilation.
    env = simcord.Env(new_bot(), settle_timeout=120)
    await env.start()
    room = Room(env)
    room.expects_errors = False
    await env.settle()
    yield room
    # simcord cancels what is running, which would leave the connection of a tick's query open.
    await env.bot.app.scheduler.halt()
    await env.settle()
    await env.shutdown()
    await close(env.bot)
    env.raise_errors()
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert room.expects_errors or not errors


@pytest.fixture
def room(empty_room):
    return empty_room


@pytest.fixture
def discord_in(monkeypatch):
    """Sets the locales of people and servers, which simcord always gives as English."""
    from simcord import interactions

    locales = {}
    payload_of = interactions.base_payload

    def localised(*arguments, **options):
        record, payload = payload_of(*arguments, **options)
        user = payload.get("user") or payload["member"]["user"]
        payload["locale"] = locales.get(int(user["id"]), "en-US")
        if "guild_id" in payload:
            payload["guild_locale"] = locales.get(int(payload["guild_id"]), "en-US")
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", localised)
    return lambda code, *whose: locales.update({each.id: code for each in whose})
