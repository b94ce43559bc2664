"""Who may organise, and who may give a role.

The bot gives a champion only a role that the organiser could give by hand.
"""

from collections.abc import Iterable

import discord

from bot.features.tournaments.refusals import RoleNotGivable, RoleNotYours, RoleOutOfReach
from bot.front.pages.listings import Visitor
from bot.game.model.settings import ServerSettings


def organises(who: Visitor, settings: ServerSettings) -> bool:
    # The role that everyone has shares the server's id.
    role = settings.organiser_role
    return who.is_admin or (role is not None and role in (*who.roles, who.server))


def check(guild: discord.Guild, role_id: int, organiser: int, their_roles: Iterable[int]) -> None:
    role = guild.get_role(role_id)
    if role is None or role.is_default() or role.managed:
        raise RoleNotGivable
    if not may_give(role, organiser, their_roles):
        raise RoleNotYours
    if not _can_give(role, guild.me.roles):
        raise RoleOutOfReach


def may_give(role: discord.Role, user: int, their_roles: Iterable[int]) -> bool:
    return user == role.guild.owner_id or _can_give(role, map(role.guild.get_role, their_roles))


def _can_give(role: discord.Role, own: Iterable[discord.Role | None]) -> bool:
    """The order of roles binds administrators too."""
    held = [role.guild.default_role, *filter(None, own)]
    manages = any(each.permissions.manage_roles or each.permissions.administrator for each in held)
    return manages and max(held) > role
