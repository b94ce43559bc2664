"""A tournament in a `Room`."""

from functools import reduce

import discord

from bot.features.tournaments.feature import TournamentFeature
from bot.features.tournaments.service.tournaments import Tournaments
from tests.support.room import answer, text


async def organise(room, deed, who=None, **options):
    return await room.slash(who or room.admin, f"patchwork-event {deed}", **options)


def show_commands_to_everyone(room):
    """As a server can, in its settings. By default only admins see them."""
    commands = room.env.backend.commands[None].values()
    own = next(each for each in commands if each["name"] == "patchwork-event")
    room.guild.set_command_permissions(int(own["id"]), {room.guild.default_role: True})


async def organiser(room):
    """Dan, who has the organisers' role and no other right."""
    role = room.guild.create_role("organisers")
    await room.slash(room.admin, "patchwork-admin set", organiser_role=role)
    return room.member("dan", roles=[role])


def boss_and_crown(room):
    """An admin, and a champion's role that they and the bot can give."""
    rights = discord.Permissions(manage_guild=True, manage_roles=True)
    boss = room.member("boss", roles=[room.guild.create_role("top", permissions=rights)])
    return boss, room.guild.create_role("champion")


async def enter(room, members, number=1):
    """Quicker than a tap for each."""

    def edit(tournament, _):
        return reduce(lambda so_far, member: so_far.joined(member.id), members, tournament)

    with room.env._bot_scope():
        await room.services.of(Tournaments).change(number, edit)
        room.app.feature(TournamentFeature).chores.wake(number)
    await room.env.advance_time(3)


async def drafted(room, who=None, **answers):
    """The summary that follows New event."""
    who = who or room.admin
    return answer(await room.fill_in(who, "New event", await room.whole_home(who), **answers))


async def manage(room, who=None):
    return answer(await room.click(who or room.admin, "Manage", board(room)))


async def stored(room, number=1):
    return await room.services.of(Tournaments).load(number)


def board(room):
    return [message for message in room.posts() if text(message).startswith("## 🏆")][-1]


async def signed_up(room, *members, **options):
    await organise(
        room, "create", **{"name": "Cup", "format": "league", "variant": "express"} | options
    )
    for member in members:
        await room.click(member, "Join", board(room))
    await room.env.advance_time(3)


async def begun(room, *members, **options):
    await signed_up(room, *members, **options)
    await organise(room, "start")
    await room.env.advance_time(3)


async def in_thread(room, number=-1):
    """From now on, the room's calls act there."""
    room.channel = room.channel.threads[number]
