"""The computer's commands: a game against it, a hint, and a review."""

from dataclasses import replace

from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import GOOD, action_row, button
from bot.front.context import Context
from bot.front.controls import Adjustment, Control
from bot.front.features.matchmaking import DEFAULT_LEVEL, start
from bot.front.features.past_games import WHICH_GAME, GameNumber
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.review import Review
from bot.model.seats import Computer
from bot.services.lobby import Proposal
from bot.words import names
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Position
from engine.search.answers import LEVELS, Advice
from engine.squares import spell


@command(patchwork, "solo", "Play against the computer")
@app_commands.describe(
    level=f"How well it plays; {DEFAULT_LEVEL} if left out", variant="Which game"
)
@app_commands.choices(
    level=choices({level: level.title() for level in LEVELS}), variant=choices(names.VARIANTS)
)
async def solo(ctx: Context, level: str = DEFAULT_LEVEL, variant: str | None = None) -> None:
    await start(ctx, Proposal(Computer(level), variant))


@on(controls.FirstSoloGame)
async def first_game(ctx: Context, _: controls.FirstSoloGame) -> None:
    await start(ctx, Proposal(Computer(LEVELS[0]), seat=0))


@command(patchwork, "hint", "Ask for the best move, in a game against the computer")
async def hint(ctx: Context) -> None:
    await _hint(ctx, ctx.intent())


@on(controls.Hint)
async def hint_control(ctx: Context, click: controls.Hint) -> None:
    await _hint(ctx, ctx.intent(click.game))


@on(controls.BuyHinted)
async def hinted(ctx: Context, click: controls.BuyHinted) -> None:
    await ctx.show(
        await ctx.services.turns.choose(ctx.intent(click.game, click.step), click.slot, click.ghost)
    )


async def _hint(ctx: Context, intent: Intent) -> None:
    ctx.spend(8)
    async with ctx.working():
        game, advice = await ctx.app.runtime.computer.hint(intent)
    await ctx.draw(lambda: _advice(game, advice))


def _advice(game: Game, advice: Advice) -> Page:
    position, move = game.position, advice.move
    page = Page()
    follow: Control = controls.Pass(game.id, game.turn.step)
    if not isinstance(move, Pass):
        patch = position.variant.patch(move.patch if isinstance(move, Buy) else 0)
        page.add(renderers.preview(position, position.mover, patch, move.squares, game.terms.theme))
        follow = controls.Fit(game.id, game.turn.step, 0, Adjustment.SPOT, move.squares)
    if isinstance(move, Buy):
        follow = controls.BuyHinted(game.id, game.turn.step, _slot(position, move), move.squares)
    outlook = f"{advice.chance:.0%} to win, final margin about {names.signed(round(advice.margin))}"
    return page.add(
        f"💡 **{_named(position, move).capitalize()}.** {_reason(position, move)}",
        f"-# With best play on both sides: {outlook}.",
        action_row(button("Pass" if isinstance(move, Pass) else "Preview it", follow, GOOD)),
    )


def _slot(position: Position, move: Buy) -> int:
    return position.circle.index(move.patch) + 1


def _named(position: Position, move: Move) -> str:
    if isinstance(move, Buy):
        return f"buy patch {_slot(position, move)} and sew it on {spell(move.squares)}"
    return f"sew the leather on {spell(move.squares)}" if isinstance(move, Leather) else "pass"


def _reason(position: Position, move: Move) -> str:
    after, effect = position.step(move)
    time_taken = effect.end - effect.start
    if isinstance(move, Buy):
        patch = position.variant.patch(move.patch)
        covers = EMPTY_PENALTY * patch.area
        pays = patch.income * position.variant.paydays(effect.start, position.variant.last_space)
        reason = (
            f"It gains {covers} for its squares and {pays} in income and costs {patch.cost}: "
            f"{names.signed(covers + pays - patch.cost)} points for {time_taken} time, where "
            "passing earns 1 for each."
        )
    elif isinstance(move, Leather):
        gap = after.bonus_gap(effect.seat)
        tile = f", and {gap} missing from the 7×7" if gap else ""
        reason = f"That leaves {names.amount(after.empty(effect.seat), 'square')} empty{tile}."
    else:
        buyable = sum(not position.obstacle(patch) for patch in position.offer)
        others = "keeps your buttons for later patches" if buyable else "nothing can be bought"
        reason = f"It earns {names.amount(effect.earned + effect.income, 'button')}, and {others}."
    return (
        reason
        + " It wins leather." * bool(effect.leather_won)
        + " It wins the tile." * effect.bonus_won
    )


@command(patchwork, "review", "See where a finished game was won and lost")
@app_commands.describe(game=WHICH_GAME)
async def review(ctx: Context, game: GameNumber = None) -> None:
    await _review(ctx, ctx.intent(game))


@on(controls.Review)
async def review_control(ctx: Context, click: controls.Review) -> None:
    await _review(ctx, ctx.intent(click.game))


async def _review(ctx: Context, intent: Intent) -> None:
    ctx.spend(15)
    async with ctx.working() as status:
        found = await ctx.app.runtime.computer.review(
            intent,
            in_line=lambda place: status.say(f"Your review is number {place} in line."),
            progress=lambda done, total: status.say(_progress(done, total)),
        )
    await ctx.draw(lambda: _report(found))


def _progress(done: int, total: int) -> str:
    bar = ("▰" * (10 * done // total)).ljust(10, "▱")
    return f"Reviewing the game… {bar} move {done + 1} of {total}"


def _report(review: Review) -> Page:
    game, record = review.game, review.game.history.record
    positions = record.positions()
    marks = [(index + 1, seat) for seat in (0, 1) for index in review.costliest(seat)]
    page = Page(
        names.heading(review.game), renderers.chances_plot(review.chances, marks, game.terms.theme)
    )
    page.add("-# The chances suppose expert play by both from each move on.")
    for seat in (0, 1):
        page.add(f"### {names.player(game, seat)}: costliest decisions")
        if not review.costliest(seat):
            page.add("None that changed the chances noticeably.")
        for index in review.costliest(seat):
            position, played, verdict = (
                positions[index],
                record.moves[index],
                review.verdicts[index],
            )
            picture = renderers.better_move(position, played, verdict.best, game.terms.theme)
            page.add(
                f"**Move {index + 1}:** chose to {_named(position, played)} "
                f"({verdict.played_chance:.0%} to win). Better: {_named(position, verdict.best)} "
                f"({verdict.best_chance:.0%}).",
                replace(picture, name=f"move-{index + 1}.png"),
            )
    return page
