"""/patchwork daily: playing the day's deal, sharing the result, and reviewing a closed day."""

from bot.front import controls
from bot.front.context import Context
from bot.front.features.reviewing import summarise
from bot.front.layouts import daily as pages
from bot.front.ranks import Rank
from bot.front.routing import command, on, patchwork
from bot.model.refusals import Refusal, Why
from locales import N_, speaking, tr


@command(
    patchwork,
    "daily",
    N_("Play today's deal, the same for everyone, in private"),
    rank=Rank.DAILY_DEAL,
)
async def daily(ctx: Context) -> None:
    await play(ctx, controls.PlayDaily())


@on(controls.PlayDaily, rank=Rank.DAILY_DEAL)
async def play(ctx: Context, _: controls.PlayDaily) -> None:
    ctx.spend(4)
    dealer = ctx.app.runtime.dealer
    if (dealt := await dealer.ready()) is None:
        async with ctx.searching() as status:
            status.say(tr("You are today's first. I am dealing, and playing it once for par…"))
            dealt = await dealer.today()
    await ctx.show(await ctx.services.daily.open(ctx.intent(), ctx.venue, dealt))


@on(controls.ShareDaily, rank=Rank.EXTRA)
async def share(ctx: Context, click: controls.ShareDaily) -> None:
    ctx.spend(20)
    game = await ctx.services.games.find_over(ctx.intent(click.game))
    if not (game.is_daily and game.position.finished):
        raise Refusal(Why.UNKNOWN_CONTROL)
    settings = await ctx.services.servers.settings(ctx.server)
    if ctx.channel != settings.daily_channel:
        ctx.venue.check_channel(ctx.intent(), settings)
    await ctx.services.daily.claim_share(ctx.intent(game.id))
    standing = await ctx.services.daily.standing(game, ctx.server)
    with speaking(await ctx.public_voice()):
        await ctx.publish(pages.shared(standing, ctx.user))


@on(controls.ReviewDaily, rank=Rank.EXTRA)
async def review(ctx: Context, click: controls.ReviewDaily) -> None:
    game = await ctx.services.daily.attempt(ctx.user, click.day)
    await summarise(ctx, await ctx.services.reviews.subject(ctx.intent(game)))
