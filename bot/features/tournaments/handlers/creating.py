"""New event: from the form, by way of a private summary, to the sign-up."""

from contextlib import suppress
from dataclasses import replace

from bot.features.tournaments import controls
from bot.features.tournaments.handlers import deeds, rights
from bot.features.tournaments.pages import creating
from bot.features.tournaments.pages.draft import Draft
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.service.organisers import Organisers, Wishes, check_place
from bot.front.context import Context
from bot.front.routing import on
from bot.game.model.intent import Intent
from bot.game.words.refusals import Refusal
from bot.game.words.typed.refusals import BadTime


@on(controls.NewEvent)
async def new_event(ctx: Context, _: controls.NewEvent) -> None:
    guild = await rights.require_organiser(ctx)
    organisers = ctx.services.of(Organisers)
    await organisers.check_room(guild.id)
    # Of the formats, only Swiss suits any number of players and gives each several matches.
    usual = (await organisers.planned(ctx.intent(), Wishes(name="", format=Format.SWISS))).plan
    draft = Draft(
        key=ctx.interaction.id,
        channel=await _likely_channel(ctx),
        format=usual.format,
        variant=usual.variant,
        pace=usual.terms.pace,
        legs=usual.legs,
        rated=usual.terms.rated,
        suggestions=usual.terms.suggestions,
    )
    await ctx.ask(creating.first_form(draft))


async def _likely_channel(ctx: Context) -> int | None:
    """This one, a thread's parent or a games channel, if an event can stand there."""
    settings = await ctx.services.servers.settings(ctx.server)
    for channel in (ctx.venue.parent or ctx.channel, *settings.channels):
        with suppress(Refusal):
            intent = replace(ctx.intent(), channel=channel)
            check_place(intent, rights.venue_in(ctx, channel), settings)
            return channel
    return None


async def _draft(ctx: Context, click: controls.OfDraft) -> Draft:
    await rights.require_organiser(ctx)
    return Draft.read(click, ctx.interaction.message)


def _existing(ctx: Context, role_or_channel: int | None) -> int | None:
    return role_or_channel if role_or_channel and ctx.venue.exists(role_or_channel) else None


def _in_its_channel(intent: Intent, draft: Draft) -> Intent:
    return replace(intent, channel=draft.channel or intent.channel)


async def _summarise(ctx: Context, draft: Draft) -> None:
    """Whatever is wrong with a draft is said on its summary, which keeps all that was typed."""
    organisers = ctx.services.of(Organisers)
    intent = _in_its_channel(ctx.intent(), draft)
    planned = await organisers.planned(intent, draft.wishes(None))
    start = None
    try:
        if draft.starts:
            readings = await deeds.read_start(ctx, draft.starts)
            if len(readings.found) > 1 or readings.doubted:
                await ctx.reply(creating.which_start(draft, planned, readings))
                return
            # Spelt out, `in 2 hours` is still the same moment when the draft is posted.
            draft = replace(draft, starts=readings.found[0].spelling)
            start = readings.found[0].value
            planned = await organisers.planned(intent, draft.wishes(start))
        await deeds.check(ctx, intent, draft.wishes(start))
    except Refusal as refusal:
        await ctx.reply(creating.refused(draft, planned, refusal))
    else:
        await ctx.reply(creating.ready(draft, planned))


@on(controls.ChangeDraft)
async def change(ctx: Context, click: controls.ChangeDraft) -> None:
    draft = await _draft(ctx, click)
    await ctx.ask(creating.first_form(replace(draft, channel=_existing(ctx, draft.channel))))


@on(controls.DraftChanged)
async def changed(ctx: Context, click: controls.DraftChanged) -> None:
    await _summarise(ctx, creating.after_first_form(await _draft(ctx, click), ctx.answers))


@on(controls.MoreOptions)
async def more_options(ctx: Context, click: controls.MoreOptions) -> None:
    draft = await _draft(ctx, click)
    draft = replace(draft, role=_existing(ctx, draft.role))
    settings = await ctx.services.servers.settings(ctx.server)
    await ctx.ask(creating.options_form(draft, has_ratings=settings.ratings))


@on(controls.OptionsChosen)
async def options_chosen(ctx: Context, click: controls.OptionsChosen) -> None:
    await _summarise(ctx, creating.after_options_form(await _draft(ctx, click), ctx.answers))


@on(controls.ChooseStart)
async def choose_start(ctx: Context, click: controls.ChooseStart) -> None:
    draft = await _draft(ctx, click)
    with suppress(BadTime):
        # The nearest, since a reading such as `in 2 hours` has moved on since it was offered.
        readings = await deeds.read_start(ctx, draft.starts)
        chosen = min(readings.found, key=lambda each: abs(each.value.at - click.at))
        draft = replace(draft, starts=chosen.spelling)
    await _summarise(ctx, draft)


@on(controls.PostDraft)
async def post(ctx: Context, click: controls.PostDraft) -> None:
    draft = await _draft(ctx, click)
    ctx.spend(4)
    async with deeds.once(ctx, draft.key) as intent:
        try:
            start = (await deeds.read_start(ctx, draft.starts)).only() if draft.starts else None
            made = await deeds.create(ctx, _in_its_channel(intent, draft), draft.wishes(start))
        except Refusal:
            await _summarise(ctx, draft)
        else:
            await ctx.reply(creating.posted(made, zone_is_news=False))
