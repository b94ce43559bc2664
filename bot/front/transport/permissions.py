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

_NOT_ASKED_FOR = {"connect": N_("Connect"), "use_external_apps": N_("Use External Apps")}
ADMIN = discord.Permissions(manage_guild=True)  # what a person needs for /patchwork-admin
INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True))


def missing(
    held: discord.Permissions,
    *,
    in_thread: bool = False,
    makes_threads: bool = False,
    in_voice: bool = False,
) -> tuple[str, ...]:
    """The permissions that a game would lack, as catalogue keys of Discord's own names."""
    needed = dict.fromkeys(_NAMES, True) | {
        "send_messages": not in_thread,
        "send_messages_in_threads": in_thread or makes_threads,
        "create_public_threads": makes_threads,
        "connect": in_voice,
    }
    return _lacking(held, [flag for flag in needed if needed[flag]])


def missing_as_guest(
    held: discord.Permissions, *, in_thread: bool, external: bool
) -> tuple[str, ...]:
    """A person's own, in a server that lacks the bot. Without them, its answers are private.

    The app is `external` unless the server has added its commands.
    """
    writing = "send_messages_in_threads" if in_thread else "send_messages"
    return _lacking(held, [writing, "attach_files", *["use_external_apps"] * external])


def _lacking(held: discord.Permissions, needed: list[str]) -> tuple[str, ...]:
    if held.administrator:
        return ()
    return tuple((_NAMES | _NOT_ASKED_FOR)[flag] for flag in needed if not getattr(held, flag))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE)


def account_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def install_links(application_id: int, *, on_accounts: bool) -> tuple[str, str]:
    """Two lines for the host."""
    own = f"Add it to your own account with {account_link(application_id)}"
    if not on_accounts:
        own += " once you have ticked User Install (Developer Portal > Installation) and restarted"
    return f"Invite the bot with {invite_link(application_id)}", own
