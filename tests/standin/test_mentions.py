"""What apps make of mentions, and what moderators can do to reactions."""

from tests.standin.messages import V2

SILENT = {"allowed_mentions": {"parse": []}}


def page(text):
    return {"flags": V2, "components": [{"type": 10, "content": text}]}


async def post(call, channel, body):
    _, sent = await call("POST", f"/channels/{channel.id}/messages", body)
    return channel.by_id[int(sent["id"])], f"/channels/{channel.id}/messages/{sent['id']}"


async def test_a_silenced_mention_is_readable_only_to_those_who_have_met_the_person(
    call, channel, ann
):
    bob = channel.guild.add_member("bob", nick="Bobbin")
    message, _ = await post(call, channel, {"content": f"{ann.mention} {bob.mention}"} | SILENT)
    assert message.read_by(ann) == "@ann @unknown-user" and message.push is None
    bob.say(channel, "hello")
    assert message.read_by(ann) == "@ann @Bobbin"


async def test_a_push_notification_shows_content_and_nothing_of_a_page(call, channel, ann):
    plain, _ = await post(call, channel, {"content": f"Hello {ann.mention}"})
    paged, _ = await post(call, channel, page(f"Hello {ann.mention}"))
    assert plain.pinged == paged.pinged == {ann.id}
    assert (plain.push, paged.push) == ("Hello @ann", "")


async def test_an_edit_without_allowed_mentions_parses_them_anew(call, channel, ann):
    message, path = await post(call, channel, page(ann.mention) | SILENT)
    await call("PATCH", path, page(ann.mention))
    assert message.mentioned == {ann.id} and message.pinged == set()
    await call("PATCH", path, page(ann.mention) | SILENT)
    assert message.mentioned == set()


async def test_a_plain_message_becomes_a_page_only_if_its_content_is_cleared(
    standin, call, channel
):
    standin.excuse("components")
    message, path = await post(call, channel, {"content": "plain"})
    assert (await call("PATCH", path, page("page")))[0] == 400
    await call("PATCH", path, page("page") | {"content": None})
    assert message.text == "page"


async def test_a_full_reaction_bar_takes_no_new_emoji_until_one_is_cleared(
    standin, call, channel, ann
):
    message, path = await post(call, channel, {"content": "hello"})
    for number in range(20):
        ann.react(message, chr(ord("😀") + number))
    assert (await call("PUT", f"{path}/reactions/👍/@me"))[1]["code"] == 30010
    assert (await call("PUT", f"{path}/reactions/😀/@me"))[0] == 204
    message.clear_reactions("😀")
    assert (await call("PUT", f"{path}/reactions/👍/@me"))[0] == 204
    assert len(message.reactions) == 20


async def test_the_bot_reads_only_what_mentions_it_or_is_sent_to_it(bot, channel, ann):
    async def heard(place, text, **how):
        said = ann.say(place, text, **how)
        return await bot.wait_for("message", check=lambda each: each.id == said.id, timeout=10)

    guild = channel.guild
    own = channel.message((await bot.get_channel(channel.id).send("mine")).id)
    assert (await heard(channel, "hello")).content == ""
    assert (await heard(ann.dm, "hello")).content == "hello"
    named = await heard(channel, guild.me.mention)
    assert named.content == guild.me.mention and named.mentions == [bot.user]
    by_role = await heard(channel, f"<@&{guild.bot_role}>")
    assert by_role.content == "" and by_role.role_mentions == [by_role.guild.self_role]
    reply = await heard(channel, "nice", reply_to=own)
    assert (reply.content, reply.mentions) == ("nice", [bot.user])
    assert reply.type.name == "reply" and reply.reference.resolved.content == "mine"
    quiet = await heard(channel, "nice", reply_to=own, ping=False)
    assert (quiet.content, quiet.mentions) == ("", [])
