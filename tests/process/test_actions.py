"""An action is made once, in order, on the position that its player saw."""

import asyncio
import time
from random import Random

import pytest

from engine import variants
from engine.moves import Buy, Leather
from engine.shapes import shape_of
from tests.standin import BotExited
from tests.support import seeding
from tests.support.forked import ForkedBot
from tests.support.match import PASS, SEW, sewing, step_of


async def previewing(match):
    await match.start(variant="express", suggestions=False)
    while not match.table.control(SEW):
        await match.tap(Random(1))
    return match.table.copy(), match.mover(match.table)


def ghost(table):
    return sewing(table.control(SEW).custom_id).squares


def callbacks_with_pictures(request):
    return request.path.endswith("/callback") and request.uploads


async def test_a_tap_is_answered_by_one_request_that_carries_the_new_table(standin, bot, match):
    table = (await match.start()).copy()
    await match.channel.until(lambda: match.table.reactions)
    before = len(standin.requests)
    tap = await match.mover(table).click(table, PASS)
    assert tap.callback_type == 7 and step_of(match.table) == step_of(table) + 1
    assert list(standin.requests)[before:] == [tap.callback] and len(match.table.files) == 1


@pytest.mark.parametrize(
    "trouble", [{"status": 400, "code": 50035}, {"status": 413}, {"delay": 3.5}], ids=str
)
async def test_if_an_answer_with_pictures_fails_the_player_notices_only_time(
    standin, bot, match, trouble
):
    await match.start()
    fault = standin.inject("POST", "*", where=callbacks_with_pictures, rate=1, **trouble)
    ann, table = match.members[0], match.table.copy()
    tap, panel = match.mover(table).click(table, PASS), ann.click(table, "More")
    await match.changed_from(table)
    assert (await panel.reply()).files and panel.replies[0].ephemeral
    assert (await tap).acknowledged and not tap.replies and fault.hits == 2
    assert match.table.id == table.id


async def test_after_a_few_refused_answers_the_bot_acknowledges_first(standin, bot, match):
    await match.start()
    fault = standin.inject("POST", "*", where=callbacks_with_pictures, rate=1, status=400)
    for _ in range(8):
        await match.tap(Random(0))
    assert fault.hits == 5


async def test_a_typed_move_whose_answer_hangs_is_not_played_again_later(standin, bot, match):
    await match.start(variant="classic")
    go_on, made = asyncio.Event(), len((await match.exported()).moves)
    table = match.table.copy()
    standin.inject("POST", "*/callback", after=True, hook=lambda _: go_on.wait())
    typed = match.mover(table).slash(match.channel, "pass")
    table = (await match.moved_on_from(table)).copy()
    match.mover(table).click(table, PASS)
    await match.changed_from(table)
    go_on.set()
    await match.channel.until(lambda: typed.replies and typed.replies[0].deleted)
    record = await match.exported()
    assert sum(not at.must_pass for at in record.positions()[made:-1]) == 2


@pytest.fixture
async def leather_next(standin, match, tmp_path):
    """A preview of a patch that wins leather. Gives the moves made so far."""
    record, made = next(
        (record, n)
        for record in map(seeding.plausible_game, range(20))
        for n, move in enumerate(record.moves[:-1])
        if isinstance(move, Buy) and isinstance(record.moves[n + 1], Leather)
    )
    place = match.channel.guild.id, match.channel.id
    game = seeding.SeededGame(record.deal, *place, match.ids, record.moves[:made])
    await seeding.create(tmp_path / "patchwork.db")
    seeding.add_live(tmp_path / "patchwork.db", [game])
    async with ForkedBot(standin, tmp_path):
        match.members[0].slash(match.channel, "board")
        table = await match.channel.shows(control=PASS)
        slot = record.positions()[made].circle.index(record.moves[made].patch) + 1
        match.mover(table).click(table, f"Buy {slot}")
        await match.channel.shows(control=SEW)
        yield made


@pytest.mark.parametrize("first", ["✅", "✅, lost edit", "Sew, slow edit"])
@pytest.mark.parametrize("second", ["✅", "/place"])
async def test_leather_is_sewn_only_after_it_was_shown(standin, match, leather_next, first, second):
    table, mover, go_on = match.table, match.mover(match.table), asyncio.Event()
    if first == "✅":
        mover.tap(table, "✅")
        await standin.gateway.caught_up()
    else:
        how = {"drop": True} if "lost" in first else {"hook": lambda _: go_on.wait()}
        edit = standin.inject("*", "*", where=lambda request: request.uploads, **how)
        mover.tap(table, "✅") if "✅" in first else mover.click(table, SEW)
        await standin.until(lambda: edit.hits)
    assert "sews the leather" not in table.text
    if second == "✅":
        mover.tap(table, "✅")
    else:
        await mover.slash(match.channel, "place").reply("not on screen yet")
    go_on.set()
    await match.channel.shows("sews the leather")
    assert len((await match.exported()).moves) == leather_next + 1


async def test_a_command_means_what_was_on_show_when_it_was_sent_however_late_it_arrives(
    standin, bot, match
):
    standin.deadline = 30
    table, mover = await previewing(match)
    go_on = asyncio.Event()
    edit = standin.inject("PATCH", "/channels/*", hook=lambda _: go_on.wait())
    mover.slash(match.channel, "pass")
    await standin.until(lambda: edit.hits)
    with standin.gateway.held():
        standin.gateway.drop()
        early = [member.slash(match.channel, "pass") for member in match.members]
        await asyncio.sleep(0.05)
        go_on.set()
        await match.changed_from(table)
    for command in early:
        await command.reply(timeout=30)
    assert step_of(match.table) == step_of(table) + 1


@pytest.mark.parametrize(
    ("landed", "readable", "passes"), [(False, True, 1), (True, True, 2), (True, False, 1)]
)
async def test_after_a_kill_a_command_means_what_the_table_shows(
    standin, bot, match, landed, readable, passes
):
    standin.excuse("rate limit")  # a new process can't know what the last one has used up
    standin.excuse("deadline", "unknown token")
    table, go_on = (await match.start(variant="classic")).copy(), asyncio.Event()
    answer = standin.inject(
        "POST", "*", where=callbacks_with_pictures, after=landed, hook=lambda _: go_on.wait()
    )
    standin.deadline = 0.5
    match.mover(table).click(table, PASS)
    await standin.until(lambda: answer.hits)
    await bot.kill()
    standin.deadline = 30
    standin.inject("PATCH", "/channels/*", rate=1, hook=lambda _: go_on.wait())
    if not readable:
        standin.inject("GET", "/channels/*/messages/*", rate=1, status=403)
    await bot.start()
    assert step_of(match.table) == step_of(table) + landed
    typed = match.members[1].slash(match.channel, "pass")
    if passes == 1:
        await typed.reply("not on screen yet")
    await typed
    go_on.set()
    await match.channel.until(lambda: step_of(match.table) == step_of(table) + passes)
    assert len((await match.exported()).moves) == passes


async def test_taps_reactions_and_commands_are_applied_in_the_order_made(standin, bot, match):
    table, mover = await previewing(match)
    mover.tap(table, "⬅️")  # from the first question to the arrows
    table = (await match.moved_on_from(table)).copy()
    for delay in (0.4, 0.15):
        standin.inject("POST", "*/callback", delay=delay)
    made = len((await match.exported()).moves)
    home, arrows = ghost(table), {control.emoji: control for control in table.controls}
    # At the edge a step left does nothing, so another order would end somewhere else.
    assert home == shape_of(home)
    for arrow in ("⬅️", "⬆️"):
        mover.click(table, arrows[arrow])
    mover.tap(table, "➡️")
    mover.click(table, arrows["⬇️"])
    mover.slash(match.channel, "place")
    await match.channel.until(lambda: step_of(match.table) != step_of(table))
    assert (await match.exported()).moves[made].squares == home << 11


async def test_a_second_bot_on_the_same_sqlite_file_refuses_to_start(standin, bot, match, tmp_path):
    second = ForkedBot(standin, tmp_path)
    with pytest.raises(BotExited, match="Another bot is still running"):
        await second.start()
    table, mover = await previewing(match)
    mover.tap(table, "➡️")
    assert ghost(await match.moved_on_from(table)) == ghost(table) << 1


async def test_when_a_deploys_new_process_dies_the_old_one_takes_reactions(
    standin, match, postgres_url, tmp_path
):
    env = {"DATABASE_URL": postgres_url}
    async with ForkedBot(standin, tmp_path, env=env):
        table, mover = await previewing(match)
        async with ForkedBot(standin, tmp_path, env=env) as new:
            await new.logged("Ready", 30)
        mover.tap(table, "✅")
        assert step_of(await match.moved_on_from(table)) == step_of(table) + 1


@pytest.mark.parametrize("variant", variants.NAMES)
async def test_a_whole_game_is_played_in_one_request_a_tap(standin, bot, match, variant):
    await match.start(variant=variant)
    random, taps, spare, before = Random(2), 0, 0, standin.counts["exempt"]
    while match.table and not match.final:
        began = time.monotonic()
        await match.tap(random)
        taps += 1
        # On a stalled machine the bot rightly acknowledges first, and edits after.
        spare += 2 * (time.monotonic() - began > 1)
    await standin.until(lambda: standin.counts["exempt"] - before >= taps)
    assert standin.counts["exempt"] - before <= taps + spare
    assert (await match.exported()).positions()[-1].finished
