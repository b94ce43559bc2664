"""Which reactions the bot lays, and how they come back."""

from random import Random

from bot.front.posting.reaction_bar import REACTIONS


def laid(standin, table):
    return [emoji for emoji, users in table.reactions.items() if standin.user.id in users]


def attempts(standin):
    return sum(
        request.method == "PUT" and "/reactions/" in request.path for request in standin.requests
    )


async def started(standin, match):
    standin.rates.update(react=None)
    table = await match.start(variant="express")
    await match.channel.until(lambda: table.reactions)
    return table


async def test_one_reaction_is_laid_with_the_first_table_and_never_again(standin, bot, match):
    table = await started(standin, match)
    for _ in range(6):
        await match.tap(Random(0))
    assert laid(standin, table) == ["🔄"] and attempts(standin) == 1


async def test_either_player_can_have_all_eight_and_be_rid_of_them_after_a_restart(
    standin, bot, match
):
    table, bob = await started(standin, match), match.members[1]
    panel = await bob.slash(match.channel, "patchwork settings", all_reactions=True).reply()
    await match.channel.until(lambda: laid(standin, table) == list(REACTIONS.values()))
    await bot.terminate()
    await bot.start()
    bob.click(panel, "Turn all reactions off")
    await match.channel.until(lambda: laid(standin, table) == ["🔄"])
    await standin.until(lambda: panel.control("Turn all reactions on"))


async def test_a_reaction_returns_however_a_moderator_removes_it(standin, bot, guild, match):
    table = await started(standin, match)
    for remove in (
        lambda: table.clear_reactions("🔄"),
        lambda: table.remove_reaction(guild.me, "🔄"),
        table.clear_reactions,
    ):
        remove()
        assert table.reactions == {}
        await match.channel.until(lambda: laid(standin, table) == ["🔄"])
    assert table.edits == 1


async def test_the_bot_does_not_fight_another_that_removes_every_reaction(standin, bot, match):
    table = await started(standin, match)
    standin.inject(
        "PUT", "*/reactions/*", after=True, rate=1, hook=lambda _: table.clear_reactions()
    )
    table.clear_reactions()
    await standin.until(lambda: attempts(standin) >= 4)
    for _ in range(30):
        await match.members[0].slash(match.channel, "patchwork help").reply()
    assert attempts(standin) == 1 + 3


async def test_a_full_bar_is_logged_as_such_and_left_alone_until_it_has_room(standin, bot, match):
    table, ann = await started(standin, match), match.members[0]
    table.clear_reactions()
    for number in range(20):
        ann.react(table, chr(ord("😀") + number))
    await bot.logged("reaction bar is full")
    for _ in range(3):
        await match.tap(Random(0))
    assert attempts(standin) == 2 and "Add Reactions" not in bot.log
    ann.unreact(table, "😀")
    await match.channel.until(lambda: laid(standin, table) == ["🔄"])
