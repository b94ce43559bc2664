"""A database gives out again the ids of one that was lost. Old controls must not follow them."""

from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.features.coach.controls import OpenPuzzle
from bot.features.coach.refusals import RecordGone
from bot.features.coach.rules import SourceKind
from bot.features.tournaments.controls import JoinTournament
from bot.front.pages import controls
from bot.front.routing import check_not_lost
from bot.front.transport.wall_clock import WallClock
from bot.game.services.refusals import LostWithDatabase
from bot.game.words.refusals import Refusal
from tests.support import databases as db
from tests.support.forked import ForkedBot
from tests.support.match import PASS, Match, step_of


async def test_an_old_table_never_reaches_the_new_game_with_its_id(standin, tmp_path):
    lost = Match.seated(standin.guilds[0])
    new = Match(lost.channel.guild.add_channel(), lost.members)
    async with ForkedBot(standin, tmp_path) as bot:
        old = await lost.start()
        await bot.kill()
        for file in Path().glob("patchwork.db*"):
            file.unlink()
        await bot.start()
        table = (await new.start()).copy()
        assert table.control(PASS).custom_id == old.control(PASS).custom_id
        await new.mover(table).click(old, PASS).reply("is gone")
        assert await db.execute("sqlite:///patchwork.db", "SELECT * FROM moves") == []
        new.mover(table).click(table, PASS)
        assert step_of(await new.moved_on_from(table)) > step_of(table)


def verdict(club, control, *, posted, edited=None):
    def date(at):
        return at and discord.utils.snowflake_time((at * 1000 - discord.utils.DISCORD_EPOCH) << 22)

    message = SimpleNamespace(created_at=date(posted), edited_at=date(edited))
    try:
        check_not_lost(club.services, control, message)
    except Refusal as refusal:
        return type(refusal)
    return None


async def test_only_ids_that_came_after_a_backup_are_gone_also_after_later_starts(club):
    restored = club.time = 1_800_000_000
    await club.start(1)
    await club.services.starts.note(restored)
    await club.start(2)
    await db.execute(club.url, "INSERT INTO notes VALUES ('start x', 'damaged')")
    for later in (100, 200):
        await club.services.starts.note(restored + later)
    before, after = restored - 1, restored + 1
    assert verdict(club, controls.Pass(1, 0), posted=before) is None
    assert verdict(club, controls.Pass(2, 0), posted=after) is None
    assert verdict(club, controls.Pass(2, 0), posted=before, edited=after) is None
    assert verdict(club, controls.Help(), posted=before) is None
    for control in controls.Pass(2, 0), JoinTournament(1), OpenPuzzle(SourceKind.PLAYED, 2, 1):
        assert verdict(club, control, posted=before) is LostWithDatabase
    assert verdict(club, OpenPuzzle(SourceKind.UPLOADED, 1, 1), posted=before) is RecordGone


async def test_a_new_databases_tables_are_gone_once_the_lost_ones_backup_is_found(
    migrated_url, monkeypatch
):
    then = 1_800_000_000
    async with db.opened("sqlite:///lost.db", then) as club:
        await club.services.starts.note(then - 1)
        await club.start(1)
        await club.start(2)
    async with db.opened(migrated_url, then + 101) as club:
        await club.services.starts.note(then + 100)
        await club.start(3)
    assert await db.patchwork(monkeypatch, migrated_url, "restore", "lost.db", "--replace") == 0
    async with db.opened(migrated_url, then + 200) as club:
        for later in (200, 300):
            await club.services.starts.note(then + later)
        found = [verdict(club, controls.Pass(1, 0), posted=then + at) for at in (0, 101, 201)]
        assert found == [None, LostWithDatabase, None]
        assert verdict(club, controls.Pass(2, 0), posted=then + 101) is None


@pytest.mark.parametrize("ahead", [300, -300])
async def test_a_start_is_dated_by_discord_when_the_hosts_clock_is_wrong(ahead):
    true = int(discord.utils.utcnow().timestamp()) - ahead
    date = WallClock()
    answer = SimpleNamespace(headers={"Date": formatdate(true, usegmt=True)})
    await date.answered(None, None, SimpleNamespace(response=answer))
    assert date.last_answer() == true
