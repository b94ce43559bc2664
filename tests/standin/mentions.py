"""Whom a message mentions, and what an app makes of each mention."""

import re

from tests.standin.permissions import BITS

_MENTION = re.compile(r"<@!?(\d+)>")
_ROLE = re.compile(r"<@&(\d+)>")


def written(text):
    return {int(user) for user in _MENTION.findall(text)}


def parsed(text, allowed_mentions):
    """Those that count. Without `allowed_mentions` all do, in an edit as in a new message."""
    if allowed_mentions is None or "users" in (allowed_mentions.get("parse") or ()):
        return written(text)
    return written(text) & {int(user) for user in allowed_mentions.get("users") or ()}


def roles_notified(message, allowed_mentions):
    guild = message.channel.guild
    named = {int(role) for role in _ROLE.findall(message.text)}
    if not (guild and named) or message.ephemeral:
        return set()
    if allowed_mentions is None:
        allowed_mentions = {"parse": [] if message.interaction else ["roles"]}
    if "roles" not in (allowed_mentions.get("parse") or ()):
        named &= {int(role) for role in allowed_mentions.get("roles") or ()}
    any_role = _writers_permissions(message) & BITS["mention_everyone"]
    open_to_it = {role.id for role in guild.roles.values() if role.mentionable or any_role}
    return named & {guild.bot_role, *open_to_it}


def _writers_permissions(message):
    if message.interaction:
        return message.interaction.app_permissions
    channel = message.channel
    return channel.bot_permissions if message.author is channel.me else message.author.permissions


def met_by(viewer, channel):
    """The people whom an app has surely loaded: those who wrote, or ran a command, in view."""
    met = {viewer.id} if channel.guild else {user.id for user in channel.users}
    for message in channel.seen_by(viewer):
        met |= {message.author.id, *message.mentioned}
        if message.interaction:
            met.add(message.interaction.member.id)
    return met


def shown(text, channel, known):
    """A silenced mention brings no name with it, so an app can show only one that it knows."""
    members = channel.guild.members if channel.guild else {}

    def name(found):
        user_id = int(found[1])
        person = members.get(user_id) or channel.standin.users.get(user_id)
        return f"@{person.display_name}" if person and user_id in known else "@unknown-user"

    return _MENTION.sub(name, text)
