"""Discord's own menus of people, roles and channels, in a message."""

import pytest

from tests.standin import Impossible
from tests.standin.bare_requests import broken, callback


def showing(**menu):
    row = {"type": 1, "components": [{"custom_id": "menu", **menu}]}
    return {"type": 4, "data": {"components": [row]}}


@pytest.fixture
def shown(call, ann):
    async def shown(place, **menu):
        click = ann.forge(place, "show")
        await call("POST", callback(click), showing(**menu))
        return click.replies[0]

    return shown


async def test_a_picked_member_comes_resolved(bot, shown, channel, ann):
    bob = channel.guild.add_member("bob", nick="Bobbin")
    ann.select(await shown(channel, type=5), "menu", bob)
    data = (await bot.wait_for("interaction", check=lambda i: "values" in i.data, timeout=10)).data
    assert (data["component_type"], data["values"]) == (5, [str(bob.id)])
    assert data["resolved"]["users"][str(bob.id)]["username"] == "bob"
    assert data["resolved"]["members"][str(bob.id)]["nick"] == "Bobbin"


async def test_each_menu_lists_only_its_own_kind_from_its_own_place(standin, shown, channel, ann):
    guild, elsewhere = channel.guild, standin.add_guild()
    bob, stranger = guild.add_member("bob"), elsewhere.add_member("cat")
    role, voice = guild.add_role("crew"), guild.add_voice_channel()
    things = ann, bob, stranger, role, elsewhere.add_role("far"), channel, voice, "text"

    async def listed(place, **menu):
        message, found = await shown(place, **menu), []
        for thing in things:
            try:
                ann.select(message, "menu", thing)
            except Impossible:
                continue
            found.append(thing)
        return found

    assert await listed(channel, type=5) == [ann, bob]
    assert await listed(channel, type=6) == [role]
    assert await listed(channel, type=7) == [ann, bob, role]
    assert await listed(channel, type=8) == [channel, voice]
    assert await listed(channel, type=8, channel_types=[0]) == [channel]
    assert await listed(ann.dm, type=7) == [ann]
    assert await listed(standin.add_conversation(ann, stranger), type=5) == [ann, stranger]


@pytest.mark.parametrize("menu", [{"type": 5, "min_values": 2}, {"type": 4, "style": 1}])
async def test_a_faulty_menu_is_refused(standin, refusal, channel, ann, menu):
    standin.rest._schema = None
    assert await refusal("POST", callback(ann.forge(channel, "x")), showing(**menu)) == (400, 50035)
    assert broken(standin) == ["components"]
