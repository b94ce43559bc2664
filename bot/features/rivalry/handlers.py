"""Rivalry, on a result and on a profile."""

from bot.features.rivalry import pages
from bot.features.rivalry.controls import KeepDealing, ShowRivalry
from bot.features.rivalry.service import Rivalries
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.routing import on


@on(ShowRivalry, rank=Rank.EXTRA)
async def show(ctx: Context, click: ShowRivalry) -> None:
    ctx.spend(2)
    rivalry = await ctx.services.of(Rivalries).of(ctx.user, click.game)
    await ctx.draw(lambda: pages.page(rivalry, click.game))


@on(KeepDealing)
async def keep_dealing(ctx: Context, click: KeepDealing) -> None:
    ctx.spend(4)
    ctx.app.deliver(await ctx.services.of(Rivalries).agree(ctx.user, click.game, to_deal=click.on))
    await show(ctx, ShowRivalry(click.game))
