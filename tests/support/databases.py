"""Filling, reading and spoiling databases."""

import asyncio
from dataclasses import replace

from sqlalchemy import func, select

from bot.cli import main
from bot.db.database import Database
from bot.db.schema import metadata
from bot.db.soundness import with_stand_ins
from bot.features.coach.queries.reviews import ReviewQueries
from bot.features.coach.rules import Source, SourceKind
from bot.features.corrections.service import Corrections
from bot.features.daily.queries.attempts import AttemptQueries
from bot.features.daily.queries.rankings import RankingQueries
from bot.features.daily.rules import DailyDeal, PostedRanking
from bot.features.daily.service import Daily
from bot.features.planning.queries import PlanQueries
from bot.features.queue.queries import QueueQueries
from bot.features.queue.service import Queue
from bot.features.ratings.rules.standings import Losses
from bot.features.rivalry.service import Rivalries
from bot.features.tournaments.service.rounds import Rounds
from bot.game.model.days import day_of
from bot.game.model.outcome import Correction, Remedy
from bot.game.model.pace import DAY, Pace
from bot.game.services.venue import Venue
from engine.moves import Pass
from tests.support.club import ANN, BOB, Club, by
from tests.support.organiser import Organiser

FILLED_SERVER = 2**62 + 1
THEN = 1_700_000_000.123456
LIVE, LAST_ID = 2, 5


def opened(url, now=THEN):
    return Club(url, now)


async def start_game(club, channel, server=FILLED_SERVER):
    return await club.start(channel, server=server)


async def fill(club):
    """A row in every table: an ended game, a live one, and the newest one deleted."""
    services, store = club.services, club.store
    for user in (ANN, BOB):
        await services.members.prefer(user, auto_pass=False, language="de")
        await services.members.note_locale(user, "ja")
    await services.servers.note_locale(FILLED_SERVER, "fr")
    admin = by(ANN, server=FILLED_SERVER, action="1")
    await services.servers.change_settings(admin, lambda old: replace(old, max_games=9))
    ended = await club.play(await start_game(club, 1))
    reviews = ReviewQueries(store.database, store.actions)
    await reviews.save(Source(SourceKind.PLAYED, ended.id), [], {0: Losses(9, 1.5, 0.25)}, {})
    await execute(club.url, f"INSERT INTO puzzles VALUES ({ended.id}, 1, {ANN}, 3.5, {THEN}, 0)")
    await reviews.note_sent(ended.id, 1)
    await services.of(Rivalries).queries.consent(ANN, ended.id)
    await execute(club.url, f"INSERT INTO next_deals VALUES ({ended.id}, 0, {THEN + DAY})")
    await reviews.add_upload(ANN, 0, "é 🧵 '\"\\\t\n", THEN, None)
    live = await club.play(await start_game(club, 2), 2)
    patch = live.position.offer[0]
    await PlanQueries(store.database).save(live.id, 0, ((patch.id, patch.shape, 0),))
    await QueueQueries(store.database, store.actions).avoid(ANN, BOB, live.id)
    await services.of(Queue).join(by(ANN, server=None), "express", Pace.ONE_DAY, 2**62, 2**62 + 2)
    dealt = DailyDeal(day_of(THEN), live.history.deal, 7)
    await services.of(Daily).offer(dealt)
    await services.of(Daily).open(by(BOB, 5, FILLED_SERVER), Venue(), dealt)
    await AttemptQueries(store.database).offer_answer(
        dealt.day, (await club.stored(3)).position, Pass()
    )
    await execute(club.url, f"INSERT INTO marks VALUES (-1, 'daily', 0, {THEN + DAY})")
    await RankingQueries(store.database).keep(
        PostedRanking(FILLED_SERVER, dealt.day - 1, 1, 2**62), [], THEN
    )
    boss = Organiser(club, FILLED_SERVER)
    await boss.create(2, role=5)
    await boss.deeds.start(boss.intent, await boss.event())
    await services.of(Rounds).begin(boss.id, 0)
    await services.of(Rounds).set_crown(await boss.event(), 1)
    await start_game(club, 3, server=7)
    await store.servers.mark_removed([7], THEN - 31 * DAY)
    club.left.add(7)
    await services.store.notes.set("commands", "digest")
    await club.bot.tick()
    await services.posts.repost(live.id)  # and never delivered
    await boss.deeds.cancel(boss.intent, await boss.event())  # nor announced
    reversal = Correction(Remedy.REVERSE, "é")
    await services.of(Corrections).propose(replace(admin, game=ended.id), reversal)
    await services.of(Corrections).confirm(replace(admin, action="2"), 1)  # nor recounted
    await fill_the_rest(store.database)


async def fill_the_rest(database):
    """Give a made-up row to each table that is still empty, such as a new feature's."""
    for table in metadata.sorted_tables:
        if await database.all(select(table).limit(1)):
            continue
        row = dict(
            with_stand_ins(table, {}, table.c.keys(), {"user_id": ANN, "guild_id": FILLED_SERVER})
        )
        for key in table.foreign_keys:
            row[key.parent.name] = await database.scalar(select(func.min(key.column)))
        await database.execute(table.insert().values(row))


async def filled(url):
    async with opened(url) as club:
        await fill(club)
    return await rows(url)


async def rows(url):
    """Every row of every table, but for which process holds a shard."""
    database = Database(url)
    found = {}
    async with database.reading() as connection:
        for table in metadata.sorted_tables:
            columns = [
                column for column in table.c if column is not metadata.tables["shards"].c.owner
            ]
            query = select(*columns).order_by(*table.primary_key)
            found[table.name] = [tuple(row) for row in await connection.execute(query)]
    await database.close()
    return found


def lasting(found):
    """What a backup holds of those rows."""
    return {name: [] if name.startswith("fleeting_") else each for name, each in found.items()}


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
