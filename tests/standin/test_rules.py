"""Each rule can be broken, and breaking it is refused and recorded."""

import asyncio
import io
import json

import aiohttp
import discord
import pytest

from tests.standin import StandIn
from tests.standin.bare_requests import HELLO, broken, callback
from tests.standin.messages import EPHEMERAL, V2
from tests.support.shared import shared


def text(content="x"):
    return {"type": 10, "content": content}


def row(*ids):
    buttons = [{"type": 2, "style": 1, "label": "x", "custom_id": each} for each in ids]
    return {"type": 1, "components": buttons}


def layout(*components, **more):
    return {"flags": V2, "components": components, **more}


def form(body, *sizes):
    data = aiohttp.FormData(quote_fields=False)
    data.add_field("payload_json", json.dumps(body))
    for number, size in enumerate(sizes):
        data.add_field(f"files[{number}]", io.BytesIO(bytes(size)), filename=f"{number}.png")
    return data


@pytest.fixture
def posts(channel):
    return f"/channels/{channel.id}/messages"


@pytest.fixture
async def command(call, channel, ann):
    await call("PUT", "/applications/1/commands", [{"name": "go", "description": "Go"}])
    return ann.slash(channel, "go")


GALLERY = {"type": 12, "items": [{"media": {"url": "attachment://0.png"}}]}
SELECT = {"type": 3, "custom_id": "s", "options": [{"label": "a", "value": "a"}] * 2}


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ({"content": 5}, "schema"),
        (layout({"type": 99}), "schema"),
        (layout({"type": 17, "components": [row("x" * 101)]}), "schema"),
        (HELLO | {"nonce": "n" * 26}, "schema"),
        ({}, "empty message"),
        ({"content": "x" * 2001}, "length"),
        (layout(text("x" * 2000), text("x" * 2001)), "length"),
        (layout(text(), content="both"), "components"),
        ({"components": [text()]}, "components"),
        (layout(*(row(f"a{n}", f"b{n}") for n in range(14))), "components"),
        (layout(row("same"), row("same")), "components"),
        (layout({"type": 1, "components": [SELECT]}), "components"),
        (layout(GALLERY), "attachment"),
        (HELLO | {"attachments": [{"id": 0}]}, "attachment"),
    ],
)
async def test_a_bad_message_is_refused(standin, call, channel, posts, body, rule):
    if rule == "schema":
        shared("discord/openapi.json")  # skips without it
    assert (await call("POST", posts, body))[0] == 400
    assert broken(standin) == [rule] and channel.messages == []


async def test_a_message_at_the_limits_is_taken(call, posts):
    body = layout(text("x" * 4000), *(row(f"a{n}", f"b{n}") for n in range(13)))
    assert (await call("POST", posts, body))[0] == 200


@pytest.mark.parametrize(
    ("sizes", "rule"),
    [([0], "attachment"), ([10 * 2**20 + 1], "upload size"), ([9 * 2**20] * 3, "upload size")],
)
async def test_uploads_are_weighed(standin, call, posts, sizes, rule):
    await call("POST", posts, data=form(HELLO, *sizes))
    assert broken(standin) == [rule]


async def test_an_edit_is_judged_by_its_outcome(standin, call, channel, posts):
    standin.keep_files = False
    _, sent = await call("POST", posts, data=form(layout(GALLERY), 9))
    for edit in ({"attachments": []}, HELLO, {"flags": 0}):
        await call("PATCH", f"{posts}/{sent['id']}", edit)
    assert broken(standin) == ["attachment", "components", "components"]
    assert [(file.size, file.data) for file in channel.messages[0].files] == [(9, None)]


@pytest.mark.parametrize("name", ["view_channel", "send_messages", "attach_files", "embed_links"])
async def test_posting_needs(standin, call, channel, posts, name):
    channel.deny(name)
    assert (await call("POST", posts, data=form({"embeds": [{"title": "x"}]}, 9)))[0] == 403
    assert broken(standin) == ["permission"]


@pytest.mark.parametrize("name", ["add_reactions", "read_message_history"])
async def test_reacting_needs(standin, call, channel, posts, ann, name):
    channel.guild.deny(name)
    _, error = await call("PUT", f"{posts}/{ann.say(channel, 'hi').id}/reactions/👍/@me")
    assert error == {"code": 50013, "message": "Missing Permissions"}
    assert broken(standin) == ["permission"] and name in standin.violations[0].detail


async def test_archived_and_locked_threads(standin, call, channel):
    standin.excuse("archived thread", "locked thread", "permission")
    thread = channel.add_thread()
    posts = f"/channels/{thread.id}/messages"
    _, sent = await call("POST", posts, HELLO)
    thread.update(archived=True)
    assert (await call("PATCH", f"{posts}/{sent['id']}", HELLO))[1]["code"] == 50083
    assert (await call("PUT", f"{posts}/{sent['id']}/reactions/👍/@me"))[1]["code"] == 50083
    await call("POST", posts, HELLO)
    assert not thread.archived
    thread.update(archived=True, locked=True)
    assert (await call("POST", posts, HELLO))[1]["code"] == 160005
    assert (await call("PATCH", f"/channels/{thread.id}", {"archived": False}))[0] == 403
    thread.allow("manage_threads")
    assert (await call("POST", posts, HELLO))[0] == 200


async def test_a_nonce_holds_for_a_few_minutes(standin, call, posts):
    body = HELLO | {"nonce": "move-1", "enforce_nonce": True}
    first = await call("POST", posts, body)
    assert await call("POST", posts, body) == first
    standin.age(600)
    assert await call("POST", posts, body) != first


async def test_a_deleted_message_spoils_its_nonce_for_as_long(standin, call, channel, posts):
    body = HELLO | {"nonce": "move-1", "enforce_nonce": True}
    await call("POST", posts, body)
    channel.messages[0].delete()
    status, error = await call("POST", posts, body)
    assert (status, error["code"]) == (404, 10008)
    standin.age(600)
    assert (await call("POST", posts, body))[0] == 200


async def test_new_ids_show_the_time_that_has_passed(standin, channel, ann, command):
    standin.age(3600)
    earlier, later = map(discord.utils.snowflake_time, (command.id, ann.slash(channel, "go").id))
    assert 3599 < (later - earlier).total_seconds() < 3660


async def test_the_gateway_reports_a_message_with_its_nonce(bot, channel):
    reported = asyncio.ensure_future(bot.wait_for("message", timeout=10))
    await asyncio.sleep(0)
    await bot.get_channel(channel.id).send("hello", nonce="move-1")
    assert (await reported).nonce == "move-1"


async def test_an_interaction_is_answered_once_and_fittingly(standin, call, command):
    assert (await call("POST", f"/webhooks/1/{command.token}", HELLO))[1]["code"] == 10015
    assert (await call("POST", callback(command), {"type": 6}))[0] == 400
    assert (await call("POST", callback(command), {"type": 5}))[0] == 204
    assert (await call("POST", callback(command), {"type": 5}))[1]["code"] == 40060
    assert broken(standin) == ["unknown token", "callback type", "second callback"]


async def test_a_late_callback_is_refused(standin, call, command):
    standin.deadline = 0.01
    assert (await command).late
    assert (await call("POST", callback(command), {"type": 5}))[1]["code"] == 10062
    assert broken(standin) == ["deadline"]


async def test_a_token_expires_but_the_channel_still_edits(standin, call, posts, command):
    await call("POST", callback(command), {"type": 4, "data": HELLO})
    original = f"/webhooks/1/{command.token}/messages/@original"
    standin.age(14 * 60)
    assert (await call("PATCH", original, HELLO))[0] == 200
    standin.age(61)
    assert (await call("PATCH", original, HELLO))[1]["code"] == 50027
    assert (await call("PATCH", f"{posts}/{command.replies[0].id}", HELLO))[0] == 200
    assert broken(standin) == ["expired token"]


async def test_a_private_placeholder_stays_private(standin, call, posts, command):
    await call("POST", callback(command), {"type": 5, "data": {"flags": EPHEMERAL}})
    _, filled = await call("POST", f"/webhooks/1/{command.token}", layout(text()))
    assert filled["flags"] == EPHEMERAL | V2
    assert (await call("PUT", f"{posts}/{filled['id']}/reactions/👍/@me"))[1]["code"] == 10008
    assert broken(standin) == ["deprecated", "ephemeral message"]
    await call("DELETE", f"/webhooks/1/{command.token}/messages/{filled['id']}")
    assert command.replies[0].deleted


async def test_the_global_limit_spares_interactions(standin, call, command):
    standin.rates["global"] = (1, 60)
    assert (await call("GET", "/users/@me"))[0] == 200
    status, error = await call("GET", "/users/@me")
    assert status == 429 and error["global"]
    assert (await call("POST", callback(command), {"type": 5}))[0] == 204
    assert broken(standin) == ["global rate limit"]


async def test_each_channel_has_its_own_bucket(standin, call, channel, posts):
    standin.rates["send"] = (1, 60)
    other = f"/channels/{channel.guild.add_channel().id}/messages"
    statuses = [(await call("POST", path, HELLO))[0] for path in (posts, posts, other)]
    assert statuses == [200, 429, 200] and broken(standin) == ["rate limit"]


async def test_the_headers_let_the_library_keep_within_a_bucket(standin, bot, channel):
    standin.rates["react"] = (1, 0.05)
    sent = await bot.get_channel(channel.id).send("hello")
    for emoji in "👍👎👌":
        await sent.add_reaction(emoji)
    assert len(channel.messages[0].reactions) == 3


async def test_old_messages_take_few_edits(standin, call, posts):
    standin.excuse("old edit")
    standin.rates["old edit"] = (0, 60)
    _, sent = await call("POST", posts, HELLO)
    assert (await call("PATCH", f"{posts}/{sent['id']}", HELLO))[0] == 200
    standin.age(3601)
    assert (await call("PATCH", f"{posts}/{sent['id']}", HELLO))[1]["code"] == 30046


async def test_an_endpoint_that_is_not_served_is_noticed(standin, call, channel):
    assert (await call("GET", f"/channels/{channel.id}/invites"))[0] == 404
    assert broken(standin) == ["unknown endpoint"]


async def test_the_schema_can_be_sampled():
    sampling = StandIn(shared("discord/openapi.json"), validate_every=3)
    async with sampling as standin, aiohttp.ClientSession() as http:
        url = f"{standin.api_url}/channels/{standin.add_guild().add_channel().id}/messages"
        for _ in range(4):
            body = HELLO | {"tts": "no"}
            await http.post(url, json=body, headers={"Authorization": f"Bot {standin.token}"})
    assert [request.status for request in standin.requests] == [400, 200, 200, 400]
