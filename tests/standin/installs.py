"""Which installations of the app, a server's or a person's, stand behind an interaction."""

from tests.standin.channels import BOT_DM, GUILD, PRIVATE_CHANNEL
from tests.standin.refusals import Impossible

GUILD_INSTALL, USER_INSTALL = 0, 1


def for_command(spec, member, channel):
    """The `authorizing_integration_owners` of a command, if it is on offer there."""
    contexts = spec.get("contexts")
    if contexts is None:
        hidden = spec.get("dm_permission") is False
        contexts = [GUILD] if hidden else [GUILD, BOT_DM, PRIVATE_CHANNEL]
    kinds = spec.get("integration_types")
    if kinds is None:
        kinds = [GUILD_INSTALL, USER_INSTALL] if channel.context == BOT_DM else [GUILD_INSTALL]
    owners = {kind: owner for kind, owner in _at_hand(member, channel).items() if kind in kinds}
    if channel.context not in contexts or not owners:
        raise Impossible(f"/{spec['name']} is not offered to {member} in {channel}")
    return owners


def for_control(member, message):
    """Those of a click. There are none if the bot has left, and no person's install remains."""
    owners = _at_hand(member, message.channel)
    if message.installer:
        owners[USER_INSTALL] = message.installer
    if not owners and message.channel.context == BOT_DM:
        owners[GUILD_INSTALL] = 0
    return owners


def payload(owners):
    return {str(kind): str(owner) for kind, owner in owners.items()}


def _at_hand(member, channel):
    owners = {}
    if channel.guild and (channel.has_bot or channel.guild.has_commands):
        owners[GUILD_INSTALL] = channel.guild.id
    elif channel.context == BOT_DM and channel.shares_a_guild:
        owners[GUILD_INSTALL] = 0
    if member.user.installed:
        owners[USER_INSTALL] = member.id
    return owners
