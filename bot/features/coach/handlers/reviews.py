"""/patchwork review, and all that leads on from it: its moves, its puzzles, and playing on."""

import asyncio

import discord
from discord import app_commands

from bot.features.challenges.handlers import start
from bot.features.challenges.service import Proposal
from bot.features.coach import controls
from bot.features.coach.feature import CoachFeature
from bot.features.coach.pages import puzzle
from bot.features.coach.pages import review as pages
from bot.features.coach.refusals import NoSuchRecord, RecordTooLarge, RecordUnfetched
from bot.features.coach.rules import Review, ReviewedGame, Source, SourceKind
from bot.features.coach.service.reviews import Reviews
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages import placing
from bot.front.pages.controls import ShowReview
from bot.front.pages.escaping import quoted_back
from bot.front.pages.page import Page
from bot.front.routing import GameNumber, command, on, patchwork
from bot.game.model.pad import first_pad
from bot.game.model.seats import Computer
from bot.game.runtime.platform import Undelivered
from bot.game.words import refusals
from engine import records
from engine.fitting import Fitting
from engine.moves import Pass
from engine.records import BadRecord, Record
from engine.variants import LEATHER
from locales import N_, tr, trn

MOST_KILOBYTES = 100
_SPARRING_LEVEL = "7"  # to play on against, unless the game had a level of its own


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
    await summarise(ctx, await _find(ctx, Source(SourceKind.PLAYED, click.game)))


@on(controls.ReviewSummary, rank=Rank.EXTRA)
async def summary(ctx: Context, click: controls.ReviewSummary) -> None:
    await summarise(ctx, await _find(ctx, click.source))


async def summarise(ctx: Context, reviewed: ReviewedGame) -> None:
    found = await _review_of(ctx, reviewed)
    await ctx.draw(lambda: pages.summary(found, ctx.user))


async def _find(ctx: Context, source: Source, move: int = 1) -> ReviewedGame:
    reviewed = await ctx.services.of(Reviews).find(ctx.intent(), source)
    if not 1 <= move <= len(reviewed.record.moves):
        raise UnknownControl
    return reviewed


async def _review_of(ctx: Context, reviewed: ReviewedGame) -> Review:
    if stored := await ctx.services.of(Reviews).of(reviewed):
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
    found = await _review_of(ctx, await _find(ctx, click.source, click.move))
    await ctx.draw(lambda: pages.move(found, click.move - 1, ctx.user))


@on(controls.PlayFrom, rank=Rank.NEW_GAME)
async def play_from(ctx: Context, click: controls.PlayFrom) -> None:
    """A player keeps their seat. Anyone else takes the mover's."""
    reviewed = await _find(ctx, click.source, click.move)
    own = reviewed.seat_of(ctx.user)
    seat = reviewed.positions[click.move - 1].mover if own is None else own
    level = (reviewed.game and reviewed.game.level) or _SPARRING_LEVEL
    so_far = Record(reviewed.record.deal, reviewed.record.moves[: click.move - 1])
    await start(ctx, Proposal(Computer(level), seat=seat, start=so_far))


@on(controls.OpenPuzzle, rank=Rank.EXTRA)
async def open_puzzle(ctx: Context, click: controls.OpenPuzzle) -> None:
    found = await _review_of(ctx, await _find(ctx, click.source, click.move))
    index = click.move - 1
    if found.reviewed.positions[index].leather_owed:
        leather = _held(found, index, 0).opened()
        await ctx.draw(lambda: puzzle.in_hand(found, index, 0, leather, first_pad(leather)))
    else:
        await ctx.draw(lambda: puzzle.choosing(found, index))


@on(controls.PuzzleFit, rank=Rank.EXTRA)
async def puzzle_fit(ctx: Context, click: controls.PuzzleFit) -> None:
    found = await _review_of(ctx, await _find(ctx, click.source, click.move))
    index = click.move - 1
    held = _held(found, index, click.slot).at(click.ghost)
    fitting, pad = placing.adjusted(held, click.how, click.value)
    pad = pad if click.ghost else first_pad(fitting)
    await ctx.draw(lambda: puzzle.in_hand(found, index, click.slot, fitting, pad))


@on(controls.PuzzleAnswer, rank=Rank.EXTRA)
async def puzzle_answer(ctx: Context, click: controls.PuzzleAnswer) -> None:
    found = await _review_of(ctx, await _find(ctx, click.source, click.move))
    index = click.move - 1
    answer = _held(found, index, click.slot).move_to(click.ghost) if click.ghost else Pass()
    ctx.spend(8)
    async with ctx.searching():
        price = await ctx.app.feature(CoachFeature).coach.price(ctx.user, found, index, answer)
    await ctx.draw(lambda: puzzle.priced(found, index, answer, price, ctx.user))


def _held(found: Review, index: int, slot: int) -> Fitting:
    """Slot 0 is leather. Where the place is the puzzle, suggestions would give it away."""
    position = found.reviewed.positions[index]
    judged = found.assessments[index]
    if bool(position.leather_owed) == bool(slot) or slot > len(position.offer):
        raise UnknownControl
    patch = position.offer[slot - 1] if slot else LEATHER
    if obstacle := position.obstacle(patch):
        raise obstacle
    return Fitting(position, position.mover, patch, ranked=judged.placing <= judged.choosing)
