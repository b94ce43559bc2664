"""The daily deal in a `Room`."""

from bot.game.model.days import closes_at, day_of
from bot.game.model.pace import HOUR
from tests.support.room import answer, buttons


async def opened(room, who):
    table = answer(await room.slash(who, "patchwork daily"))
    assert table.attachments
    return table


async def tap(room, who, table, moves=1000, choice=r"Buy \d|Pass.*"):
    for _ in range(moves):
        if "Replay" not in buttons(table):
            if "Sew" not in buttons(table):
                await room.click(who, choice, table)
            if "Sew" in buttons(table):
                await room.click(who, "Sew", table)
    return table


def clock(room):
    with room.env._bot_scope():
        return room.services.now()


async def next_day(room, hours=0):
    now = clock(room)
    await room.env.advance_time(closes_at(day_of(now)) + hours * HOUR + 1 - now)
