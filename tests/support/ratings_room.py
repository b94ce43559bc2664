"""Rated games in a `Room`."""

from tests.support.room import answer


async def resigns(room, loser, winner, **options):
    await room.start(first=loser, second=winner, **options)
    await room.both_move()
    await room.click(loser, "Yes, resign", answer(await room.slash(loser, "patchwork resign")))


async def leaderboard(room, **options):
    return (await room.slash(room.cat, "patchwork leaderboard", **options)).response
