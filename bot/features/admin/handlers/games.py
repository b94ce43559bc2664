"""Listing a server's live games, and ending one."""

from discord import app_commands

from bot.features.admin.controls import AdminGames, AskToEnd, ConfirmEnd
from bot.features.admin.pages import games as pages
from bot.features.admin.pages.games import PAGE
from bot.features.admin.service import Admin
from bot.front.context import Context
from bot.front.routing import GameNumber, admin, command, on
from locales import N_


@command(admin, "games", N_("List this server's live games and open challenges"))
async def games(ctx: Context) -> None:
    await games_page(ctx, AdminGames(0))


@on(AdminGames)
async def games_page(ctx: Context, click: AdminGames) -> None:
    tables = await ctx.services.games.open_tables(ctx.require_admin())
    start = max(0, min(click.start, len(tables) - 1)) // PAGE * PAGE
    shown = [await ctx.services.games.load(game) for game, _ in tables[start : start + PAGE]]
    await ctx.reply(pages.listing(shown, start, len(tables)))


@on(AskToEnd)
async def ask_to_end(ctx: Context, click: AskToEnd) -> None:
    ctx.require_admin()
    await ctx.reply(pages.end_question(await ctx.services.of(Admin).to_end(ctx.intent(click.game))))


@on(ConfirmEnd)
async def end_confirmed(ctx: Context, click: ConfirmEnd) -> None:
    await _end(ctx, click.game)


@command(admin, "end", N_("End a game, unrated"))
@app_commands.describe(game=N_("Its number, from `games`; this channel's if left out"))
async def end(ctx: Context, game: GameNumber = None) -> None:
    await _end(ctx, game)


async def _end(ctx: Context, game: int | None) -> None:
    ctx.require_admin()
    change = await ctx.services.of(Admin).end_game(ctx.intent(game))
    ctx.app.deliver(change)
    await ctx.reply(pages.ended(change.after))
