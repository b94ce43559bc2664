"""/patchwork review, and what leads on from it: its moves, and playing on."""

import asyncio

import discord
from discord import app_commands

from bot.features.challenges.handlers import start
from bot.features.coach import controls
from bot.features.coach.feature import CoachFeature
from bot.features.coach.pages import lesson
from bot.features.coach.pages import review as pages
from bot.features.coach.refusals import NoSuchRecord, RecordTooLarge, RecordUnfetched
from bot.features.coach.rules import Review, ReviewedGame, Source
from bot.features.coach.service.reviews import Reviews
from bot.features.coach.service.sparring import sparring
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.controls import ShowReview
from bot.front.pages.escaping import quoted_back
from bot.front.pages.page import Page
from bot.front.routing import GameNumber, command, on, patchwork
from bot.game.runtime.platform import Undelivered
from bot.game.words import refusals
from engine import records
from engine.records import BadRecord, Record
from locales import N_, tr, trn

MOST_KILOBYTES = 100


@command(patchwork, "review", N_("See what each move of a game cost, and why"), rank=Rank.EXTRA)
@app_commands.describe(
    game=N_("A game's number; this channel's last finished game if left out"),
    record=N_("Or a game played elsewhere: its record as a text file, up to 100 kB"),
)
async def review(
    ctx: Context, game: GameNumber = None, record: discord.Attachment | None = None
) -> None:
    if record is None:
        await summarise(ctx, await ctx.services.of(Reviews).find(ctx.intent(game)))
    else:
        await _review_attached(ctx, record, game or 1)


async def _review_attached(ctx: Context, file: discord.Attachment, which: int) -> None:
    ctx.spend(8)
    if file.size > 1000 * MOST_KILOBYTES:
        raise RecordTooLarge(kilobytes=MOST_KILOBYTES)
    try:
        data = await ctx.app.api.download(file)
    except Undelivered:
        raise RecordUnfetched from None
    try:
        games = await asyncio.to_thread(lambda: [*records.read(records.decode(data))])
        if which > len(games):
            raise NoSuchRecord(last=len(games))
        if isinstance(chosen := games[which - 1], BadRecord):
            raise chosen
    except (records.Unreadable, BadRecord) as error:
        problem = tr(
            "I can't review that file: {cause}. Mend it, and attach it again. `/patchwork export` "
            "shows what a record looks like.",
            cause=refusals.cause(str(error), quoted_back),
        )
        await ctx.reply(Page(problem))
        return
    reviews = ctx.services.of(Reviews)
    intent = ctx.intent()
    await summarise(ctx, await reviews.find(intent, await reviews.attach(intent, chosen)))
    if len(games) > 1:
        await ctx.tell(
            trn(
                "That is game {number} of {count} in the file. Add `game:` to choose another.",
                "That is game {number} of {count} in the file. Add `game:` to choose another.",
                len(games),
                number=which,
            )
        )


@on(ShowReview, rank=Rank.EXTRA)
async def review_control(ctx: Context, click: ShowReview) -> None:
    await summarise(ctx, await ctx.services.of(Reviews).find(ctx.intent(click.game)))


@on(controls.ReviewSummary, rank=Rank.EXTRA)
async def summary(ctx: Context, click: controls.ReviewSummary) -> None:
    await summarise(ctx, await find(ctx, click.source))


async def summarise(ctx: Context, reviewed: ReviewedGame) -> None:
    found = await review_of(ctx, reviewed)
    await ctx.draw(lambda: lesson.page(found, ctx.user, has_board=ctx.app.site is not None))


@on(controls.ReviewDetails, rank=Rank.EXTRA)
async def details(ctx: Context, click: controls.ReviewDetails) -> None:
    found = await review_of(ctx, await find(ctx, click.source))
    await ctx.draw(lambda: pages.details(found, ctx.user))


async def find(ctx: Context, source: Source, move: int = 1) -> ReviewedGame:
    reviewed = await ctx.services.of(Reviews).find(ctx.intent(), source)
    if not 1 <= move <= len(reviewed.record.moves):
        raise UnknownControl
    return reviewed


async def review_of(ctx: Context, reviewed: ReviewedGame) -> Review:
    if stored := await ctx.services.of(Reviews).explained(reviewed):
        return stored
    ctx.spend(15)
    async with ctx.searching() as status:
        return await ctx.app.feature(CoachFeature).coach.review(
            ctx.user,
            reviewed,
            in_line=lambda place: status.say(
                tr("Your review is number {place} in line.", place=place)
            ),
            progress=lambda done, total: status.say(pages.progress(done, total)),
        )


@on(controls.ReviewMove, rank=Rank.EXTRA)
async def move(ctx: Context, click: controls.ReviewMove) -> None:
    found = await review_of(ctx, await find(ctx, click.source, click.move))
    stepping = click.button in (pages.STEP_BACK, pages.STEP_ON)
    await ctx.draw(lambda: pages.move(found, click.move - 1, ctx.user, stepping=stepping))


@on(controls.PlayFrom, rank=Rank.NEW_GAME)
async def play_from(ctx: Context, click: controls.PlayFrom) -> None:
    """A player keeps their seat. Anyone else takes the mover's."""
    reviewed = await find(ctx, click.source, click.move)
    so_far = Record(reviewed.record.deal, reviewed.record.moves[: click.move - 1])
    await start(ctx, sparring(reviewed, so_far, reviewed.seat_of(ctx.user)))
