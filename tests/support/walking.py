"""Going through the screens by their controls' ids, which are alike in every language."""

import re

from tests.support.room import parts

SHOWN = ("content", "label", "placeholder", "description", "name", "title")
# These end or restart a game, or take seconds. The test comes to each in its own time.
NOT_IN_PASSING = re.compile(
    "pw:(home|resigned|forgotten|reset|abort|rematch|solo|undo|animation|review|hint|pause)"
)


def shown(json):
    """Every text in a request that a person can see or hear."""
    if isinstance(json, list):
        for each in json:
            yield from shown(each)
    elif isinstance(json, dict):
        for key, value in json.items():
            yield from [value] if key in SHOWN and isinstance(value, str) else shown(value)


def all_shown(room):
    return set(shown([r.json for r in room.env.http_requests if "/commands" not in r.path]))


def enabled(message):
    return [part for part in parts(message) if "custom_id" in part and not part.get("disabled")]


def control(message, pattern):
    return next((p for p in enabled(message) if re.match(f"pw:({pattern})", p["custom_id"])), None)


async def use(who, message, part, random):
    if part["type"] == 2:
        return await who.click(message, custom_id=part["custom_id"])
    value = random.choice(part["options"])["value"]
    return await who.select(message, [value], custom_id=part["custom_id"])


async def wander(room, who, result, random, taps=5):
    """Tap at random through whatever private panels an answer leads to."""
    for _ in range(taps):
        await room.env.advance_time(1)
        panel = (result.followups or [result.response])[-1]
        found = enabled(panel) if panel is not None and panel.ephemeral else []
        found = [part for part in found if not NOT_IN_PASSING.match(part["custom_id"])]
        found = [
            part
            for part in found
            if not re.match("pw:(board|close|plan-play|text)", part["custom_id"])
        ]
        if not found:
            return
        result = await use(who, panel, random.choice(found), random)


async def play_out(room, random):
    while (game := await room.game()).live:
        who, table = await room.mover(), room.table
        await room.env.advance_time(1)
        if not game.turn.preview and random.random() < 0.25:
            opened = await use(who, table, control(table, random.choice(["try", "more"])), random)
            await wander(room, who, opened, random)
            table = room.table
        adjustments = [part for part in enabled(table) if part["custom_id"].startswith("pw:fit")]
        wanted = control(table, "sew") if random.random() < 0.6 else None
        wanted = wanted or (random.choice(adjustments) if adjustments else None)
        await use(who, table, wanted or control(table, "sew|buy|pass"), random)
