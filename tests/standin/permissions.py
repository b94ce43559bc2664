"""Permission bits, by the names that discord.py gives them."""

BITS = {
    "administrator": 1 << 3,
    "manage_channels": 1 << 4,
    "manage_guild": 1 << 5,
    "add_reactions": 1 << 6,
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "manage_messages": 1 << 13,
    "embed_links": 1 << 14,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "mention_everyone": 1 << 17,
    "use_external_emojis": 1 << 18,
    "connect": 1 << 20,
    "manage_roles": 1 << 28,
    "use_application_commands": 1 << 31,
    "manage_threads": 1 << 34,
    "create_public_threads": 1 << 35,
    "create_private_threads": 1 << 36,
    "send_messages_in_threads": 1 << 38,
    "use_external_apps": 1 << 50,
}


def bits(*names):
    return sum(BITS[name] for name in set(names))


def effective(granted):
    return granted | EVERYONE | bits(*BITS) if granted & BITS["administrator"] else granted


INVITED = bits(
    "view_channel",
    "send_messages",
    "embed_links",
    "attach_files",
    "read_message_history",
    "add_reactions",
    "send_messages_in_threads",
    "create_public_threads",
)
# What a new server gives @everyone. It has all of `INVITED`, Connect and Mention Everyone.
EVERYONE = 2248473465835073
# Those that a channel without voice lacks, from Priority Speaker to Set Voice Channel Status.
OF_VOICE = sum(1 << bit for bit in (8, 9, 20, 21, 22, 23, 24, 25, 39, 42, 45, 48))
IN_OWN_DM = INVITED & ~bits("send_messages_in_threads", "create_public_threads")
# Outside a server, `app_permissions` lists less than the bot can do.
TOLD_IN_CONVERSATION = bits("attach_files", "embed_links", "mention_everyone")
TOLD_IN_OWN_DM = TOLD_IN_CONVERSATION | BITS["use_external_emojis"]
