"""/patchwork-admin: a server's settings, its live games, and resets."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import discord
from discord import app_commands

import renderers
from bot.features.admin.controls import AdminGames, ConfirmReset, ResetChoice
from bot.features.admin.pages import faults
from bot.features.admin.refusals import ChannelUnlisted, EveryoneRole, TooManyChannels
from bot.features.admin.service import Admin
from bot.features.ratings.service import Standings
from bot.front.app import App
from bot.front.completions import as_understood
from bot.front.context import Context
from bot.front.pages.components import action_row, button, confirmation
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Page
from bot.front.routing import admin, choices, command, on
from bot.game.model.settings import ServerSettings
from bot.game.words import names, typed
from locales import N_, listed, tr, trc, trn

_LINES = {
    "channels": N_("Games may start in: **{value}**"),
    "variant": N_("Default variant: **{value}**"),
    "clock": N_("Default clock: **{value}**"),
    "suggestions": N_("Suggestions by default: **{value}**"),
    "theme": N_("Theme: **{value}**"),
    "role": N_("Role needed to play: **{value}**"),
    "threads": N_("A thread for each game: **{value}**"),
    "takebacks": N_("Takebacks: **{value}**"),
    "ratings": N_("Ratings: **{value}**"),
    "max_games": N_("Live games for each player: **{value}**"),
    "results_channel": N_("Results channel: **{value}**"),
    "challenge_role": N_("Role that open challenges ping: **{value}**"),
    "daily_channel": N_("Channel for the daily deal's ranking: **{value}**"),
    "daily_time": N_("Time of that ranking: **{value}**"),
    "organiser_role": N_("Role that may run events: **{value}**"),
    "language": N_("Language of tables and posts: **{value}**"),
    "event-create": N_("Created event: **{value}**"),
    "event-start": N_("Started event: **{value}**"),
    "event-remove": N_("Removed a player from event: **{value}**"),
    "event-extend": N_("Gave more time in event: **{value}**"),
    "event-result": N_("Set a result in event: **{value}**"),
    "event-cancel": N_("Cancelled event: **{value}**"),
    "void": N_("Voided game: **{value}**"),
    "reverse": N_("Reversed game: **{value}**"),
    "reset": N_("Reset: **{value}**"),
    "end": N_("Ended game: **{value}**"),
}
_THEMES = {"linen": N_("Linen"), "midnight": N_("Midnight")}
_RESETS = {"settings": N_("Settings"), "ratings": N_("Ratings")}
_NAMED_VALUES = {
    "variant": names.VARIANTS,
    "clock": names.CLOCKS,
    "theme": {"linen": N_("linen"), "midnight": N_("midnight")},
    "reset": {"ratings": N_("ratings")},
}
_MOST_CHANNELS = 25
_GAMES_PAGE = 15


class _PlacesToPlay(app_commands.Transformer[discord.Client]):
    """Spelled out, since discord.py adds a type to forums that Discord's API description lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in ("text", "news", "forum", "voice")]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


GameChannel = app_commands.Transform[app_commands.AppCommandChannel, _PlacesToPlay]


def _setting(name: str, value: Any, most: int = _MOST_CHANNELS) -> str:
    match name:
        case "channels":
            channels = [f"<#{channel}>" for channel in value[:most]]
            if len(value) > most:
                channels.append(trn("{count} more", "{count} more", len(value) - most))
            shown = listed(channels) or tr("any channel")
        case "role" | "challenge_role" | "organiser_role":
            shown = f"<@&{value}>" if value else trc("role", "none")
        case "results_channel" | "daily_channel":
            shown = f"<#{value}>" if value else trc("channel", "none")
        case "daily_time":
            shown = value.removesuffix("+00:00").replace("_", " ")
        case "void" | "reverse":
            shown = f"{value[0]} · {typed_text(value[1])}"
        case "language":
            shown = names.language(value)
        case "max_games":
            shown = value or tr("no limit")
        case _ if value in _NAMED_VALUES.get(name, ()):
            shown = tr(_NAMED_VALUES[name][value])
        case _:
            shown = names.switch(value) if isinstance(value, bool) else value
    return tr(_LINES[name], value=shown) if name in _LINES else f"{name}: **{shown}**"


async def _change(ctx: Context, edit: Callable[[ServerSettings], ServerSettings]) -> None:
    server = ctx.require_admin()
    changed = await ctx.services.servers.change_settings(ctx.intent(), edit)
    if "language" in changed:
        ctx.app.tasks.spawn(f"server {server}", _redraw_tables(ctx.app, server))
    lines = [_setting(name, value) for name, value in changed.items()]
    settings = await ctx.services.servers.settings(ctx.server)
    if changed.keys() & {"daily_channel", "daily_time"}:
        lines.append(_next_ranking(settings.next_ranking(ctx.services.now())))
    if lines:
        page = Page(tr("Saved. Games under way keep their terms."), *lines)
    else:
        page = Page(
            tr("Nothing changed."), tr("`/patchwork-admin show` lists the settings as they are.")
        )
    await ctx.reply(page.extend(faults(ctx.interaction.guild, settings)))


async def _redraw_tables(app: App, server: int) -> None:
    for game_id, _ in await app.services.games.open_tables(server):
        app.deliver(await app.services.posts.redraw(game_id))


def _next_ranking(at: float | None) -> str:
    if at is None:
        return tr("No ranking is posted until `daily_channel` names a channel.")
    # Translators: here {when} is a date and a time of day. Elsewhere it is like "in 5 minutes".
    return tr(
        "The next ranking is due {when}. It is posted if anyone here finished `/patchwork daily` "
        "the day before, by UTC.",
        when=names.when(at, "f"),
    )


@command(admin, "show", N_("Show the settings, missing permissions and latest changes"))
async def show(ctx: Context) -> None:
    server = ctx.require_admin()
    settings = await ctx.services.servers.settings(server)
    changes = [
        f"{names.when(change.at)} {names.readable(change.user_id)} · "
        f"{_setting(change.name, change.value, 3)}"
        for change in await ctx.services.of(Admin).latest_changes(server, 5)
    ]
    lacking = faults(ctx.interaction.guild, settings)
    page = Page(tr("## Patchwork settings"))
    page.extend(_setting(name, value) for name, value in asdict(settings).items())
    page.add(
        tr("### Permissions"), *lacking or [tr("I have all that I need in every game channel.")]
    )
    await ctx.reply(page.add(tr("### Latest changes"), *changes or [tr("None yet.")]))


@command(admin, "allow-channel", N_("Let games start in a channel; with none listed, anywhere"))
@app_commands.describe(channel=N_("Its threads follow it"))
async def allow_channel(ctx: Context, channel: GameChannel) -> None:
    def edit(settings: ServerSettings) -> ServerSettings:
        allowed = tuple(dict.fromkeys((*_existing(ctx, settings), channel.id)))
        if len(allowed) > _MOST_CHANNELS:
            raise TooManyChannels(most=_MOST_CHANNELS)
        return replace(settings, channels=allowed)

    await _change(ctx, edit)


@command(
    admin, "disallow-channel", N_("Take a channel off the list of those where games may start")
)
@app_commands.describe(channel=N_("Games under way there go on"))
async def disallow_channel(ctx: Context, channel: GameChannel) -> None:
    def edit(settings: ServerSettings) -> ServerSettings:
        if channel.id not in settings.channels:
            raise ChannelUnlisted
        allowed = tuple(each for each in _existing(ctx, settings) if each != channel.id)
        return replace(settings, channels=allowed)

    await _change(ctx, edit)


def _existing(ctx: Context, settings: ServerSettings) -> list[int]:
    """A deleted channel can't be picked to be removed, so any edit of the list drops it."""
    guild = ctx.interaction.guild
    return [c for c in settings.channels if guild is None or guild.get_channel(c) is not None]


@command(admin, "set", N_("Change one or more settings"))
@app_commands.describe(
    variant=N_("Default variant"),
    clock=N_("Default clock"),
    suggestions=N_("Whether the best fits come first by default"),
    theme=N_("The look of the pictures"),
    role=N_("A role needed to play"),
    threads=N_("Whether each game gets its own thread"),
    takebacks=N_("Whether players may ask to take back a move"),
    ratings=N_("Whether games between people are rated"),
    max_games=N_("Live games for each player; 0 for no limit"),
    results_channel=N_("A channel where every result is posted"),
    challenge_role=N_("A role that open challenges ping, at most twice an hour"),
    daily_channel=N_("A channel for the daily deal's ranking, with a button to play"),
    daily_time=N_("When that is posted, such as 9:00 Berlin; without a place, in UTC"),
    organiser_role=N_("A role that may run events, as admins may"),
    language=N_("For tables and posts. Private replies follow each person's own"),
    clear=N_("Remove one of the roles or channels, or the list of channels"),
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    theme=choices({theme: _THEMES[theme] for theme in renderers.THEMES}),
    language=choices(names.languages()),
    clear=choices(
        {
            "role": N_("Role needed to play"),
            "results_channel": N_("Results channel"),
            "challenge_role": N_("Role that open challenges ping"),
            "daily_channel": N_("Channel for the daily deal's ranking"),
            "organiser_role": N_("Role that may run events"),
            "channels": N_("Channels where games may start"),
        }
    ),
)
async def set_settings(
    ctx: Context,
    variant: str | None = None,
    clock: str | None = None,
    suggestions: bool | None = None,
    theme: str | None = None,
    role: discord.Role | None = None,
    threads: bool | None = None,
    takebacks: bool | None = None,
    ratings: bool | None = None,
    max_games: app_commands.Range[int, 0, 100] | None = None,
    results_channel: discord.TextChannel | None = None,
    challenge_role: discord.Role | None = None,
    daily_channel: discord.TextChannel | None = None,
    daily_time: app_commands.Range[str, 1, 60] | None = None,
    organiser_role: discord.Role | None = None,
    language: str | None = None,
    clear: str | None = None,
) -> None:
    if challenge_role is not None and challenge_role.id == ctx.server:
        raise EveryoneRole
    given: dict[str, Any] = {
        "variant": variant,
        "clock": clock,
        "suggestions": suggestions,
        "theme": theme,
        "role": role and role.id,
        "threads": threads,
        "takebacks": takebacks,
        "ratings": ratings,
        "max_games": max_games,
        "results_channel": results_channel and results_channel.id,
        "challenge_role": challenge_role and challenge_role.id,
        "daily_channel": daily_channel and daily_channel.id,
        "daily_time": daily_time and typed.post_time(daily_time).only(),
        "organiser_role": organiser_role and organiser_role.id,
        "channels": () if clear == "channels" else None,
    }
    values = {name: value for name, value in given.items() if value is not None or name == clear}
    if language:
        values["language"] = None if language == names.AUTOMATIC else language
    await _change(ctx, lambda settings: replace(settings, **values))


set_settings.autocomplete("daily_time")(as_understood(typed.post_time))


@command(admin, "games", N_("List this server's live games and open challenges"))
async def games(ctx: Context) -> None:
    await games_page(ctx, AdminGames(0))


@on(AdminGames)
async def games_page(ctx: Context, click: AdminGames) -> None:
    tables = await ctx.services.games.open_tables(ctx.require_admin())
    page = Page(tr("## Live games and challenges: {count}", count=len(tables)))
    for game_id, place in tables[click.start : click.start + _GAMES_PAGE]:
        game = (await ctx.services.games.load(game_id)).game
        if game.started:
            line = N_("- **{number}** in {channel}: {first} vs {second}, last move {when}")
        else:
            line = N_("- **{number}** in {channel}: {first} vs {second}, challenged {when}")
        first, second = map(names.readable, game.seats)
        channel = f"<#{place.channel}>"
        when = names.when(game.clock.began)
        line = tr(line, number=game_id, channel=channel, first=first, second=second, when=when)
        page.add(f"{line} · ⚠️ {tr('damaged')}" if game.history.damaged else line)
    page.add(tr("-# `/patchwork-admin end game:` ends one by its number.") if tables else None)
    if len(tables) > click.start + _GAMES_PAGE:
        page.add(action_row(button(trc("control", "Next"), AdminGames(click.start + _GAMES_PAGE))))
    await ctx.reply(page)


@command(admin, "end", N_("End a game, unrated"))
@app_commands.describe(game=N_("Its number, from `games`; this channel's if left out"))
async def end(ctx: Context, game: app_commands.Range[int, 1] | None = None) -> None:
    ctx.require_admin()
    change = await ctx.services.of(Admin).end_game(ctx.intent(game))
    ctx.app.deliver(change)
    channel = f"<#{change.after.tables[0].place.channel}>"
    done = tr(
        "Game {number} in {channel} is ended, unrated.", number=change.game.id, channel=channel
    )
    await ctx.reply(Page(done))


@command(admin, "reset", N_("Reset this server's settings, or its ratings"))
@app_commands.describe(what=N_("You are asked to confirm"))
@app_commands.choices(what=choices(_RESETS))
async def reset(ctx: Context, what: str) -> None:
    ctx.require_admin()
    choice = ResetChoice[what.upper()]
    if choice is ResetChoice.SETTINGS:
        question = tr(
            "Reset this server's **settings**? Every setting goes back to its default. "
            "It can't be undone."
        )
        agree = trc("control", "Yes, reset settings")
    else:
        question = tr(
            "Reset this server's **ratings**? Everyone starts again at 1500. Games, history and "
            "stats stay. It can't be undone."
        )
        agree = trc("control", "Yes, reset ratings")
    await ctx.reply(Page(question, confirmation(agree, ConfirmReset(choice))))


@on(ConfirmReset)
async def reset_confirmed(ctx: Context, click: ConfirmReset) -> None:
    ctx.require_admin()
    if click.what is ResetChoice.RATINGS:
        await ctx.services.of(Standings).reset(ctx.intent())
        await ctx.reply(Page(tr("The ratings are reset.")))
    else:
        await _change(ctx, lambda _: ServerSettings())
