"""The queue's page, joining and leaving it, and avoiding an opponent."""

from bot.db.errors import Unavailable
from bot.features.queue import pages
from bot.features.queue.controls import Avoid, AvoidNobody, JoinQueue, LeaveQueue, ShowQueue
from bot.features.queue.refusals import DirectMessagesClosed, DirectMessagesDown
from bot.features.queue.rules import GameKind
from bot.features.queue.service import Queue
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages.page import Body
from bot.front.routing import on
from bot.game.runtime.platform import Undelivered
from bot.game.words import names
from bot.game.words.refusals import Refusal
from locales import N_, tr


@on(ShowQueue, rank=Rank.NEW_GAME)
async def show(ctx: Context, _: ShowQueue) -> None:
    ctx.spend(4)
    await _show(ctx)


async def _show(ctx: Context, note: str | None = None) -> None:
    queue = ctx.services.of(Queue)
    queue.require_enabled()
    place = await queue.place_of(ctx.user)
    others = await queue.lengths(without=ctx.user)
    await ctx.reply(pages.queue(place, others, await queue.avoided_by(ctx.user), note))


@on(JoinQueue, rank=Rank.NEW_GAME)
async def join(ctx: Context, click: JoinQueue) -> None:
    ctx.spend(10)
    if await ctx.services.of(Queue).is_worth_joining(ctx.user, click.kind):
        await _join(ctx, click.kind)
    else:
        await _show(ctx, tr("**Nobody waits for that kind of game now.** Choose one of these."))


async def _join(ctx: Context, kind: GameKind) -> None:
    queue = ctx.services.of(Queue)
    intent = ctx.intent()
    direct = ctx.app.platform.direct_messages
    notice = pages.waiting(kind, ctx.services.now())
    await queue.check(ctx.user)
    await ctx.remember_language()
    body = notice.body().silent().once(str(intent.action))
    channel, message_id = await _send_or_refuse(ctx, body)
    try:
        joined = await queue.join(intent, kind.variant, kind.pace, channel, message_id)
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
    await ctx.reply(pages.joined(channel, paired=joined.change is not None))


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
    in_panel = clicked is not None and clicked.flags.ephemeral
    await ctx.reply(pages.left(was_waiting=entry is not None, in_panel=in_panel))
    if entry and (clicked is None or clicked.id != entry.message_id):
        await ctx.app.platform.direct_messages.remove(entry.channel_id, entry.message_id)


@on(Avoid)
async def avoid(ctx: Context, click: Avoid) -> None:
    other = await ctx.services.of(Queue).avoid(ctx.intent(click.game))
    done = N_(
        "The queue won't pair you with {who} again, and they are not told. To undo it, open "
        "**Queue** in `/patchwork play`."
    )
    await ctx.tell(tr(done, who=names.readable(other)))


@on(AvoidNobody)
async def avoid_nobody(ctx: Context, _: AvoidNobody) -> None:
    await ctx.services.of(Queue).avoid_nobody(ctx.user)
    ctx.app.runtime.timer.look_again()
    await _show(ctx)
