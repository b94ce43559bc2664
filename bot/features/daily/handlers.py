"""/patchwork daily: playing the day's deal, sharing the result, and reviewing a closed day."""

from bot.features.coach.handlers.reviews import summarise
from bot.features.coach.service.reviews import Reviews
from bot.features.daily import pages
from bot.features.daily.controls import PlayDaily, ReviewDaily, ShareDaily
from bot.features.daily.feature import DailyFeature
from bot.features.daily.service import Daily
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.routing import command, on, patchwork
from locales import N_, speaking, tr


@command(
    patchwork,
    "daily",
    N_("Play today's deal, the same for everyone, in private"),
    rank=Rank.DAILY_DEAL,
)
async def daily(ctx: Context) -> None:
    await play(ctx, PlayDaily())


@on(PlayDaily, rank=Rank.DAILY_DEAL)
async def play(ctx: Context, _: PlayDaily) -> None:
    ctx.spend(4)
    chores = ctx.app.feature(DailyFeature).chores
    if (dealt := await chores.ready()) is None:
        async with ctx.searching() as status:
            status.say(tr("You are today's first. I am dealing, and playing it once for par…"))
            dealt = await chores.today()
    await ctx.show(await ctx.services.of(Daily).open(ctx.intent(), ctx.venue, dealt))


@on(ShareDaily, rank=Rank.EXTRA)
async def share(ctx: Context, click: ShareDaily) -> None:
    ctx.spend(20)
    game = await ctx.services.games.find_over(ctx.intent(click.game))
    if not (game.is_daily and game.position.finished):
        raise UnknownControl
    settings = await ctx.services.servers.settings(ctx.server)
    if ctx.channel != settings.daily_channel:
        ctx.venue.check_channel(ctx.intent(), settings)
    await ctx.services.of(Daily).claim_share(ctx.intent(game.id))
    standing = await ctx.services.of(Daily).standing(game, ctx.server)
    with speaking(await ctx.public_voice()):
        await ctx.publish(pages.shared(standing, ctx.user))


@on(ReviewDaily, rank=Rank.EXTRA)
async def review(ctx: Context, click: ReviewDaily) -> None:
    game = await ctx.services.of(Daily).attempt(ctx.user, click.day)
    await summarise(ctx, await ctx.services.of(Reviews).find(ctx.intent(game)))
