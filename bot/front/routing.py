"""Where commands and controls are declared, and how an interaction finds its handler."""

import functools
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.control import Control, OfGame, parse
from bot.front.running import run
from bot.front.transport import permissions
from bot.game.services import Services
from locales import N_

P = ParamSpec("P")
C = TypeVar("C", bound=Control)
ClickHandler = Callable[[Context, C], Awaitable[None]]

ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)

patchwork = app_commands.Group(name="patchwork", description=N_("Play Patchwork"))
IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=False),
}
# A group of its own, because Discord ignores default permissions on subcommands.
admin = app_commands.Group(
    name="patchwork-admin",
    description=N_("Set up Patchwork for this server"),
    default_permissions=permissions.ADMIN,
    **IN_SERVERS,
)

COMMANDS: list[app_commands.Group | app_commands.Command[Any, ..., None]] = [patchwork, admin]

GameNumber = app_commands.Range[int, 1] | None  # an option


class _Route(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    public: bool
    rank: Rank


ROUTES: dict[type[Control], _Route] = {}
_COMMAND_RANKS: dict[str, Rank] = {}  # by the whole name, such as "patchwork solo"
_OWN_MENU = discord.ComponentType.string_select.value
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value


def command(
    group: app_commands.Group | None,
    name: str,
    description: str,
    *,
    public: bool = False,
    rank: Rank = Rank.OTHER,
) -> Callable[
    [Callable[Concatenate[Context, P], Awaitable[None]]], app_commands.Command[Any, ..., None]
]:
    """Declare a slash command whose handler takes a `Context` and then the options."""

    def declare(
        handler: Callable[Concatenate[Context, P], Awaitable[None]],
    ) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, /, *a: P.args, **k: P.kwargs) -> None:
            ctx = Context(interaction, public=public)
            await run(ctx, lambda: handler(ctx, *a, **k))

        made: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=name, description=description, callback=callback
        )
        if group is None:
            COMMANDS.append(made)
        else:
            group.add_command(made)
        _COMMAND_RANKS[made.qualified_name] = rank
        return made

    return declare


def on(
    kind: type[C], *, public: bool = False, rank: Rank = Rank.OTHER
) -> Callable[[ClickHandler[C]], ClickHandler[C]]:
    """Declare a control's handler. A `public` one replaces the public message that it is on."""

    def declare(handler: ClickHandler[C]) -> ClickHandler[C]:
        ROUTES[kind] = _Route(handler, public, rank)
        return handler

    return declare


async def follow(ctx: Context, control: Control) -> None:
    """Do what a tap on another control does, which may be that of any feature."""
    if (route := ROUTES.get(type(control))) is None:
        raise UnknownControl
    await route.handler(ctx, control)


def choices(names: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def rank_of(data: Mapping[str, Any]) -> Rank:
    """Of the command or the control that an interaction's `data` names."""
    if "custom_id" in data:
        target = _target(data)
        route = ROUTES.get(type(target)) if target else None
        return route.rank if route else Rank.OTHER
    below = [each["name"] for each in data.get("options", ()) if each["type"] == _SUBCOMMAND]
    return _COMMAND_RANKS.get(" ".join([data["name"], *below]), Rank.OTHER)


def _target(data: Mapping[str, Any]) -> Control | None:
    choice = next(iter(data.get("values", ())), None)
    if choice is not None and data["component_type"] != _OWN_MENU:
        choice = f"{int(choice):x}"  # Discord's own menus give an id
    return parse(data.get("custom_id", ""), choice)


def check_not_lost(services: Services, control: Control, message: discord.Message | None) -> None:
    """Refuse a control whose ids were those of a database that has been lost."""
    written_at = message and (message.edited_at or message.created_at)
    if written_at and services.starts.are_lost(control.stored_ids, written_at.timestamp()):
        raise control.when_lost()


async def dispatch(interaction: discord.Interaction) -> None:
    """Route a click, or a form that is submitted, by its id alone.

    discord.py's dynamic items would rebuild the whole message for each click, drop a click whose
    control has just been edited away, and swallow errors.
    """
    target = _target(interaction.data or {})
    route = ROUTES.get(type(target)) if target else None
    game = target.game if isinstance(target, OfGame) else None
    ctx = Context(interaction, public=bool(route and route.public), game=game)

    async def handle() -> None:
        if route is None or target is None:
            raise UnknownControl
        check_not_lost(ctx.services, target, interaction.message)
        await route.handler(ctx, target)

    await run(ctx, handle, target)
