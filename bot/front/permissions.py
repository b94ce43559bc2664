"""What the bot must be allowed to do in a channel."""

import discord

from locales import N_

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "add_reactions": N_("Add Reactions"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
}

ADMIN = discord.Permissions(manage_guild=True)  # what a person needs for /patchwork-admin
INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True))


def missing(
    held: discord.Permissions, *, in_thread: bool = False, makes_threads: bool = False
) -> tuple[str, ...]:
    """The permissions that a game would lack, as catalogue keys of Discord's own names."""
    needed = dict.fromkeys(_NAMES, True) | {
        "send_messages": not in_thread,
        "send_messages_in_threads": in_thread or makes_threads,
        "create_public_threads": makes_threads,
    }
    if held.administrator:
        return ()
    return tuple(name for flag, name in _NAMES.items() if needed[flag] and not getattr(held, flag))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE)
