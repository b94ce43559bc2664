"""/patchwork-event: what admins and organisers can do to a tournament."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.front import champion_roles, controls, whereabouts
from bot.front.app import app_of
from bot.front.components import GRAVE, action_row, button
from bot.front.context import Context
from bot.front.drawing import VIEWS
from bot.front.inert import typed_text, unescaped
from bot.front.layouts import event_board, event_files
from bot.front.page import Attachment, Page
from bot.front.routing import choices, command, events, on
from bot.model.pace import Pace
from bot.model.refusals import Refusal, Unavailable, Why
from bot.model.tournaments.plan import Format, Repeat
from bot.model.tournaments.times import Start
from bot.model.tournaments.tournament import Tournament
from bot.services.organisers import Wishes
from bot.services.tournaments import Wanted
from bot.words import names, typed
from bot.words import tournaments as words
from locales import N_, tr, trc, trn

_EVENT = N_("Its name or number; this channel's open one if left out")
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_LARGEST_FILE = 4_000_000  # bytes; `patchwork replay` reads it, and Discord takes it
_NAMES_WITHIN = 30.0
_CHOICES = 25

Named = app_commands.Range[str, 1, 100]


async def _require_organiser(ctx: Context) -> None:
    whereabouts.require_bot(ctx.interaction)
    role = (await ctx.services.servers.settings(ctx.server)).organiser_role
    # The role that everyone has shares the server's id.
    if not (ctx.is_admin or (role and role in (*ctx.venue.roles, ctx.server))):
        raise Refusal(Why.NOT_AN_ORGANISER)


async def _meant(ctx: Context, named: str | None, stage: Wanted = Wanted.OPEN) -> Tournament:
    await _require_organiser(ctx)
    return await ctx.services.tournaments.named(ctx.intent(), ctx.venue, named, stage)


def _require_right_to_role(ctx: Context, event: Tournament) -> None:
    """For deeds that can pick the champion, and so give their role."""
    guild = ctx.interaction.guild
    role = guild.get_role(event.plan.role or 0) if guild else None
    if role and not (ctx.is_admin or champion_roles.may_give(role, ctx.user, ctx.venue.roles)):
        raise Refusal(Why.DECIDES_A_ROLE)


async def _start(ctx: Context, text: str) -> Start:
    assert ctx.server is not None
    zone = await ctx.services.organisers.usual_zone(ctx.user, ctx.server)
    return typed.start(text, ctx.services.now(), zone).only()


async def _done(ctx: Context, event: Tournament, *lines: str | None) -> None:
    ctx.app.runtime.director.wake(event.id)
    await ctx.reply(Page(*lines))


@command(events, "create", N_("Post the sign-up for a league or a tournament"))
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
        raise Refusal(Why.BLANK_TEXT)
    if role is not None:
        champion_roles.check(role.guild, role.id, ctx.user, ctx.venue.roles)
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
    event = await ctx.services.organisers.create(ctx.intent(), ctx.venue, wishes)
    if event.starts_at is None:
        then = tr("When people have joined, `/patchwork-event start` starts it.")
    else:
        then = tr(
            "It starts by itself {at} ({when}), shown in your own time. I took the time zone to "
            "be {zone}. If that is wrong, cancel it and make it again.",
            at=names.when(event.starts_at, "F"),
            when=names.when(event.starts_at),
            zone=event.plan.zone.removesuffix("+00:00").replace("_", " "),
        )
    made = tr("I am posting the sign-up for **{event}**.", event=typed_text(event.title))
    await _done(ctx, event, made, then)


@command(events, "start", N_("Start now, with those who have joined"))
@app_commands.describe(event=_EVENT)
async def start(ctx: Context, event: Named | None = None) -> None:
    begun = await ctx.services.organisers.start(
        ctx.intent(), await _meant(ctx, event, Wanted.SIGNING_UP)
    )
    news = trn(
        "**{event}** has begun, with {players} players and {count} round. It runs by itself now.",
        "**{event}** has begun, with {players} players and {count} rounds. It runs by itself now.",
        begun.rounds,
        event=typed_text(begun.title),
        players=len(begun.entrants),
    )
    await _done(ctx, begun, news)


@command(events, "remove", N_("Take a player out of an event, for good"))
@app_commands.describe(player=N_("Their results so far stand"), event=_EVENT)
async def remove(ctx: Context, player: discord.User, event: Named | None = None) -> None:
    found = await _meant(ctx, event)
    _require_right_to_role(ctx, found)
    after = await ctx.services.organisers.remove(ctx.intent(), found, player.id)
    who, title = names.readable(player.id), typed_text(after.title)
    await _done(ctx, after, tr("{who} is out of **{event}**.", who=who, event=title))


@command(events, "extend", N_("Give more time: put off the games' deadlines, or the start"))
@app_commands.describe(
    time=N_("Such as 10 minutes or 2 days"),
    player=N_("Only for this player's game; for all if left out"),
    event=_EVENT,
)
async def extend(
    ctx: Context, time: Named, player: discord.User | None = None, event: Named | None = None
) -> None:
    found, organisers = await _meant(ctx, event), ctx.services.organisers
    seconds = typed.span(time).only()
    if found.signing_up and player is None:
        after = await organisers.postpone(ctx.intent(), found, seconds)
        await _done(ctx, after, event_board.start_line(after))
        return
    games = await organisers.extend(ctx.intent(), found, seconds, player.id if player else None)
    news = trn(
        "The deadline in {count} game is put off by that much, and its table says so.",
        "The deadlines in {count} games are put off by that much, and their tables say so.",
        games,
    )
    await _done(ctx, found, news)


@command(events, "result", N_("Set the result of a match, whether or not it has been played"))
@app_commands.describe(
    player=N_("Either player of the match"),
    result=N_("For that player"),
    round=N_("Their latest match, if left out"),
    event=_EVENT,
)
@app_commands.choices(result=choices({"win": N_("Win"), "draw": N_("Draw"), "loss": N_("Loss")}))
async def result(
    ctx: Context,
    player: discord.User,
    result: str,
    round: app_commands.Range[int, 1, 127] | None = None,
    event: Named | None = None,
) -> None:
    found, organisers = await _meant(ctx, event, Wanted.BEGUN), ctx.services.organisers
    _require_right_to_role(ctx, found)
    after, match = await organisers.rule(ctx.intent(), found, player.id, _POINTS[result], round)
    stands = after.is_overtaken(match)
    note = tr("The bracket has moved on, so the later matches stand as they were played.")
    await _done(
        ctx,
        after,
        words.round_name(after, match.round),
        words.outcome(after, match),
        note if stands else None,
    )


@command(events, "cancel", N_("Cancel an event, and stop it from repeating"))
@app_commands.describe(event=_EVENT)
async def cancel(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event)
    found.check_open()
    question = tr(
        "Cancel **{event}**? Games under way end with no result, and it won't repeat. That can't "
        "be undone.",
        event=typed_text(found.title),
    )
    answers = action_row(
        button(trc("control", "Yes, cancel it"), controls.ConfirmCancelEvent(found.id), GRAVE),
        button(trc("control", "Keep it"), controls.Dismiss()),
    )
    await ctx.reply(Page(question, answers))


@on(controls.ConfirmCancelEvent)
async def cancelled(ctx: Context, click: controls.ConfirmCancelEvent) -> None:
    await _require_organiser(ctx)
    found = await ctx.services.tournaments.find(ctx.intent(), click.event)
    after = await ctx.services.organisers.cancel(ctx.intent(), found)
    await _done(ctx, after, tr("**{event}** is cancelled.", event=typed_text(after.title)))


@command(events, "export", N_("Get the standings for Excel and as CSV, and every game's record"))
@app_commands.describe(event=_EVENT)
async def export(ctx: Context, event: Named | None = None) -> None:
    found = await _meant(ctx, event, Wanted.BEGUN)
    ctx.spend(10)
    users, parts = [each.user_id for each in found.entrants if each.user_id], [bytearray()]
    async with ctx.working():
        spellings = await ctx.app.display_names.spellings(found.server, users, _NAMES_WITHIN)
        table = await VIEWS.draw(lambda: event_files.standings(found, spellings))
        workbook = await VIEWS.draw(lambda: event_files.workbook(found, spellings))
        async for match, game in ctx.services.organisers.games(found):
            if len(parts[-1]) > _LARGEST_FILE:
                parts.append(bytearray())
            parts[-1] += event_files.record(found, match, game)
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


async def _events_like(
    interaction: discord.Interaction, begun: str
) -> list[app_commands.Choice[str]]:
    """Of those in channels that this person can see."""
    app, guild, member = app_of(interaction), interaction.guild, interaction.user
    if not (
        guild and isinstance(member, discord.Member) and app.floods.admit(member.id, guild.id, 0.25)
    ):
        return []
    found = []
    with suppress(Unavailable):
        for each in await app.services.tournaments.listed(guild.id):
            label, channel = (
                f"{each.id}: {unescaped(typed_text(each.title))}",
                guild.get_channel(each.channel),
            )
            here = each.channel == interaction.channel_id
            if begun.casefold() in label.casefold() and (
                here or (channel and channel.permissions_for(member).view_channel)
            ):
                found.append(app_commands.Choice(name=label[:100], value=str(each.id)))
    return found[:_CHOICES]


for _command in (start, remove, extend, result, cancel, export):
    _command.autocomplete("event")(_events_like)
