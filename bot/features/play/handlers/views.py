"""Private views of a game: the More panel, and the circle."""

from bot.features.play.controls import ShowCircle
from bot.features.play.pages import circle_page, more_panel
from bot.front.context import Context
from bot.front.pages import controls, table
from bot.front.pages.controls import AsideView
from bot.front.pages.page import Page
from bot.front.routing import follow, on
from bot.game.services.games import readable


@on(controls.More)
async def more(ctx: Context, click: controls.More) -> None:
    game = await ctx.services.games.find_current_or_latest(ctx.intent(click.game))
    if game.live and game.history.damaged:
        await ctx.reply(Page(*table.damaged(game)))
        return
    await ctx.note_arrival(readable(game))
    seat = game.seat_of(ctx.user)
    added = await ctx.app.decorations(game, (await ctx.services.games.load(game.id)).table_of(seat))
    await ctx.draw(lambda: more_panel(game, seat if game.live else None, added))


@on(controls.Aside)
async def aside(ctx: Context, click: controls.Aside) -> None:
    views = {
        AsideView.TRY: controls.Try(click.game),
        AsideView.LOG: controls.Log(click.game, 0),
        AsideView.MORE: controls.More(click.game),
    }
    await follow(ctx, views[click.view])


@on(controls.Close)
async def close(ctx: Context, _: controls.Close) -> None:
    await ctx.close_panel()


@on(ShowCircle)
async def circle(ctx: Context, click: ShowCircle) -> None:
    game = readable(await ctx.services.games.find_current_or_latest(ctx.intent(click.game)))
    await ctx.note_arrival(game)
    await ctx.draw(lambda: circle_page(game))
