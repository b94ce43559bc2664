"""Getting a link to the board, and signing browsers out."""

from bot.features.board import pages
from bot.features.board.controls import OpenBoard, SignOut
from bot.features.board.feature import BoardFeature
from bot.features.board.refusals import BoardOff, NoBoardToStudy
from bot.features.board.service import SignIns
from bot.features.coach.controls import Analyse
from bot.features.coach.feature import CoachFeature
from bot.features.coach.handlers.reviews import find
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.routing import on
from locales import tr


@on(OpenBoard)
async def open_board(ctx: Context, click: OpenBoard) -> None:
    ctx.spend(4)
    if ctx.app.site is None:
        raise BoardOff
    game = await ctx.services.games.find_current_or_latest(ctx.intent(click.game))
    url = ctx.app.feature(BoardFeature).url_of(game)
    if ctx.user not in game.users:
        await ctx.reply(pages.for_watcher(url))
        return
    await ctx.remember_language()
    # After #, the code reaches no server's log, and no preview of the link can spend it.
    code = await ctx.services.of(SignIns).new_code(ctx.user)
    await ctx.reply(pages.for_player(f"{url}#{code}"))
    await ctx.note_arrival(game)


@on(Analyse, rank=Rank.EXTRA)
async def analyse(ctx: Context, click: Analyse) -> None:
    ctx.spend(4)
    if ctx.app.site is None:
        raise NoBoardToStudy
    await find(ctx, click.source, click.move)
    ctx.app.feature(CoachFeature).analyst.get_ready()
    await ctx.remember_language()
    sign_ins = ctx.services.of(SignIns)
    url = f"{ctx.app.site.url}{sign_ins.study_path(click.source)}?at={click.move - 1}"
    await ctx.add_page(pages.for_study(f"{url}#{await sign_ins.new_code(ctx.user)}"))


@on(SignOut)
async def sign_out(ctx: Context, _: SignOut) -> None:
    await ctx.services.of(SignIns).sign_out(ctx.user)
    await ctx.tell(tr("Your browsers are signed out. **Open board** signs one in again."))
