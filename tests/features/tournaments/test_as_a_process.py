"""Events through the real bot: under kills, and with Discord's rules on threads and roles."""

import asyncio
from random import Random

import pytest

from tests.support.forked import ForkedBot
from tests.support.match import Match
from tests.support.quick_rounds import COMMAND
from tests.support.tournament_players import Event


@pytest.fixture
async def quick_bot(standin, guild, tmp_path):
    async with ForkedBot(standin, tmp_path, command=COMMAND) as bot:
        yield bot
    assert "Traceback" not in bot.log, bot.log


@pytest.mark.parametrize(
    ("kind", "players", "legs", "matches", "resigning"),
    [("league", 12, 1, 30, 0.7), ("knockout", 8, 2, 7, 0.03)],
)
async def test_under_kills_it_reaches_its_champion_with_nothing_doubled(
    guild, quick_bot, kind, players, legs, matches, resigning
):
    event = Event(guild, players, Random(1), resigning)
    await event.begin(format=kind, variant="express", legs=legs)
    await event.play(quick_bot, kill_every=3)
    faults = await event.faults(matches)
    assert event.kills and faults.pop("games") >= matches and not any(faults.values()), faults
    # A new process can't know how many requests the killed one had made in that second.
    guild.standin.excuse("global rate limit")
    guild.standin.excuse("rate limit", where=lambda broken: "/reactions/" in broken.path)


async def test_discord_takes_each_form_and_a_double_tap_posts_one_sign_up(guild, quick_bot):
    event = Event(guild, 2, Random(1), 0)
    channel, admin = event.channel, event.admin
    panel = await admin.slash(channel, "patchwork play").reply("Patchwork")

    async def fill_in(label, **answers):
        await admin.submit(await admin.click(panel, label), **answers)

    await fill_in("New event", name="Cup", starts="in 2 hours")
    await fill_in("More options", variant="express")
    await asyncio.gather(*(admin.click(panel, "Post sign-up") for _ in range(2)))
    sign_up = await channel.shows("Express", control="Join")
    for member in event.members:
        await member.click(sign_up, "Join").reply("joined")
    for label in ("Manage", "Start now", "Yes, start"):
        await admin.click(panel, label)
    board = await channel.shows("[game 1]")
    panel = await admin.click(board, "Manage").reply("Round 1")
    who = {"player": str(event.members[0].id)}
    for label, answers in {"Give more time": {}, "Remove a player": who}.items():
        await fill_in(label, **answers)
        await admin.click(panel, "Back")
    await fill_in("Set a result", **who)
    await admin.click(panel, "Yes, set it")
    await channel.shows("player0 is the champion.")
    assert not any(message.control("Join") for message in channel.messages)


async def won_by_the_second_player(event, thread):
    match = Match(thread, event.members)
    table = await thread.until(lambda: match.table)
    loser = match.mover(table)
    loser.click(await loser.slash(thread, "patchwork resign").reply("whole match"), "Yes, resign")
    return next(member for member in event.members if member is not loser)


async def test_a_role_goes_from_champion_to_champion_while_its_organiser_could_give_it(
    guild, quick_bot
):
    event = Event(guild, 2, Random(1), 0)
    channel, admin = event.channel, event.admin
    crown, high = guild.add_role("champion"), guild.add_role("mods", position=9)
    managers = guild.add_role("managers", grants=["manage_roles"], position=5)

    def create(role, **options):
        options |= {"format": "knockout", "clock": "10m", "role": role}
        return admin.slash(channel, "patchwork-event create", name="C", **options)

    await create(crown).reply("could not give that role by hand")
    admin.add_role(managers)
    await create(high).reply("could not give that role by hand")
    await create(managers).reply("could not give that role by hand")
    await create(guild.add_role("app", managed=True)).reply("Nobody can give")
    await create(crown).reply("allow my role **Manage Roles**")
    guild.allow("manage_roles")
    await create(guild.add_role("above the bot", position=3)).reply("drag it above")
    await create(crown, repeat="weekly").reply("sign-up")
    holders = []
    for edition, title in enumerate(("C\n", r"C \#2", r"C \#3")):
        event.members = tuple(guild.add_member(f"{name}{edition}") for name in ("ann", "bob"))
        sign_up = await channel.shows(f"🏆 {title}", control="Join")
        for member in event.members:
            await member.click(sign_up, "Join").reply("joined")
        if edition == 2:
            admin.remove_role(managers)
        admin.slash(channel, "patchwork-event start")
        await channel.until(lambda known=edition: len(channel.threads) > known)
        holders.append(await won_by_the_second_player(event, channel.threads[-1]))
        if edition < 2:
            await channel.standin.until(lambda: crown.holders == holders[-1:])
    await channel.shows("I couldn't hand on")
    question = await holders[1].slash(channel, "patchwork forget-me").reply("deletes")
    assert crown.holders == [holders[1]]
    holders[1].click(question, "Yes, forget me")
    await channel.standin.until(lambda: crown.holders == [] and "Done" in question.text)
    assert "role" not in question.text


async def test_without_threads_matches_share_the_channel_and_a_deleted_board_returns(
    guild, quick_bot
):
    guild.thread_limit = 0
    event = Event(guild, 4, Random(1), 0)
    channel = event.channel
    await event.begin(format="knockout", variant="express")
    await channel.until(lambda: sum("to move" in m.text for m in channel.messages) == 2)
    tables = [message for message in channel.messages if "to move" in message.text]
    assert sorted(user for each in tables for user in each.pinged) == [m.id for m in event.members]
    (await channel.shows("Semi-finals")).delete()
    mover = Match(channel, event.members).mover(tables[0])
    mover.click(
        await mover.slash(channel, "patchwork resign").reply("Resign game 1"), "Yes, resign"
    )
    await channel.shows("by forfeit")


async def test_a_deleted_sign_up_returns_and_leaving_the_server_gives_a_walkover(guild, quick_bot):
    event = Event(guild, 2, Random(1), 0)
    event.admin.slash(event.channel, "patchwork-event create", name="Cup", format="league")
    sign_up = await event.channel.shows(control="Join")
    for member in event.members:
        await member.click(sign_up, "Join").reply("joined")
    (await event.channel.shows("2 have joined")).delete()
    await event.channel.shows("2 have joined", control="Join")
    event.members[0].leave()
    event.admin.slash(event.channel, "patchwork-event start")
    crowning = await event.channel.shows("is the champion of")
    assert list(crowning.pinged) == [event.members[1].id] and event.channel.threads == []
    final = await event.channel.shows("is the champion.")
    panel = await event.admin.click(final, "All rounds").reply("walkover")
    event.admin.click(panel, "Standings")
    await event.channel.until(lambda: "left the server" in panel.text)


async def test_if_a_corrected_games_channel_is_gone_its_players_hear_by_direct_message(
    guild, quick_bot, match
):
    await match.start()
    ann, admin = match.members[0], guild.add_member("admin", "manage_guild")
    ann.click(await ann.slash(match.channel, "patchwork resign").reply("Resign"), "Yes, resign")
    await match.channel.until(lambda: match.final)
    match.channel.delete()
    asked = admin.slash(
        guild.add_channel(), "patchwork-admin correct", game=1, action="void", reason="A bug"
    )
    admin.click(await asked.reply("Void it?"), "Yes, void it")
    for member in match.members:
        assert "Reason: A bug" in (await member.dm.shows("has been corrected")).text


async def test_whoever_is_forgotten_leaves_every_thread_and_message_of_an_event(guild, quick_bot):
    event = Event(guild, 2, Random(1), 0)
    channel, standin = event.channel, guild.standin
    await event.begin(format="knockout", variant="express")
    [thread] = await channel.until(lambda: channel.threads)
    champion = await won_by_the_second_player(event, thread)
    await channel.shows("is the champion of")
    await channel.shows("is the champion.")
    await thread.shows("resigned")
    thread.update(archived=True)

    def traces():
        messages = *channel.messages, *thread.messages
        texts = thread.name, *(m.text + str([f.description for f in m.files]) for m in messages)
        return [text for text in texts if champion.name in text or str(champion.id) in text]

    assert len(traces()) >= 5
    question = await champion.slash(channel, "patchwork forget-me").reply("deletes")
    champion.click(question, "Yes, forget me")
    await standin.until(lambda: not traces() and thread.archived, 30)
    assert thread.name == "Patchwork game 1 · Former player"
    assert channel.find("Former player is the champion.")
