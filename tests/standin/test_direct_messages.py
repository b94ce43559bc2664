"""The channel between one person and the bot."""

import asyncio

import pytest

from tests.standin import Impossible
from tests.standin.bare_requests import (
    EVERYWHERE,
    HELLO,
    broken,
    callback,
    messages_of,
    path_of,
    webhook,
)


async def test_the_library_writes_reacts_edits_and_deletes(standin, bot, events, ann):
    sent = await (await bot.fetch_user(ann.id)).send("your turn")
    message = await ann.dm.shows("your turn")
    assert message.push == "your turn" and message.pinged == set()
    await sent.add_reaction("👍")
    await sent.remove_reaction("👍", bot.user)
    ann.tap(message, "👍")
    await sent.edit(content=ann.mention)
    assert message.read_by(ann) == "@ann" and message.reactions == {"👍": {ann.id}}
    await sent.delete()
    await standin.gateway.caught_up()
    assert [each.removeprefix("MESSAGE_") for each in events if each.startswith("MESSAGE")] == [
        *("CREATE", "REACTION_ADD", "REACTION_REMOVE", "REACTION_ADD", "UPDATE", "DELETE")
    ]
    heard = asyncio.ensure_future(bot.wait_for("message", timeout=10))
    assert ann.say(ann.dm, "hello").push is None
    assert (await heard).content == "hello"


async def test_closed_messages_stop_only_the_bots_own_sends(standin, register, refusal, ann):
    await register()
    await refusal("POST", messages_of(ann.dm), HELLO)
    ann.close_dms()
    assert await refusal("POST", "/users/@me/channels", {"recipient_id": ann.id}) is None
    assert await refusal("POST", messages_of(ann.dm), HELLO) == (403, 50007)
    assert await refusal("PATCH", path_of(ann.dm.messages[0]), HELLO) is None
    command = ann.slash(ann.dm, "go")
    assert await refusal("POST", callback(command), {"type": 4, "data": HELLO}) is None
    ann.open_dms()
    assert await refusal("POST", messages_of(ann.dm), HELLO) is None


async def test_a_stranger_can_only_be_answered(standin, register, call, refusal, channel):
    await register(**EVERYWHERE)
    bob = standin.add_person("bob")
    _, opened = await call("POST", "/users/@me/channels", {"recipient_id": str(bob.id)})
    assert opened["id"] == str(bob.dm.id)
    with pytest.raises(Impossible):
        bob.slash(bob.dm, "go")
    bob.install()
    assert bob.slash(bob.dm, "go").owners == {1: bob.id}
    assert await refusal("POST", messages_of(bob.dm), HELLO) == (403, 50278)
    channel.guild.add_member(bob)
    assert await refusal("POST", messages_of(bob.dm), HELLO) is None
    channel.guild.remove_bot()
    assert await refusal("POST", messages_of(bob.dm), HELLO) == (403, 50278)
    assert await refusal("POST", "/users/@me/channels", {"recipient_id": "1"}) == (400, 50033)


async def test_the_bot_is_no_moderator_there(standin, refusal, ann):
    said = path_of(ann.say(ann.dm, "hello"))
    assert await refusal("DELETE", said) == (403, 50003)
    assert await refusal("DELETE", f"{said}/reactions/👍/{ann.id}") == (403, 50003)
    assert await refusal("POST", f"{said}/threads", {"name": "game"}) == (400, 50024)
    assert broken(standin) == ["permission", "permission", "channel type"]


async def test_a_silent_reply_has_no_push(call, ann):
    click = ann.forge(ann.dm, "anything")
    await call("POST", callback(click), {"type": 4, "data": HELLO | {"flags": 4096}})
    await call("POST", webhook(click), HELLO | {"flags": 4096})
    await call("POST", webhook(click), HELLO)
    assert [reply.push for reply in click.replies] == [None, None, "hello"]
