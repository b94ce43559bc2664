"""Whom a message mentions, and what an app makes of each mention."""

import re

_MENTION = re.compile(r"<@!?(\d+)>")


def written(text):
    return {int(user) for user in _MENTION.findall(text)}


def parsed(text, allowed_mentions):
    """Those that count. Without `allowed_mentions` all do, in an edit as in a new message."""
    if allowed_mentions is None or "users" in (allowed_mentions.get("parse") or ()):
        return written(text)
    return written(text) & {int(user) for user in allowed_mentions.get("users") or ()}


def met_by(viewer, channel):
    """The people whom an app has surely loaded: those who wrote, or ran a command, in view."""
    met = {viewer.id}
    for message in channel.seen_by(viewer):
        met |= {message.author.id, *message.mentioned}
        if message.interaction:
            met.add(message.interaction.member.id)
    return met


def shown(text, guild, known):
    """A silenced mention brings no name with it, so an app can show only one that it knows."""

    def name(found):
        user_id = int(found[1])
        person = guild.members.get(user_id) or guild.standin.users.get(user_id)
        return f"@{person.display_name}" if person and user_id in known else "@unknown-user"

    return _MENTION.sub(name, text)
