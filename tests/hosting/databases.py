"""Filling, reading and spoiling databases."""

import asyncio
from dataclasses import replace

from sqlalchemy import select

from bot.cli import main
from bot.model.daily import DailyDeal, PostedRanking, day_of
from bot.model.outcome import Correction, Remedy
from bot.model.pace import DAY, Pace
from bot.model.review import Losses, Shelf, Source
from bot.services.venue import Venue
from bot.store import schema
from bot.store.database import Database
from engine.moves import Pass
from tests.club import ANN, BOB, Club, by
from tests.tournaments.organiser import Organiser

SERVER = 2**62 + 1
THEN = 1_700_000_000.123456
LIVE, LAST_ID = 2, 5


def opened(url, now=THEN):
    return Club(url, now)


async def start_game(club, channel, server=SERVER):
    return await club.start(channel, server=server)


async def fill(club):
    """A row in every table: an ended game, a live one, and the newest one deleted."""
    services, store = club.services, club.store
    for user in (ANN, BOB):
        await services.members.prefer(user, auto_pass=False, language="de")
        await services.members.note_locale(user, "ja")
    await services.servers.note_locale(SERVER, "fr")
    admin = by(ANN, server=SERVER, action="1")
    await services.admin.change_settings(admin, lambda old: replace(old, max_games=9))
    ended = await club.play(await start_game(club, 1))
    await store.reviews.save(Source(Shelf.PLAYED, ended.id), [], {0: Losses(9, 1.5, 0.25)})
    await store.reviews.add_upload(ANN, 0, "é 🧵 '\"\\\t\n", THEN, None)
    live = await club.play(await start_game(club, 2), 2)
    patch = live.position.offer[0]
    await store.plans.save(live.id, 0, ((patch.id, patch.shape, 0),))
    await store.queue.avoid(ANN, BOB, live.id)
    await services.pairing.join(by(ANN, server=None), "express", Pace.ONE_DAY, 2**62, 2**62 + 2)
    dealt = DailyDeal(day_of(THEN), live.history.deal, 7)
    await services.daily.offer(dealt)
    await services.daily.open(by(BOB, 5, SERVER), Venue(), dealt)
    await services.daily.settle_answer(await club.stored(3), Pass())
    await execute(club.url, f"INSERT INTO marks VALUES (-1, 'daily', 0, {THEN + DAY})")
    await store.rankings.keep(PostedRanking(SERVER, dealt.day - 1, 1, 2**62), [], THEN)
    boss = Organiser(club, SERVER)
    await boss.create(2, role=5)
    await boss.deeds.start(boss.intent, await boss.event())
    await services.fixtures.begin(boss.id, 0)
    await services.fixtures.set_crown(await boss.event(), 1)
    await start_game(club, 3, server=7)
    await store.servers.mark_removed([7], THEN - 31 * DAY)
    club.left.add(7)
    await services.set_note("commands", "digest")
    await club.bot.tick()
    await services.posts.repost(live.id)  # and never delivered
    await boss.deeds.cancel(boss.intent, await boss.event())  # nor announced
    reversal = Correction(Remedy.REVERSE, "é")
    await services.corrections.propose(replace(admin, game=ended.id), reversal)
    await services.corrections.confirm(replace(admin, action="2"), 1)  # nor recounted


async def filled(url):
    async with opened(url) as club:
        await fill(club)
    return await rows(url)


async def rows(url):
    """Every row of every table, but for which process holds a shard."""
    database = Database(url)
    found = {}
    async with database.reading() as connection:
        for table in schema.metadata.sorted_tables:
            columns = [column for column in table.c if column is not schema.shards.c.owner]
            query = select(*columns).order_by(*table.primary_key)
            found[table.name] = [tuple(row) for row in await connection.execute(query)]
    await database.close()
    return found


async def execute(url, statement):
    database = Database(url)
    async with database.writing() as connection:
        result = await connection.exec_driver_sql(statement)
        found = result.all() if result.returns_rows else None
    await database.close()
    return found


async def make_newer(url):
    await execute(url, "UPDATE alembic_version SET version_num = '9999'")


def damage(path):
    """Spoil the last page, so that the header and the list of tables still read well."""
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


async def patchwork(monkeypatch, url, *arguments):
    monkeypatch.setenv("DATABASE_URL", url)
    return await asyncio.to_thread(main, [str(each) for each in arguments])
