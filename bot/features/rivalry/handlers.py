"""Rivalry, on a result and on a profile."""

from bot.features.rivalry import pages
from bot.features.rivalry.controls import KeepDealing, ShowRival, ShowRivalry
from bot.features.rivalry.refusals import NotARival
from bot.features.rivalry.service import Rivalries
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.routing import on


async def _show(ctx: Context, game_id: int) -> None:
    ctx.spend(2)
    rivalry = await ctx.services.of(Rivalries).of(ctx.user, game_id)
    await ctx.draw(lambda: pages.page(rivalry, game_id))


@on(ShowRivalry, rank=Rank.EXTRA)
async def from_result(ctx: Context, click: ShowRivalry) -> None:
    await _show(ctx, (await ctx.services.games.find_over(ctx.intent(click.game))).id)


@on(ShowRival, rank=Rank.EXTRA)
async def from_profile(ctx: Context, click: ShowRival) -> None:
    if (latest := await ctx.services.of(Rivalries).latest_game(ctx.user, click.user)) is None:
        raise NotARival
    await _show(ctx, latest)


@on(KeepDealing)
async def keep_dealing(ctx: Context, click: KeepDealing) -> None:
    ctx.spend(4)
    ctx.app.deliver(await ctx.services.of(Rivalries).agree(ctx.user, click.game, to_deal=click.on))
    await _show(ctx, click.game)
