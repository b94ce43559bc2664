"""/patchwork-event: what admins and organisers can do to a tournament."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.db.errors import Unavailable
from bot.features.tournaments import words
from bot.features.tournaments.controls import ConfirmCancel
from bot.features.tournaments.feature import TournamentFeature, roles
from bot.features.tournaments.pages import board, exports
from bot.features.tournaments.refusals import DecidesARole, NotAnOrganiser
from bot.features.tournaments.rules.format import Format, Repeat
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.organisers import Organisers, Wishes
from bot.features.tournaments.service.tournaments import Tournaments, Wanted
from bot.front import completions
from bot.front.app import app_of
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.interactions.refusals import BlankText
from bot.front.pages.components import confirmation
from bot.front.pages.drawing import VIEWS
from bot.front.pages.escaping import typed_text, unescaped
from bot.front.pages.page import Attachment, Page
from bot.front.routing import COMMANDS, IN_SERVERS, choices, command, on
from bot.game.model.days import Start
from bot.game.model.pace import Pace
from bot.game.words import names, typed
from locales import N_, tr, trc, trn

_WHICH = N_("Its name or number; this channel's open one if left out")
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_LARGEST_FILE = 4_000_000  # bytes; `patchwork replay` reads it, and Discord takes it
_NAMES_WITHIN = 30.0

# Everyone is shown it, since a default permission would hide it from the organisers' role.
group = app_commands.Group(
    name="patchwork-event", description=N_("Organise a league or a tournament"), **IN_SERVERS
)
COMMANDS.append(group)

Named = app_commands.Range[str, 1, 100]


async def _require_organiser(ctx: Context) -> None:
    venues.require_bot(ctx.interaction)
    role = (await ctx.services.servers.settings(ctx.server)).organiser_role
    # The role that everyone has shares the server's id.
    if not (ctx.is_admin or (role and role in (*ctx.venue.roles, ctx.server))):
        raise NotAnOrganiser


async def _meant(ctx: Context, named: str | None, wanted: Wanted = Wanted.OPEN) -> Tournament:
    await _require_organiser(ctx)
    return await ctx.services.of(Tournaments).named(ctx.intent(), ctx.venue, named, wanted)


def _require_right_to_role(ctx: Context, tournament: Tournament) -> None:
    """For deeds that can pick the champion, and so give their role."""
    guild = ctx.interaction.guild
    role = guild.get_role(tournament.plan.role) if guild and tournament.plan.role else None
    if role and not (ctx.is_admin or roles.may_give(role, ctx.user, ctx.venue.roles)):
        raise DecidesARole


async def _start(ctx: Context, text: str) -> Start:
    assert ctx.server is not None
    zone = await ctx.services.of(Organisers).usual_zone(ctx.user, ctx.server)
    return typed.start(text, ctx.services.now(), zone).only()


async def _done(ctx: Context, tournament: Tournament, *lines: str) -> None:
    ctx.app.feature(TournamentFeature).chores.wake(tournament.id)
    await ctx.reply(Page(*lines))


@command(group, "create", N_("Post the sign-up for a league or a tournament"))
@app_commands.describe(
    name=N_("What it is called"),
    format=N_("League: all play all. Knockout: lose and you're out. Swiss: a few rounds for all"),
    variant=N_("Which game"),
    clock=N_("Running out of time loses the match"),
    legs=N_("Games in a match: 2 by default, on one deal with seats swapped"),
    starts=N_("Such as friday 8pm Berlin, or in 2 hours; if left out, you start it"),
    repeat=N_("When it ends, the next one's sign-up is posted"),
    role=N_("A role for the champion, which the last one loses"),
    rounds=N_("For Swiss; by default as many as a knockout would have"),
    rated=N_("Whether its games count for ratings"),
    suggestions=N_("Whether the best fits are offered first"),
)
@app_commands.choices(
    format=choices(words.FORMATS),
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    repeat=choices(words.REPEATS),
)
async def create(
    ctx: Context,
    name: app_commands.Range[str, 1, 60],
    format: str,
    variant: str | None = None,
    clock: str | None = None,
    legs: app_commands.Range[int, 1, 2] = 2,
    starts: Named | None = None,
    repeat: str | None = None,
    role: discord.Role | None = None,
    rounds: app_commands.Range[int, 1, 20] | None = None,
    rated: bool | None = None,
    suggestions: bool | None = None,
) -> None:
    await _require_organiser(ctx)
    ctx.spend(4)
    if not typed_text(name):
        raise BlankText
    if role is not None:
        roles.check(role.guild, role.id, ctx.user, ctx.venue.roles)
    wishes = Wishes(
        name=name,
        format=Format(format),
        variant=variant,
        pace=Pace(clock) if clock else None,
        legs=legs,
        starts=await _start(ctx, starts) if starts else None,
        rounds=rounds,
        repeat=Repeat(repeat) if repeat else None,
        role=role.id if role else None,
        rated=rated,
        suggestions=suggestions,
    )
    tournament = await ctx.services.of(Organisers).create(ctx.intent(), ctx.venue, wishes)
    if tournament.starts_at is None:
        then = tr("When people have joined, `/patchwork-event start` starts it.")
    else:
        then = tr(
            "It starts by itself {at} ({when}), shown in your own time. I took the time zone to "
            "be {zone}. If that is wrong, cancel it and make it again.",
            at=names.when(tournament.starts_at, "F"),
            when=names.when(tournament.starts_at),
            zone=tournament.plan.zone.removesuffix("+00:00").replace("_", " "),
        )
    made = tr("I am posting the sign-up for **{event}**.", event=typed_text(tournament.title))
    await _done(ctx, tournament, made, then)


@command(group, "start", N_("Start now, with those who have joined"))
@app_commands.describe(event=_WHICH)
async def start(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event, Wanted.SIGNING_UP)
    begun = await ctx.services.of(Organisers).start(ctx.intent(), found)
    news = trn(
        "**{event}** has begun, with {players} players and {count} round. It runs by itself now.",
        "**{event}** has begun, with {players} players and {count} rounds. It runs by itself now.",
        begun.rounds,
        event=typed_text(begun.title),
        players=len(begun.entrants),
    )
    await _done(ctx, begun, news)


@command(group, "remove", N_("Take a player out of an event, for good"))
@app_commands.describe(player=N_("Their results so far stand"), event=_WHICH)
async def remove(ctx: Context, player: discord.User, event: Named | None = None) -> None:
    found = await _meant(ctx, event)
    _require_right_to_role(ctx, found)
    after = await ctx.services.of(Organisers).remove(ctx.intent(), found, player.id)
    who = names.readable(player.id)
    title = typed_text(after.title)
    await _done(ctx, after, tr("{who} is out of **{event}**.", who=who, event=title))


@command(group, "extend", N_("Give more time: put off the games' deadlines, or the start"))
@app_commands.describe(
    time=N_("Such as 10 minutes or 2 days"),
    player=N_("Only for this player's game; for all if left out"),
    event=_WHICH,
)
async def extend(
    ctx: Context, time: Named, player: discord.User | None = None, event: Named | None = None
) -> None:
    found = await _meant(ctx, event)
    organisers = ctx.services.of(Organisers)
    seconds = typed.span(time).only()
    if found.signing_up and player is None:
        after = await organisers.postpone(ctx.intent(), found, seconds)
        await _done(ctx, after, board.start_line(after))
        return
    games = await organisers.extend(ctx.intent(), found, seconds, player.id if player else None)
    news = trn(
        "The deadline in {count} game is put off by that much, and its table says so.",
        "The deadlines in {count} games are put off by that much, and their tables say so.",
        games,
    )
    await _done(ctx, found, news)


@command(group, "result", N_("Set the result of a match, whether or not it has been played"))
@app_commands.describe(
    player=N_("Either player of the match"),
    result=N_("For that player"),
    round=N_("Their latest match, if left out"),
    event=_WHICH,
)
@app_commands.choices(result=choices({"win": N_("Win"), "draw": N_("Draw"), "loss": N_("Loss")}))
async def result(
    ctx: Context,
    player: discord.User,
    result: str,
    round: app_commands.Range[int, 1, 127] | None = None,
    event: Named | None = None,
) -> None:
    found = await _meant(ctx, event, Wanted.BEGUN)
    organisers = ctx.services.of(Organisers)
    _require_right_to_role(ctx, found)
    after, match = await organisers.rule(ctx.intent(), found, player.id, _POINTS[result], round)
    lines = [words.round_name(after, match.round), words.outcome(after, match)]
    if after.is_overtaken(match):
        lines.append(
            tr("The bracket has moved on, so the later matches stand as they were played.")
        )
    await _done(ctx, after, *lines)


@command(group, "cancel", N_("Cancel an event, and stop it from repeating"))
@app_commands.describe(event=_WHICH)
async def cancel(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event)
    found.check_open()
    question = tr(
        "Cancel **{event}**? Games under way end with no result, and it won't repeat. That can't "
        "be undone.",
        event=typed_text(found.title),
    )
    agree = trc("control", "Yes, cancel it")
    answers = confirmation(agree, ConfirmCancel(found.id), trc("control", "Keep it"))
    await ctx.reply(Page(question, answers))


@on(ConfirmCancel)
async def cancelled(ctx: Context, click: ConfirmCancel) -> None:
    await _require_organiser(ctx)
    found = await ctx.services.of(Tournaments).find(ctx.intent(), click.tournament)
    after = await ctx.services.of(Organisers).cancel(ctx.intent(), found)
    await _done(ctx, after, tr("**{event}** is cancelled.", event=typed_text(after.title)))


@command(group, "export", N_("Get the standings for Excel and as CSV, and every game's record"))
@app_commands.describe(event=_WHICH)
async def export(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event, Wanted.BEGUN)
    ctx.spend(10)
    users = [each.user_id for each in found.entrants if each.user_id]
    parts = [bytearray()]
    async with ctx.working():
        spellings = await ctx.app.display_names.spellings(found.server, users, _NAMES_WITHIN)
        table = await VIEWS.draw(lambda: exports.standings(found, spellings))
        workbook = await VIEWS.draw(lambda: exports.workbook(found, spellings))
        async for match, game in ctx.services.of(Organisers).games(found):
            if len(parts[-1]) > _LARGEST_FILE:
                parts.append(bytearray())
            parts[-1] += exports.record(found, match, game)
    files = [
        Attachment(f"event-{found.id}-games{f'-{number}' * (number > 1)}.txt", bytes(part))
        for number, part in enumerate(parts, 1)
        if part
    ]
    news = tr(
        "The standings of **{event}**, and its games' records.", event=typed_text(found.title)
    )
    as_csv = Attachment(f"event-{found.id}-standings.csv", table)
    as_workbook = Attachment(f"event-{found.id}-standings.xlsx", workbook)
    await ctx.tell(news, as_csv, *files[:1], as_workbook)
    for file in files[1:]:
        await ctx.tell(tr("More of its games' records."), file)


async def _tournaments_like(interaction: discord.Interaction, begun: str) -> completions.Choices:
    """Of those in channels that this person can see."""
    app = app_of(interaction)
    guild = interaction.guild
    member = interaction.user
    if not (guild and isinstance(member, discord.Member) and completions.is_admitted(interaction)):
        return []
    found = []
    with suppress(Unavailable):
        for each in await app.services.of(Tournaments).listed(guild.id):
            label = f"{each.id}: {unescaped(typed_text(each.title))}"
            channel = guild.get_channel(each.channel)
            here = each.channel == interaction.channel_id
            visible = here or (channel and channel.permissions_for(member).view_channel)
            if visible and begun.casefold() in label.casefold():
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
