"""Endpoints under /channels: messages, reactions and threads."""

from tests.standin import contents
from tests.standin.channels import BOT_DM, FORUM, TEXT
from tests.standin.messages import Message
from tests.standin.refusals import Refusal, invalid
from tests.standin.rest import Endpoint

_NONCE_SECONDS = 180
_OLD_SECONDS = 3600


def get_channel(standin, request):
    return _channel(standin, request).payload()


def edit_channel(standin, request):
    channel, body = _channel(standin, request), request.body
    if not channel.parent:
        _need(channel, "manage_channels")
    else:
        if body.get("name") is not None:
            _check_thread_name(body["name"])
        if body.get("archived") is not False:
            refuse_if_archived(channel)
        reopening = body == {"archived": False}
        locking = body.get("locked") not in (None, channel.locked)
        if channel.locked or locking or not (reopening or channel.owner.id == standin.user.id):
            _need(channel, "manage_threads")
    channel.update(**{key: body.get(key) for key in ("name", "archived", "locked")})
    return channel.payload()


def delete_channel(standin, request):
    channel = _channel(standin, request)
    _need(channel, "manage_threads" if channel.parent else "manage_channels")
    channel.delete()
    return channel.payload()


def send(standin, request):
    channel, body = _channel(standin, request), request.body
    if channel.type == FORUM:
        raise Refusal(400, 50008, "Cannot send messages in a non-text channel", "channel type")
    if channel.context == BOT_DM:
        _refuse_if_unreachable(channel)
    _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    _need_for_contents(channel, request)
    _refuse_if_locked(channel)
    if reference := body.get("message_reference"):
        _need(channel, "read_message_history")
        missing = int(reference["message_id"]) not in channel.by_id
        if missing and reference.get("fail_if_not_exists") is not False:
            raise invalid(None, "message_reference: Unknown message")
    nonce = None if body.get("nonce") is None else str(body["nonce"])
    if nonce and len(nonce) > 25:
        raise invalid("length", "the nonce is over 25 characters")
    # Nonces belong to the author, not the channel, and outlast the message's deletion.
    earlier = standin.nonces.get(nonce) if body.get("enforce_nonce") else None
    if earlier and standin.now() - earlier.born < _NONCE_SECONDS:
        if earlier.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return earlier.payload()
    message = Message(channel, channel.me, contents.created(body, request.uploads))
    if nonce:
        standin.nonces[nonce] = message
    return message.post(body.get("allowed_mentions"), nonce).payload()


def history(standin, request):
    channel = _channel(standin, request)
    if not channel.bot_may("read_message_history"):
        return []
    limit = int(request.params.get("limit", 50))
    before, after = int(request.params.get("before", 2**64)), int(request.params.get("after", 0))
    found = [message for message in channel.messages if after < message.id < before]
    page = found[:limit] if "after" in request.params else found[-limit:]
    return [message.payload() for message in reversed(page)]


def get_message(standin, request):
    message = _message(standin, request)
    _need(message.channel, "read_message_history")
    return message.payload()


def edit_message(standin, request):
    message = _message(standin, request)
    if message.author.id != standin.user.id:
        raise Refusal(403, 50005, "Cannot edit a message authored by another user", "permission")
    refuse_if_archived(message.channel)
    _refuse_if_locked(message.channel)
    _need_for_contents(message.channel, request)
    if standin.now() - message.born > _OLD_SECONDS:
        standin.rest.windows.spend("old edit", message.channel.id)
    edited = contents.edited(message.contents, request.body, request.uploads)
    return message.edit(edited, request.body.get("allowed_mentions")).payload()


def delete_message(standin, request):
    message = _message(standin, request)
    if message.author.id != standin.user.id:
        _need(message.channel, "manage_messages")
    message.delete()


def add_reaction(standin, request):
    message, emoji = _message(standin, request), request.params["emoji_name"]
    refuse_if_archived(message.channel)
    _need(message.channel, "read_message_history")
    if emoji.isascii():
        raise Refusal(400, 10014, "Unknown Emoji", "reaction")
    if emoji not in message.reactions:
        _need(message.channel, "add_reactions")
        if len(message.reactions) >= 20:
            # No violation, since people can fill the bar without the bot's knowing.
            raise Refusal(403, 30010, "Maximum number of reactions reached (20)")
    message.set_reaction(message.channel.me, emoji, True)


def remove_reaction(standin, request):
    message = _message(standin, request)
    refuse_if_archived(message.channel)
    if request.params["user_id"] not in ("@me", str(standin.user.id)):
        _need(message.channel, "manage_messages")
    message.set_reaction(_member(message.channel, request), request.params["emoji_name"], False)


def start_thread(standin, request):
    channel, name = _channel(standin, request), request.body.get("name") or ""
    if channel.type != TEXT:
        rule = "nested thread" if channel.parent else "channel type"
        raise Refusal(400, 50024, "Cannot execute action on this channel type", rule)
    message = _message(standin, request)
    _check_thread_name(name)
    _need(channel, "create_public_threads", "read_message_history")
    if message.id in standin.channels:
        raise Refusal(400, 160004, "A thread has already been created for this message")
    limit = channel.guild.thread_limit
    if limit is not None and len(channel.guild.active_threads) >= limit:
        raise Refusal(400, 160006, "Maximum number of active threads reached")
    standin.rest.windows.spend("thread", channel.guild.id)
    return channel.add_thread(name, owner=standin.user, thread_id=message.id).payload()


def add_thread_member(standin, request):
    thread = _channel(standin, request)
    if not thread.parent:
        raise Refusal(400, 50024, "Cannot execute action on this channel type", "not a thread")
    refuse_if_archived(thread)
    _need(thread, "send_messages_in_threads")
    thread.thread_members.add(_member(thread, request).id)
    thread.changed()


def refuse_if_archived(channel):
    if channel.archived:
        raise Refusal(400, 50083, "Thread is archived", "archived thread")


def _refuse_if_locked(channel):
    if channel.locked and not channel.bot_may("manage_threads"):
        raise Refusal(403, 160005, "Thread is locked", "locked thread")


def _refuse_if_unreachable(dm):
    if not dm.shares_a_guild:
        raise Refusal(403, 50278, "Cannot send messages to this user: no mutual guilds")
    if dm.recipient.bot or not dm.recipient.takes_dms:
        raise Refusal(403, 50007, "Cannot send messages to this user")


def _check_thread_name(name):
    if not 1 <= len(name) <= 100:
        raise invalid("length", "a thread's name has 1 to 100 characters")


def _channel(standin, request):
    channel = standin.channels.get(request.id("channel_id"))
    if channel is None:
        raise Refusal(404, 10003, "Unknown Channel")
    if not channel.bot_sees:
        raise Refusal(403, 50001, "Missing Access", _rule_against_entering(channel))
    return channel


def _rule_against_entering(channel):
    """None where the bot could not have known that it is shut out."""
    if not channel.has_bot:
        return None if channel.guild and channel.guild.ever_had_bot else "place without the bot"
    return "permission" if channel.known_to_bot else None


def _message(standin, request):
    message = _channel(standin, request).message(request.id("message_id"))
    if message is None or message.ephemeral:
        raise Refusal(404, 10008, "Unknown Message", "ephemeral message" if message else None)
    return message


def _member(channel, request):
    if request.params["user_id"] in ("@me", str(channel.me.id)):
        return channel.me
    if member := channel.guild.members.get(request.id("user_id")):
        return member
    raise Refusal(404, 10007, "Unknown Member")


def _need(channel, *names):
    for name in names:
        if not channel.bot_may(name):
            if not channel.guild:
                raise Refusal(403, 50003, "Cannot execute action on a DM channel", "permission")
            refusal = Refusal(403, 50013, f"Missing Permissions: {name}", "permission")
            # Discord does not say which, so only the violation does.
            refusal.body["message"] = "Missing Permissions"
            raise refusal


def _need_for_contents(channel, request):
    if request.uploads:
        _need(channel, "attach_files")
    if request.body.get("embeds"):
        _need(channel, "embed_links")


_CHANNEL = "/channels/{channel_id}"
_MESSAGE = _CHANNEL + "/messages/{message_id}"
ENDPOINTS = [
    Endpoint("GET", _CHANNEL, get_channel),
    Endpoint("PATCH", _CHANNEL, edit_channel),
    Endpoint("DELETE", _CHANNEL, delete_channel),
    Endpoint("POST", _CHANNEL + "/messages", send, "send"),
    Endpoint("GET", _CHANNEL + "/messages", history),
    Endpoint("GET", _MESSAGE, get_message),
    Endpoint("PATCH", _MESSAGE, edit_message, "edit"),
    Endpoint("DELETE", _MESSAGE, delete_message, "delete"),
    Endpoint("PUT", _MESSAGE + "/reactions/{emoji_name}/@me", add_reaction, "react"),
    Endpoint("DELETE", _MESSAGE + "/reactions/{emoji_name}/{user_id}", remove_reaction, "react"),
    Endpoint("POST", _MESSAGE + "/threads", start_thread),
    Endpoint("PUT", _CHANNEL + "/thread-members/{user_id}", add_thread_member),
]
