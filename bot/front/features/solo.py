"""The computer's commands: a game against it, and a hint."""

from discord import app_commands

from bot.front import controls
from bot.front.context import Context
from bot.front.features.matchmaking import DEFAULT_LEVEL, start
from bot.front.layouts import advice
from bot.front.ranks import Rank
from bot.front.routing import choices, command, on, patchwork
from bot.model.intent import Intent
from bot.model.refusals import Refusal, Why
from bot.model.seats import Computer
from bot.services.lobby import Proposal
from bot.words import names
from engine.search.levels import LEVELS
from locales import N_


@command(patchwork, "solo", N_("Play against the computer"), rank=Rank.NEW_GAME)
@app_commands.describe(
    level=N_("From 1 to 10; Casual (level 3) if left out"), variant=N_("Which game")
)
@app_commands.choices(level=choices(names.LEVELS), variant=choices(names.VARIANTS))
async def solo(ctx: Context, level: str = DEFAULT_LEVEL, variant: str | None = None) -> None:
    await start(ctx, Proposal(Computer(level), variant))


@on(controls.FirstSoloGame, rank=Rank.NEW_GAME)
async def first_game(ctx: Context, _: controls.FirstSoloGame) -> None:
    await start(ctx, Proposal(Computer("beginner"), seat=0))


@on(controls.RematchAtLevel, rank=Rank.NEW_GAME)
async def rematch_at_level(ctx: Context, click: controls.RematchAtLevel) -> None:
    if click.level not in LEVELS:
        raise Refusal(Why.UNKNOWN_CONTROL)
    lobby, intent = ctx.services.lobby, ctx.intent(click.game)
    await ctx.show(await lobby.rematch(intent, ctx.venue, str(click.level)))


@command(
    patchwork, "hint", N_("Ask for the best move, in a game against the computer"), rank=Rank.EXTRA
)
async def hint(ctx: Context) -> None:
    await _hint(ctx, ctx.intent())


@on(controls.Hint, rank=Rank.EXTRA)
async def hint_control(ctx: Context, click: controls.Hint) -> None:
    await _hint(ctx, ctx.intent(click.game))


@on(controls.BuyHinted, rank=Rank.MOVE)
async def hinted(ctx: Context, click: controls.BuyHinted) -> None:
    await ctx.show(
        await ctx.services.turns.choose(ctx.intent(click.game, click.step), click.slot, click.ghost)
    )


async def _hint(ctx: Context, intent: Intent) -> None:
    ctx.spend(8)
    async with ctx.searching():
        game, best = await ctx.app.runtime.coach.hint(intent)
    in_words = await ctx.in_words()
    await ctx.draw(lambda: advice.hint(game, best, in_words))
