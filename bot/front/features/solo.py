"""The computer's commands: a game against it, a hint, and a review."""

from discord import app_commands

from bot.front import controls
from bot.front.context import Context
from bot.front.features.matchmaking import DEFAULT_LEVEL, start
from bot.front.features.past_games import WHICH_GAME, GameNumber
from bot.front.layouts import advice
from bot.front.routing import choices, command, on, patchwork
from bot.model.intent import Intent
from bot.model.seats import Computer
from bot.services.lobby import Proposal
from bot.words import names
from engine.search.answers import LEVELS
from locales import N_, tr


@command(patchwork, "solo", N_("Play against the computer"))
@app_commands.describe(level=N_("How well it plays; Casual if left out"), variant=N_("Which game"))
@app_commands.choices(level=choices(names.LEVELS), variant=choices(names.VARIANTS))
async def solo(ctx: Context, level: str = DEFAULT_LEVEL, variant: str | None = None) -> None:
    await start(ctx, Proposal(Computer(level), variant))


@on(controls.FirstSoloGame)
async def first_game(ctx: Context, _: controls.FirstSoloGame) -> None:
    await start(ctx, Proposal(Computer(LEVELS[0]), seat=0))


@command(patchwork, "hint", N_("Ask for the best move, in a game against the computer"))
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
        game, best = await ctx.app.runtime.computer.hint(intent)
    in_words = await ctx.in_words()
    await ctx.draw(lambda: advice.hint(game, best, in_words))


@command(patchwork, "review", N_("See where a finished game was won and lost"))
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
            in_line=lambda place: status.say(
                tr("Your review is number {place} in line.", place=place)
            ),
            progress=lambda done, total: status.say(advice.progress(done, total)),
        )
    in_words = await ctx.in_words()
    await ctx.draw(lambda: advice.review(found, in_words))
