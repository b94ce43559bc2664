"""Puzzles: a reviewed move to find again, and Practise, which serves a person's own."""

from bot.features.coach import controls
from bot.features.coach.feature import CoachFeature
from bot.features.coach.handlers.reviews import find, review_of
from bot.features.coach.pages import puzzle
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Review
from bot.features.coach.service.practice import Practice
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages import placing
from bot.front.pages.control import Control
from bot.front.routing import on
from bot.game.model.pad import first_pad
from engine.fitting import Fitting
from engine.moves import Pass
from engine.variants import LEATHER


@on(controls.Practise, rank=Rank.EXTRA)
async def practise(ctx: Context, _: controls.Practise) -> None:
    """With nothing due, it looks for mistakes in a recent game that has no review yet."""
    ctx.spend(2)
    practice = ctx.services.of(Practice)
    due = await practice.due(ctx.intent())
    if due is None and (unreviewed := await practice.unreviewed(ctx.user)):
        await review_of(ctx, unreviewed)
        due = await practice.due(ctx.intent())
    if due is None:
        await ctx.reply(puzzle.none_due(await practice.next_due_at(ctx.user)))
    else:
        reviewed, index = due
        await _pose(ctx, await review_of(ctx, reviewed), index)


@on(controls.OpenPuzzle, rank=Rank.EXTRA)
async def open_puzzle(ctx: Context, click: controls.OpenPuzzle) -> None:
    found = await review_of(ctx, await find(ctx, click.source, click.move))
    await _pose(ctx, found, click.move - 1)


async def _pose(ctx: Context, found: Review, index: int) -> None:
    if found.reviewed.positions[index].leather_owed:
        leather = _held(found, index, 0).opened()
        await ctx.draw(lambda: puzzle.in_hand(found, index, 0, leather, first_pad(leather)))
    else:
        await ctx.draw(lambda: puzzle.choosing(found, index))


@on(controls.PuzzleFit, rank=Rank.EXTRA)
async def puzzle_fit(ctx: Context, click: controls.PuzzleFit) -> None:
    found = await review_of(ctx, await find(ctx, click.source, click.move))
    index = click.move - 1
    held = _held(found, index, click.slot).at(click.ghost)
    fitting, pad = placing.adjusted(held, click.how, click.value)
    pad = pad if click.ghost else first_pad(fitting)
    await ctx.draw(lambda: puzzle.in_hand(found, index, click.slot, fitting, pad))


@on(controls.PuzzleAnswer, rank=Rank.EXTRA)
async def puzzle_answer(ctx: Context, click: controls.PuzzleAnswer) -> None:
    found = await review_of(ctx, await find(ctx, click.source, click.move))
    index = click.move - 1
    answer = _held(found, index, click.slot).move_to(click.ghost) if click.ghost else Pass()
    ctx.spend(8)
    async with ctx.searching():
        price = await ctx.app.feature(CoachFeature).coach.price(ctx.user, found, index, answer)
    onward: Control | None = None
    if await ctx.services.of(Practice).note(ctx.user, click.source, click.move, price):
        onward = controls.Practise()
    elif (later := pages.after(found, ctx.user, index)) is not None:
        onward = controls.OpenPuzzle(*click.source, later + 1)
    await ctx.draw(lambda: puzzle.priced(found, index, answer, price, onward))


def _held(found: Review, index: int, slot: int) -> Fitting:
    """Slot 0 is leather. Where the place is the puzzle, suggestions would give it away."""
    position = found.reviewed.positions[index]
    judged = found.assessments[index]
    if bool(position.leather_owed) == bool(slot) or slot > len(position.offer):
        raise UnknownControl
    patch = position.offer[slot - 1] if slot else LEATHER
    if obstacle := position.obstacle(patch):
        raise obstacle
    return Fitting(position, position.mover, patch, ranked=not judged.is_mostly_placing)
