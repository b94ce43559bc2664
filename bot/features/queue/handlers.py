"""/patchwork find: a server's open challenges, and the queue across servers."""

import discord

from bot.db.errors import Unavailable
from bot.features.queue import pages
from bot.features.queue.controls import Avoid, AvoidNobody, JoinQueue, LeaveQueue
from bot.features.queue.refusals import DirectMessagesClosed, DirectMessagesDown
from bot.features.queue.service import Queue
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages.page import Body, Page
from bot.front.routing import command, on, patchwork
from bot.front.transport import permissions
from bot.game.model.pace import Pace
from bot.game.model.posts import Place, StoredGame
from bot.game.model.seats import Open
from bot.game.runtime.platform import Undelivered
from bot.game.words import names
from bot.game.words.refusals import Refusal
from locales import N_, tr

_LISTED = 8  # challenges
_LOOKED_AT = 100


@command(
    patchwork,
    "find",
    N_("Find an opponent: open challenges here, or a queue across servers"),
    rank=Rank.NEW_GAME,
)
async def find(ctx: Context) -> None:
    await _find(ctx)


async def _find(ctx: Context) -> None:
    ctx.spend(4)
    queue = ctx.services.of(Queue)
    view = None
    challenges = None
    if queue.enabled:
        place = await queue.place_of(ctx.user)
        view = pages.QueueView(place, await queue.lengths(), await queue.avoided_by(ctx.user))
    if ctx.server is not None:
        found = await ctx.services.games.challenges(ctx.server, _LOOKED_AT)
        challenges = [each for each in found if _may_accept(ctx, each)][:_LISTED]
    application = ctx.interaction.client.application
    added = ctx.interaction.is_user_integration()
    link = None
    if application and application.user_integration_config and not added:
        link = permissions.account_link(application.id)
    await ctx.reply(pages.page(challenges, view, link))


def _may_accept(ctx: Context, stored: StoredGame) -> bool:
    """Whether it is for this person, and stands where they can see it."""
    game = stored.game
    place = stored.tables[0].place
    if not game.waits_for(ctx.user) or not {Open(), Open(ctx.user)} & {*game.seats}:
        return False
    if place.channel == ctx.channel:
        return True
    guild = ctx.interaction.guild
    member = ctx.interaction.user
    channel = guild.get_channel_or_thread(place.channel) if guild else None
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if channel is None or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member).view_channel


@on(JoinQueue, rank=Rank.NEW_GAME)
async def join(ctx: Context, click: JoinQueue) -> None:
    ctx.spend(10)
    queue = ctx.services.of(Queue)
    intent = ctx.intent()
    variant = click.variant.name.lower()
    pace = Pace[click.pace.name]
    direct = ctx.app.platform.direct_messages
    notice = pages.waiting(variant, pace, ctx.services.now())
    await queue.check(ctx.user)
    await ctx.remember_language()
    body = notice.body().silent().once(str(intent.action))
    channel, message_id = await _send_or_refuse(ctx, body)
    try:
        joined = await queue.join(intent, variant, pace, channel, message_id)
    except (Unavailable, Refusal):
        await direct.remove(channel, message_id)
        raise
    ctx.app.runtime.timer.look_again()
    if joined.change:
        ctx.app.deliver(joined.change)
    if old := joined.replaced:
        ctx.app.tasks.spawn("the queue", direct.remove(old.channel_id, old.message_id))
    if channel == ctx.channel:
        await ctx.close_panel()
        return
    if joined.change:
        news = N_("🧵 You have an opponent. The table is in [your direct messages]({link}).")
    else:
        news = N_("🔎 You are in the queue. The table will come to [your direct messages]({link}).")
    await ctx.reply(Page(tr(news, link=names.link_to(Place(None, channel)))))


async def _send_or_refuse(ctx: Context, body: Body) -> tuple[int, int]:
    """Only a message shows that direct messages are open. Return its channel and its id."""
    try:
        channel = await ctx.app.platform.direct_messages.channel_of(ctx.user)
        return channel, int((await ctx.app.api.send(channel, body))["id"])
    except Undelivered as failure:
        raise (DirectMessagesClosed if failure.refused else DirectMessagesDown) from None


@on(LeaveQueue, public=True)
async def leave(ctx: Context, _: LeaveQueue) -> None:
    entry = await ctx.services.of(Queue).leave(ctx.user)
    clicked = ctx.interaction.message
    if entry is None:
        await ctx.reply(Page(tr("You are not in the queue. `/patchwork games` lists your games.")))
        return
    await ctx.reply(Page(tr("You have left the queue.")))
    if clicked is None or clicked.id != entry.message_id:
        await ctx.app.platform.direct_messages.remove(entry.channel_id, entry.message_id)


@on(Avoid)
async def avoid(ctx: Context, click: Avoid) -> None:
    other = await ctx.services.of(Queue).avoid(ctx.intent(click.game))
    done = N_(
        "The queue won't pair you with {who} again, and they are not told. `/patchwork find` can "
        "undo it."
    )
    await ctx.tell(tr(done, who=names.readable(other)))


@on(AvoidNobody)
async def avoid_nobody(ctx: Context, _: AvoidNobody) -> None:
    await ctx.services.of(Queue).avoid_nobody(ctx.user)
    ctx.app.runtime.timer.look_again()
    await _find(ctx)
