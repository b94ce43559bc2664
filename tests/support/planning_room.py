"""The planning board in a `Room`."""

from engine.squares import parse
from tests.support.room import answer


async def board(room, who):
    return answer(await room.click(who, "Try"))


async def lay(room, who, panel, number, at=None):
    await room.click(who, str(number), panel)
    if at:
        position = (await room.game()).position
        await room.pick_spot(
            who, position.variant.patch(position.coming[number - 1]), parse(at), panel
        )
    await room.click(who, "Keep", panel)
