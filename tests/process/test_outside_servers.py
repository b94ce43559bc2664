"""Whole games in the bot's direct messages, and where it was reached through someone's account."""

import asyncio
from functools import partial
from random import Random

import pytest

from locales.languages import nearest
from tests.support.forked import ForkedBot
from tests.support.match import PASS, Match, inbox, step_of
from tests.support.strangers import assert_learn_nothing

DAY = 86_400


@pytest.fixture
def ann(guild):
    """She shares a server with the bot, and has it on her account."""
    ann = guild.add_member("ann")
    ann.install()
    return ann


@pytest.fixture
def bob(standin):
    """He has never met the bot."""
    return standin.add_person("bob")


def a_chat(standin, ann, bob, others):
    return standin.add_conversation(ann, bob)


def a_group(standin, ann, bob, others):
    return standin.add_conversation(ann, bob, *others)


def a_server_without_the_bot(standin, ann, bob, others):
    guild = standin.add_guild(has_bot=False)
    for person in (ann, bob, *others):
        guild.add_member(person)
    return guild.add_channel()


async def days_later(standin, bot):
    await bot.kill()
    standin.age(2 * DAY)
    await bot.start()


async def play(match, taps=1000):
    random = Random(0)
    for _ in range(taps):
        if match.table:
            await match.tap(random)


async def play_until_turn_of(match, who):
    """From the other's turn on."""
    for wanted in (False, True):
        while (match.mover(match.table).id == who.id) != wanted:
            await play(match, 1)


@pytest.mark.parametrize("place", [a_chat, a_group, a_server_without_the_bot])
async def test_a_whole_game_as_a_guest(standin, bot, ann, bob, strangers, place):
    match = Match(place(standin, ann, bob, strangers), (ann, bob))
    challenge = await ann.slash(
        match.channel, "patchwork challenge", opponent=bob, variant="express", first="me"
    ).reply("no reactions, clocks")
    assert challenge.pinged == {bob.id} and "challenges" in challenge.push
    await days_later(standin, bot)
    bob.click(challenge, "Accept")
    await match.channel.until(lambda: match.table)
    await play(match, 6)
    await days_later(standin, bot)
    await play(match, 4)
    standin.age(DAY)
    ann.close_dms()
    table, open_to_them = match.table.copy(), None if place is a_chat else match.channel
    await assert_learn_nothing(strangers, 1, step_of(table), open_to_them)
    assert match.table.text == table.text
    await play(match)
    assert "Running score" in match.final.text and "rating" not in match.final.text
    assert match.channel.messages == [match.final] and (await match.exported()).moves


async def test_a_game_that_is_dealt_where_the_bot_cant_post_opens_with_rematch(
    standin, bot, ann, bob
):
    match = Match(standin.add_conversation(ann, bob), (ann, bob))
    for number in (1, 2):
        await match.start(variant="express")
        await play(match, 6)
        ann.click(await ann.slash(match.channel, "patchwork resign").reply("Resign"), "Yes, resign")
        result = await match.channel.shows(f"Game {number}", control="Rivalry")
        for who in match.members if number == 1 else ():
            page = await who.click(result, "Rivalry").reply(
                "Keep dealing" if who is ann else "Do you"
            )
            who.click(page, "Keep dealing")
            await match.channel.until(lambda page=page: page.control("Stop dealing"))
    await bot.logged("game 3: started")
    assert "You keep dealing" in result.text
    bob.click(result, "Rematch")
    await match.channel.shows("Game 3", control="Buy 1")
    await play(match, 2)
    assert "Game 3" in match.table.text


async def test_typed_moves_as_a_guest_leave_one_working_table(standin, bot, ann, bob):
    bob.install()
    match = Match(standin.add_conversation(ann, bob), (ann, bob))
    first = (await match.start()).copy()
    ann.slash(match.channel, "pass")
    await match.changed_from(first)
    await match.channel.until(lambda: len(match.channel.messages) == 1)
    old = match.table
    # The warning about alerts comes on a token that the day would end.
    await standin.until(lambda: any(r.status and "🔕" in str(r.body) for r in standin.requests))
    standin.age(DAY)
    # The old table's token has expired, so it stays behind.
    new = await bob.slash(match.channel, "pass").reply("passed")
    assert match.channel.messages == [old, new] and step_of(old) < step_of(new)
    await bob.click(old, PASS).reply("earlier turn")
    assert step_of(old) == step_of(new)
    match.mover(old).click(old, PASS)
    step = step_of(old)
    # A call for the next player replaces both. Without one, both are edited.
    await match.channel.until(lambda: {*map(step_of, match.channel.messages)} == {step + 1})


async def test_an_accept_that_races_another_or_a_repost(standin, bot, ann, bob):
    cat = standin.add_person("cat")
    chat = standin.add_conversation(ann, bob, cat)
    challenge = await ann.slash(chat, "patchwork challenge").reply()
    stale = challenge.copy()
    reposted = await ann.slash(chat, "board").reply()
    await chat.until(lambda: challenge.deleted)
    bob.click(stale, "Accept")
    await chat.shows(control=PASS)
    await cat.click(stale, "Accept").reply("no longer open")
    await chat.until(lambda: reposted.deleted)
    assert chat.messages == [chat.find(control=PASS)]


async def test_a_guests_turn_comes_by_direct_message_where_discord_allows(standin, bot, ann, bob):
    match = Match(standin.add_conversation(ann, bob), (ann, bob))
    await match.start()
    for person in match.members:
        panel = await person.forge(match.channel, "pw:pings:0", "1").reply("Your settings")
        options = panel.control("pw:pings:0").raw["options"]
        assert [each["label"] for each in options if each["default"]] == ["Turn pings: always"]
    await play_until_turn_of(match, ann)
    alert = await ann.dm.shows("your turn")
    assert f"/@me/{match.channel.id}/{match.table.id})" in alert.text and "bob" in alert.push
    await play_until_turn_of(match, bob)
    await ann.dm.until(lambda: alert.deleted)
    assert bob.dm.messages == []


async def test_a_challenge_from_a_chat_that_you_cannot_open_can_be_declined(standin, bot, ann, bob):
    bob.install()
    own = standin.add_conversation(bob, standin.add_person("cat"))
    challenge = await bob.slash(own, "patchwork challenge", opponent=ann).reply()
    ann.click(await ann.forge(ann.dm, "pw:next-game:0").reply("Challenge for you"), "Decline")
    await own.until(lambda: "declined" in challenge.text)
    assert ann.dm.messages == []


async def test_what_a_guest_cannot_offer_is_refused_in_private(standin, bot, ann, bob):
    channel = a_server_without_the_bot(standin, ann, bob, [])
    await ann.slash(channel, "patchwork challenge", clock="24h").reply("games have no clock")
    await ann.slash(channel, "patchwork challenge", rated=True).reply("unrated")
    channel.guild.deny_members("use_external_apps")
    await ann.slash(channel, "patchwork challenge").reply("Use External Apps")
    await ann.slash(ann.dm, "patchwork challenge").reply("Nobody else would see")
    assert channel.messages == ann.dm.messages == []


@pytest.mark.parametrize("where", ["own", "closed", "no shared server", "a friend's chat"])
async def test_a_whole_solo_game_in_direct_messages(standin, bot, ann, bob, strangers, where):
    bob.install()
    player = bob if where == "no shared server" else ann
    channel = standin.add_conversation(ann, bob) if where == "a friend's chat" else player.dm
    if where == "closed":
        player.close_dms()
    match = Match(channel, (player,))
    player.slash(channel, "patchwork solo", level="1", variant="express")
    await channel.until(lambda: match.table, 60)
    await play(match, 5)
    await days_later(standin, bot)
    await assert_learn_nothing(strangers, 1, step_of(match.table))
    await play(match)
    assert (await match.exported()).positions()[-1].finished
    assert channel.messages[-1] == match.final
    standin.excuse("old edit")  # which has no known limit


async def test_a_guests_table_has_the_controls_that_have_no_command(standin, bot, ann, bob):
    match = Match(standin.add_conversation(ann, bob), (ann, bob))
    await match.start(variant="express")
    await play_until_turn_of(match, ann)
    for label, words in {"Try": "Your plan", "Circle": "The circle"}.items():
        panel = (await match.more(bob, label)).source
        await match.channel.until(lambda words=words, panel=panel: words in panel.text)
    await match.more(bob, "Pause")
    ann.click(await match.channel.shows("asks to pause", control="Refuse"), "Refuse")
    await match.channel.shows("wants to play on")
    await match.more(ann, "Abort")
    bob.click(await match.channel.shows("asks to abort", control="Allow"), "Allow")
    await match.channel.shows("was aborted")


async def test_every_command_for_players_answers_in_direct_messages(standin, bot, ann):
    await ann.slash(ann.dm, "patchwork solo", variant="express")
    await ann.dm.shows(control=PASS, timeout=60)
    [group] = (each for each in standin.commands if each["name"] == "patchwork")
    for name in sorted({option["name"] for option in group["options"]} - {"solo"}):
        before = [(each.id, each.edits) for each in ann.dm.messages]
        command = ann.slash(ann.dm, f"patchwork {name}")

        def answered(command=command, before=before):
            replied = any(not (each.loading or each.deleted) for each in command.replies)
            return replied or before != [(each.id, each.edits) for each in ann.dm.messages]

        await ann.dm.until(answered, 30)
        assert not any("went wrong" in each.text for each in command.replies), name


async def test_a_reaction_works_in_the_bots_direct_messages(standin, bot, ann):
    match = Match(ann.dm, (ann,))
    ann.slash(ann.dm, "patchwork solo", level="1", variant="express")
    await ann.dm.until(lambda: match.table, 60)
    while not match.table.control("Sew"):
        await play(match, 1)
    await ann.dm.until(lambda: "🔄" in match.table.reactions)
    table = match.table.copy()
    ann.tap(match.table, "✅")
    assert step_of(await match.moved_on_from(table)) > step_of(table)


async def test_a_private_game_outlives_the_bots_removal(standin, guild, bot, ann, bob):
    match = Match(a_server_without_the_bot(standin, ann, bob, []), (ann, bob))
    await match.start(variant="express")
    guild.remove_bot()
    await days_later(standin, bot)
    await play(match)
    assert "wins" in match.final.text


async def test_a_guests_game_is_served_by_another_process_than_its_alerts(
    standin, guild, ann, postgres_url, tmp_path
):
    bob = guild.add_member("bob")
    channel = a_server_without_the_bot(standin, ann, bob, [])
    assert (channel.guild.id >> 22) % 2 == 1  # direct messages belong to shard 0
    match, settings = Match(channel, (ann, bob)), {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2}
    bots = [ForkedBot(standin, tmp_path, env=settings | {"SHARD_IDS": str(n)}) for n in (0, 1)]
    try:
        await asyncio.gather(*(bot.start() for bot in bots))
        await ann.slash(ann.dm, "patchwork settings", pings="always").reply()
        await match.start(variant="express")
        await play_until_turn_of(match, ann)
        await ann.dm.shows("your turn")
        await inbox(ann, ann.dm).reply("**Your turn**")
        await play(match)
        await ann.slash(ann.dm, "patchwork stats", player=bob).reply("running scores")
    finally:
        await asyncio.gather(*(bot.kill() for bot in bots))
    assert not any("Traceback" in bot.log for bot in bots)


async def test_a_guests_table_is_in_its_servers_language_or_else_its_challengers(
    standin, bot, ann, bob
):
    ann.locale, bob.locale = "de", "ja"
    server = a_server_without_the_bot(standin, ann, bob, [])
    server.guild.locale = "es-419"
    for channel, code in ((a_chat(standin, ann, bob, []), "de"), (server, "es-ES")):
        label = partial(nearest(code).catalogue.pgettext, "control")
        ann.slash(channel, "patchwork challenge", opponent=bob)
        bob.click(await channel.shows(control=label("Accept")), label("Accept"))
        await channel.shows(control=label("Try"))
