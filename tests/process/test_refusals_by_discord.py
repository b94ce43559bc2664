"""What Discord is documented or reported to refuse: conversions, threads, names and pictures."""

import math
import re
from random import Random

import pytest

from engine import records
from tests.standin.messages import V2
from tests.support.forked import ForkedBot
from tests.support.match import Match
from tests.support.short_limits import COMMAND
from tests.support.tournament_players import Event

IN_WORDS = "Discord refuses my pictures here"
LIMITED = "Discord is limiting new threads"


@pytest.fixture
async def bot(standin, match, tmp_path):
    async with ForkedBot(standin, tmp_path, command=COMMAND) as bot:
        yield bot
    assert "Traceback" not in bot.log, bot.log


def refuse_conversions(standin):
    """Discord answers 400 to whatever would make a page of a plain message."""

    def converts(request):
        body, params = request.body.get("data", request.body), request.params
        if token := params.get("interaction_token") or params.get("webhook_token"):
            interaction = standin.interactions[token]
            message = interaction.channel.message(interaction.original_id)
        else:
            channel = standin.channels[request.id("channel_id")]
            message = channel.message(int(params.get("message_id", 0)))
        edits = request.method == "PATCH" or request.body.get("type") == 7
        return edits and body.get("flags", 0) & V2 and message and message.contents.content

    how = {"status": 400, "code": 50035, "times": math.inf, "where": converts}
    return [standin.inject("PATCH", "*", **how), standin.inject("POST", "*/callback", **how)]


def refuse_uploads(standin, status=403, code=400001):
    return standin.inject(
        "*", "*", status=status, code=code, times=math.inf, where=lambda request: request.uploads
    )


async def with_threads(guild, channel):
    admin = guild.add_member("admin", "manage_guild")
    await admin.slash(channel, "patchwork-admin set", threads=True).reply()


async def accept(match, **options):
    ann, bob = match.members
    ann.slash(match.channel, "patchwork challenge", opponent=bob, first="me", **options)
    return bob.click(await match.channel.shows(control="Accept"), "Accept")


async def test_a_refused_conversion_leads_to_a_new_message(standin, guild, match, bot):
    faults = refuse_conversions(standin)
    ann, bob = match.members
    ann.install()
    for each in (match, Match(standin.add_conversation(ann, bob), match.members)):
        await each.start()
        await each.channel.until(lambda each=each: not each.channel.find(control="Accept"))
        await each.tap(Random(1))
    elsewhere = Match(guild.add_channel(), match.members)
    ann.slash(elsewhere.channel, "patchwork challenge", opponent=bob)
    bob.click(await elsewhere.channel.shows(control="Decline"), "Decline")
    await elsewhere.channel.shows("was declined")
    # In a thread, the table begins as a plain message that pings.
    await with_threads(guild, elsewhere.channel)
    await accept(elsewhere)
    [thread] = await elsewhere.channel.until(lambda: elsewhere.channel.threads)
    await thread.shows("to move")
    await thread.until(lambda: len(thread.messages) == 1)
    assert elsewhere.channel.find("in the thread below").id == thread.id
    assert all(fault.hits for fault in faults)


async def test_with_pictures_refused_a_game_is_played_to_its_end_in_words(standin, match, bot):
    fault = refuse_uploads(standin)
    ann, _ = match.members
    table = await match.start(variant="express")
    assert IN_WORDS in table.text and "Offer 1:" in table.text and not table.files
    random, placings = Random(1), 0
    while not match.final:
        table = await match.tap(random)
        assert IN_WORDS in table.text and "Free squares" in table.text
        placings += "It is held over" in table.text and bool(table.control("Rotate"))
    assert placings and "wins" in match.final.text
    replay = await ann.click(match.final, "Replay").reply("Free squares")
    assert replay.controls and not replay.files
    record = await ann.click(match.final, "Export").reply()
    assert records.read_one(record.text.split("```")[1]).moves
    fault.clear()
    assert (await ann.click(match.final, "Replay").reply()).files
    await ann.slash(match.channel, "pass").reply()  # by now the bot has heard of that success
    assert "Free squares" not in (await ann.click(match.final, "Replay").reply()).text


async def test_every_refusal_of_a_picture_gives_words_until_pictures_are_taken(standin, match, bot):
    ann, bob = match.members
    ann.install()
    guest = Match(standin.add_conversation(ann, bob), match.members)
    for each in (match, guest):
        await each.start()

    async def after_a_pass(each):
        table = each.table.copy()
        each.mover(table).click(table, re.compile("^pw:(pass|sew):"))
        return await each.moved_on_from(table)

    for status, code in ((400, 20009), (413, 40005), (413, 0), (400, 400001)):
        fault = refuse_uploads(standin, status, code)
        for each in (match, guest):
            assert IN_WORDS in (await after_a_pass(each)).text
        fault.clear()
        for each in (match, guest):
            table = await after_a_pass(each)
            assert table.files and "Free squares" not in table.text


async def test_an_event_runs_without_pictures_and_names_stay_text(standin, guild, bot):
    refuse_uploads(standin)
    event = Event(guild, 2, Random(1), 0)
    event.members[0].nick = "[a](b) **x**"
    await event.begin(format="knockout", variant="express")
    [thread] = await event.channel.until(lambda: event.channel.threads)
    match = Match(thread, event.members)
    loser = match.mover(await thread.until(lambda: match.table))
    board = await event.channel.shows("🖼️", control="My match")
    assert r"\[a\](b) \*\*x\*\*" in board.text and "[a](b)" not in board.text
    loser.click(await loser.slash(thread, "patchwork resign").reply("whole match"), "Yes, resign")
    assert (await event.channel.shows("is the champion of")).pinged


async def test_every_refusal_of_a_threads_name_leads_to_the_neutral_one(standin, guild, match, bot):
    await with_threads(guild, match.channel)
    for number, code in enumerate((200000, 200001, 20031, 50035), 1):
        each = Match.seated(guild)
        standin.inject("POST", "*/threads", status=400, code=code)
        await accept(each)
        [thread] = await each.channel.until(lambda each=each: each.channel.threads)
        assert thread.name == f"Patchwork game {number}"


async def test_under_the_limit_on_threads_a_game_takes_the_channel_or_shares_it(
    standin, guild, match, bot
):
    await with_threads(guild, match.channel)
    said = []
    standin.observe(lambda _, message: said.append(message.text))
    standin.inject("POST", "*/threads", status=429, retry_after=250)
    await accept(match)
    await match.channel.until(lambda: match.table)
    second = Match(match.channel, (guild.add_member("cat"), guild.add_member("dan")))
    await accept(second, clock="5m+10s")
    await match.channel.shows("Game 2", control="Try")
    assert not match.channel.find(LIMITED) and match.channel.threads == []
    assert not any("thread below" in text for text in said)
    assert standin.counts["POST /channels/{channel_id}/messages/{message_id}/threads"] == 1


async def test_an_event_sits_out_the_limit_on_threads_with_its_clocks_stopped(standin, guild, bot):
    standin.inject("POST", "*/threads", status=429, retry_after=4)
    event = Event(guild, 10, Random(1), 0)
    channel = event.channel
    await event.begin(format="league", variant="express", clock="5m+10s")
    await channel.shows("matches that have none yet wait", control="My match")
    await channel.shows("this game waits")
    await channel.until(lambda: len(channel.threads) == 5, 20)
    for thread in channel.threads:
        table = await thread.shows("to move")
        assert re.findall(r"\b\d:\d\d\b", table.text)[0] in ("5:00", "4:59", "4:58")
    await channel.until(lambda: not channel.find(LIMITED))
    starts = [request for request in standin.requests if request.path.endswith("/threads")]
    refused = next(request for request in starts if request.status == 429)
    # Those that were on their way already can't have known.
    assert not any(1.5 < request.at - refused.at < 4 for request in starts)


async def test_a_rename_sits_out_its_limit_and_falls_back_on_the_neutral_name(
    standin, guild, match, bot
):
    await with_threads(guild, match.channel)
    ann, _ = match.members
    await accept(match)
    [thread] = await match.channel.until(lambda: match.channel.threads)
    await thread.shows("to move")
    ann.click(await ann.slash(thread, "patchwork resign").reply("Resign"), "Yes, resign")
    await thread.shows("resigned")
    thread.update(archived=True)
    path, renames = f"/channels/{thread.id}", {"where": lambda request: "name" in request.body}
    limit = standin.inject("PATCH", path, status=429, retry_after=2, **renames)
    standin.inject("PATCH", path, status=400, code=200001, **renames)
    ann.click(await ann.slash(match.channel, "patchwork forget-me").reply(), "Yes, forget me")
    await standin.until(lambda: limit.hits and thread.archived)
    await standin.until(lambda: thread.name == "Patchwork game 1" and thread.archived, 20)
    first, second, _ = (r for r in standin.requests if r.path == path and "name" in r.body)
    assert second.at - first.at >= 2


async def test_a_late_answer_edits_its_placeholder(standin, match, bot):
    standin.inject("POST", "*/callback", drop=True)
    command = match.members[0].slash(match.channel, "pass")
    answer = await command.reply("no game")
    assert command.callback_type == 5 and command.follow_ups == 0 and answer.ephemeral


async def test_an_app_that_was_added_without_its_bot_says_so_to_admins(standin, bot):
    guild = standin.add_guild(has_bot=False, has_commands=True)
    guild.deny_members("use_external_apps")
    match = Match.seated(guild)
    admin = guild.add_member("admin", "manage_guild")
    for command in ("patchwork-admin show", "patchwork-event start"):
        answer = await admin.slash(match.channel, command).reply("without the `bot` scope")
        assert f"client_id={standin.user.id}&scope=bot" in answer.text
    await match.start()


async def test_text_mode_has_the_final_quilts_in_words(match, bot):
    ann, _ = match.members
    await ann.slash(match.channel, "patchwork settings", text_mode=True).reply()
    await match.start()
    await match.tap(Random(1))
    await match.tap(Random(1))
    ann.click(await ann.slash(match.channel, "patchwork resign").reply("Resign"), "Yes, resign")
    final = await match.channel.until(lambda: match.final)
    assert final.files and final.text.count("Free squares") == 2
