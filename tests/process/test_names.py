"""People are named so that anyone can read it, and a ping says what it is about."""

import asyncio
from random import Random

from tests.support.match import PASS, Match, inbox, past_games

MEMBERS = "/guilds/*/members/*"


def fetches(standin):
    return [r for r in standin.requests if r.route.endswith("/{user_id}") and r.method == "GET"]


def named(guild):
    ann = guild.add_member("ann", nick="*Annie*", global_name="Ann A")
    return Match(guild.add_channel(), (ann, guild.add_member("bob", global_name="Bobbin")))


async def resigned(match):
    await match.start()
    ann = match.members[0]
    while not (await match.exported()).moves[1:]:
        await match.tap(Random(0))
    ann.click(await ann.slash(match.channel, "patchwork resign").reply(), "Yes, resign")
    return await match.channel.shows("resigned")


async def restart(bot):
    await bot.terminate()
    await bot.start()


async def test_a_stranger_can_read_every_list_and_result_and_nobody_is_notified(
    standin, bot, guild
):
    match, results, lobby = named(guild), guild.add_channel(), guild.add_channel()
    admin, (ann, _) = guild.add_member("admin", "manage_guild"), match.members
    await admin.slash(lobby, "patchwork-admin set", results_channel=results).reply()
    pages = [await resigned(match), await results.shows("resigned")]
    await match.start()
    assert fetches(standin) == []
    await restart(bot)
    for command in ("patchwork leaderboard", "patchwork-admin games"):
        pages.append(await admin.slash(lobby, command).reply())
    pages.append(await past_games(admin, lobby, player=ann))
    pages.append(await ann.slash(lobby, "patchwork stats").reply())
    for page in pages:
        assert r"\*Annie\*" in page.text and "Bobbin" in page.text
        assert "unknown-user" not in page.read_by(admin) and not page.pinged
    assert "against Bobbin" in (await inbox(ann, lobby).reply()).text
    assert len(fetches(standin)) == 2


async def test_a_nickname_stays_in_its_server_and_a_leaver_keeps_their_own_name(
    standin, bot, guild
):
    match = named(guild)
    ann, bob = match.members
    await resigned(match)
    await restart(bot)
    other = standin.add_guild()
    await other.add_member(ann, nick="Secret").slash(other.add_channel(), "patchwork help").reply()
    ann.leave()
    assert "Ann A" in (await bob.slash(match.channel, "patchwork leaderboard").reply()).text


async def test_a_name_that_discord_holds_back_is_a_mention_until_it_comes(standin, bot, guild):
    match, release = named(guild), asyncio.Event()
    ann, bob = match.members
    await resigned(match)
    await restart(bot)
    standin.inject("GET", MEMBERS, hook=lambda _: release.wait())
    assert bob.mention in (await ann.slash(match.channel, "patchwork leaderboard").reply()).text
    release.set()
    assert "Bobbin" in (await ann.slash(match.channel, "patchwork leaderboard").reply()).text
    assert len(fetches(standin)) == 1


async def test_a_name_that_cannot_be_had_is_not_asked_for_again_at_once(standin, bot, guild):
    match = named(guild)
    ann, bob = match.members
    await resigned(match)
    await restart(bot)
    standin.inject("GET", MEMBERS, status=503, times=9)
    for _ in range(2):
        assert bob.mention in (await past_games(ann, match.channel)).text
    assert len(fetches(standin)) == 1


async def test_a_tap_never_waits_for_a_name(standin, bot, guild):
    match, release = named(guild), asyncio.Event()
    table = await match.start()
    await restart(bot)
    fault = standin.inject("GET", MEMBERS, hook=lambda _: release.wait())
    mover = match.mover(table)
    [other] = set(match.members) - {mover}
    click = await mover.click(table, PASS)
    assert click.callback_type == 7 and other.mention in table.text.splitlines()[0]
    await standin.until(lambda: fault.hits)
    release.set()
    assert fetches(standin)[0].at > click.callback.at
    assert "<@" not in (await match.tap(Random(0))).text.splitlines()[0]


async def test_a_challenges_push_notification_says_who_challenges(standin, bot, guild):
    match = named(guild)
    ann, bob = match.members
    ann.slash(match.channel, "patchwork challenge", opponent=bob)
    challenge = await match.channel.shows(control="Accept")
    assert challenge.pinged == {bob.id} and r"\*Annie\* challenges @Bobbin" in challenge.push
    click = await bob.click(challenge, "Accept")
    assert click.callback_type == 7 and match.table is challenge and challenge.edits == 1
    assert "challenges" not in challenge.text


async def test_no_ping_has_an_empty_push_notification(standin, bot, guild):
    match, posted = named(guild), []
    ann, bob = match.members
    standin.observe(lambda kind, message: kind == "create" and posted.append(message))
    admin = guild.add_member("admin", "manage_guild")
    await admin.slash(match.channel, "patchwork-admin set", threads=True).reply()
    ann.slash(match.channel, "patchwork challenge", opponent=bob)
    bob.click(await match.channel.shows(control="Accept"), "Accept")
    [thread] = await standin.until(lambda: match.channel.threads)
    table = await thread.until(lambda: Match(thread, match.members).table)
    assert table.pinged == {ann.id, bob.id} and thread.messages == [table]
    pushes = [message.push for message in posted if message.pinged]
    assert len(pushes) == 2 and all("Patchwork" in push for push in pushes)


async def test_every_edit_silences_its_mentions_by_whichever_route(standin, bot, match):
    edits = []
    standin.observe(lambda kind, message: kind == "edit" and edits.append(message))
    table = await match.start(variant="express")
    while not table.control("Sew"):
        table = await match.tap(Random(0))
    mover = match.mover(table)

    async def edited(act):
        count = table.edits
        if interaction := act():
            await interaction
        await match.channel.until(lambda: table.edits > count)

    await edited(lambda: mover.tap(table, "❌"))
    await edited(lambda: mover.slash(match.channel, "pass"))
    standin.inject("POST", "*/callback", status=400)
    await edited(lambda: match.mover(table).click(table, match.choice(table, Random(0)).custom_id))
    patches = [r for r in standin.requests if r.method == "PATCH"]
    assert {r.path.split("/")[1] for r in patches} == {"channels", "webhooks"}
    assert all(r.body["allowed_mentions"] == {"parse": []} for r in patches)
    assert all("<@" in each.text and each.mentioned == set() for each in edits)
