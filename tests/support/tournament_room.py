"""A tournament in a `Room`."""

from tests.support.room import text


async def organise(room, deed, who=None, **options):
    return await room.slash(who or room.admin, f"patchwork-event {deed}", **options)


def board(room):
    return [message for message in room.posts() if text(message).startswith("## 🏆")][-1]


async def signed_up(room, *members, **options):
    await organise(
        room, "create", **{"name": "Cup", "format": "league", "variant": "express"} | options
    )
    for member in members:
        await room.click(member, "Join", board(room))
    await room.env.advance_time(3)


async def begun(room, *members, **options):
    await signed_up(room, *members, **options)
    await organise(room, "start")
    await room.env.advance_time(3)


async def in_thread(room, number=-1):
    """From now on, the room's calls act there."""
    room.channel = room.channel.threads[number]
