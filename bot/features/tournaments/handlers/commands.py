"""/patchwork-event: a typed way to all that an organiser's controls do."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.db.errors import Unavailable
from bot.features.tournaments import words
from bot.features.tournaments.handlers import deeds, rights
from bot.features.tournaments.handlers.exporting import send_export
from bot.features.tournaments.labels import FORMATS, REPEATS
from bot.features.tournaments.pages import creating, listings, managing
from bot.features.tournaments.rules.format import LONGEST_NAME, MOST_SWISS_ROUNDS, Format, Repeat
from bot.features.tournaments.rules.match import Ruling
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.organisers import Organisers, Wishes
from bot.features.tournaments.service.tournaments import Tournaments, Wanted
from bot.features.tournaments.words import HINTS
from bot.front import completions
from bot.front.app import app_of
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.pages.page import Page
from bot.front.routing import COMMANDS, IN_SERVERS, choices, command
from bot.front.transport import permissions
from bot.game.model.pace import Pace
from bot.game.words import names, typed
from locales import N_

_WHICH = N_("Its name or number; this channel's open one if left out")

# A server can show it to its organisers too, so each command admits them.
group = app_commands.Group(
    name="patchwork-event",
    description=N_("Organise a league or a tournament"),
    default_permissions=permissions.ADMIN,
    **IN_SERVERS,
)
COMMANDS.append(group)

Named = app_commands.Range[str, 1, 100]


async def _meant(ctx: Context, named: str | None, wanted: Wanted = Wanted.OPEN) -> Tournament:
    await rights.require_organiser(ctx)
    return await ctx.services.of(Tournaments).named(ctx.intent(), ctx.venue, named, wanted)


@command(group, "create", N_("Post the sign-up for a league or a tournament"))
@app_commands.describe(
    name=N_("What it is called"),
    format=HINTS["format"],
    variant=N_("Which game"),
    clock=HINTS["clock"],
    legs=N_("Games in a match: 2 by default, on one deal with seats swapped"),
    starts=HINTS["starts"],
    repeat=HINTS["repeat"],
    role=HINTS["role"],
    rounds=HINTS["rounds"],
    rated=N_("Whether its games count for ratings"),
    suggestions=N_("Whether the best fits are offered first"),
)
@app_commands.choices(
    format=choices(FORMATS),
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    repeat=choices(REPEATS),
)
async def create(
    ctx: Context,
    name: app_commands.Range[str, 1, LONGEST_NAME],
    format: str,
    variant: str | None = None,
    clock: str | None = None,
    legs: app_commands.Range[int, 1, 2] = 2,
    starts: Named | None = None,
    repeat: str | None = None,
    role: discord.Role | None = None,
    rounds: app_commands.Range[int, 1, MOST_SWISS_ROUNDS] | None = None,
    rated: bool | None = None,
    suggestions: bool | None = None,
) -> None:
    await rights.require_organiser(ctx)
    ctx.spend(4)
    wishes = Wishes(
        name=name,
        format=Format(format),
        variant=variant,
        pace=Pace(clock) if clock else None,
        legs=legs,
        starts=(await deeds.read_start(ctx, starts)).only() if starts else None,
        rounds=rounds,
        repeat=Repeat(repeat) if repeat else None,
        role=role.id if role else None,
        rated=rated,
        suggestions=suggestions,
    )
    tournament = await deeds.create(ctx, ctx.intent(), wishes)
    await ctx.reply(creating.posted(tournament, zone_is_news=True))


@command(group, "start", N_("Start now, with those who have joined"))
@app_commands.describe(event=_WHICH)
async def start(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event, Wanted.SIGNING_UP)
    await ctx.reply(Page(await deeds.start(ctx, found)))


@command(group, "remove", N_("Take a player out of an event, for good"))
@app_commands.describe(player=HINTS["removed"], event=_WHICH)
async def remove(ctx: Context, player: discord.User, event: Named | None = None) -> None:
    await ctx.reply(Page(await deeds.remove(ctx, await _meant(ctx, event), player.id)))


@command(group, "extend", N_("Give more time: put off the games' deadlines, or the start"))
@app_commands.describe(time=HINTS["time"], player=HINTS["extended"], event=_WHICH)
async def extend(
    ctx: Context, time: Named, player: discord.User | None = None, event: Named | None = None
) -> None:
    found = await _meant(ctx, event)
    seconds = typed.span(time).only()
    if found.signing_up and player is None:
        news = await deeds.postpone(ctx, ctx.intent(), found, seconds)
    else:
        news = await deeds.extend(ctx, ctx.intent(), found, seconds, player.id if player else None)
    await ctx.reply(Page(news))


@command(group, "result", N_("Set the result of a match, whether or not it has been played"))
@app_commands.describe(
    player=HINTS["ruled"], result=HINTS["result"], round=HINTS["round"], event=_WHICH
)
@app_commands.choices(result=choices(words.RULINGS))
async def result(
    ctx: Context,
    player: discord.User,
    result: str,
    round: app_commands.Range[int, 1, 127] | None = None,
    event: Named | None = None,
) -> None:
    found = await _meant(ctx, event, Wanted.BEGUN)
    ruling = Ruling[result.upper()]
    await ctx.reply(Page(await deeds.rule(ctx, ctx.intent(), found, player.id, ruling, round)))


@command(group, "cancel", N_("Cancel an event, and stop it from repeating"))
@app_commands.describe(event=_WHICH)
async def cancel(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event)
    found.check_open()
    await ctx.reply(managing.cancel_question(found))


@command(group, "export", N_("Get the standings for Excel and as CSV, and every game's record"))
@app_commands.describe(event=_WHICH)
async def export(ctx: Context, event: Named | None = None) -> None:
    await send_export(ctx, await _meant(ctx, event, Wanted.BEGUN))


async def _tournaments_like(interaction: discord.Interaction, begun: str) -> completions.Choices:
    tournaments = app_of(interaction).services.of(Tournaments)
    found = []
    if interaction.guild_id and completions.is_admitted(interaction):
        with suppress(Unavailable):
            for each in await tournaments.listed(interaction.guild_id):
                label = listings.label(each.id, each.title)
                if venues.sees(interaction, each.channel) and begun.casefold() in label.casefold():
                    name = label[: completions.LONGEST_CHOICE]
                    found.append(app_commands.Choice(name=name, value=str(each.id)))
    return found[: completions.MOST_CHOICES]


for _command in (start, remove, extend, result, cancel, export):
    _command.autocomplete("event")(_tournaments_like)
extend.autocomplete("time")(completions.as_understood(typed.span))


@create.autocomplete("starts")
async def _starts_like(interaction: discord.Interaction, text: str) -> completions.Choices:
    services = app_of(interaction).services
    if interaction.guild_id is None or not (text.strip() and completions.is_admitted(interaction)):
        return []
    try:
        zone = await services.of(Organisers).usual_zone(interaction.user.id, interaction.guild_id)
    except Unavailable:
        return []
    return await completions.readings(
        interaction, text, lambda text: typed.start(text, services.now(), zone)
    )
