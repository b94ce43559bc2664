"""My games and Next game: a person's games in all places, shown to them alone."""

from contextlib import suppress

from bot.features.inbox import pages
from bot.features.inbox.controls import ShowInbox
from bot.features.inbox.service import Inbox
from bot.front.context import Context
from bot.front.gateway.channels import check_channel
from bot.front.pages import controls
from bot.front.routing import on
from bot.game.model.posts import Post
from bot.game.words.refusals import REFUSED
from locales import tr


@on(ShowInbox)
async def inbox(ctx: Context, click: ShowInbox) -> None:
    await _end_those_without_a_channel(ctx)
    await _list(ctx, click.start, tr("## Your games"))


async def _end_those_without_a_channel(ctx: Context) -> None:
    guild = ctx.interaction.guild
    for stored in await ctx.services.of(Inbox).of(ctx.user) if guild and ctx.server else ():
        channel = stored.tables[0].place.channel
        here = stored.game.scope.server == ctx.server and stored.tables[0].place.can_post
        if here and guild and guild.get_channel_or_thread(channel) is None:
            await check_channel(ctx.app, stored.game.id, channel)


async def _list(ctx: Context, start: int, title: str) -> None:
    own = await ctx.services.of(Inbox).of(ctx.user)
    await ctx.reply(pages.all_games(own, ctx.intent(), start, title))


@on(controls.NextGame)
async def next_game(ctx: Context, click: controls.NextGame) -> None:
    with suppress(*REFUSED):
        await ctx.note_arrival(await ctx.services.games.find(ctx.intent(click.game)))
    waiting = await ctx.services.of(Inbox).waiting_for(ctx.user, besides=click.game)
    if not waiting:
        await _list(ctx, 0, tr("**No other game waits for you.**"))
    elif _can_be_shown(ctx, pages.own_table(waiting[0], ctx.user)):
        ctx.spend(4)
        change = await ctx.services.posts.repost(ctx.intent(waiting[0].game.id))
        await ctx.show(change, anew=True)
    else:
        await ctx.draw(lambda: pages.next_game(waiting[0], ctx.user, len(waiting) - 1))


def _can_be_shown(ctx: Context, table: Post) -> bool:
    is_here = table.place.channel == ctx.channel and ctx.server is None
    return is_here or table.place.is_private
