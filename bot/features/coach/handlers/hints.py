"""Hint: the best move, in a game against the computer."""

from bot.features.coach.controls import BuyHinted
from bot.features.coach.feature import CoachFeature
from bot.features.coach.pages.hint import hint_page
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls
from bot.front.routing import on


@on(controls.ShowHint, rank=Rank.EXTRA)
async def hint(ctx: Context, click: controls.ShowHint) -> None:
    ctx.spend(8)
    async with ctx.searching():
        game, best = await ctx.app.feature(CoachFeature).coach.hint(ctx.intent(click.game))
    await ctx.draw(lambda: hint_page(game, best))


@on(BuyHinted, rank=Rank.MOVE)
async def hinted(ctx: Context, click: BuyHinted) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(await ctx.services.turns.choose(intent, click.slot, click.ghost))
