"""/patchwork find: a server's open challenges, and the queue across servers."""

import discord

from bot.front import controls, permissions
from bot.front.context import Context
from bot.front.layouts import finding
from bot.front.page import Page
from bot.front.ranks import Rank
from bot.front.routing import command, on, patchwork
from bot.model.pace import Pace
from bot.model.posts import Place, StoredGame
from bot.model.refusals import Refusal, Unavailable
from bot.model.seats import Open
from bot.words import names
from locales import N_, tr

_LISTED, _LOOKED_AT = 8, 100  # challenges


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
    pairing, queue, challenges = ctx.services.pairing, None, None
    if pairing.enabled:
        queue = finding.QueueView(
            await pairing.place_of(ctx.user),
            await pairing.lengths(),
            await pairing.avoided_by(ctx.user),
        )
    if ctx.server is not None:
        found = await ctx.services.games.challenges(ctx.server, _LOOKED_AT)
        challenges = [each for each in found if _may_accept(ctx, each)][:_LISTED]
    application, link = ctx.interaction.client.application, None
    if (
        application
        and application.user_integration_config
        and not ctx.interaction.is_user_integration()
    ):
        link = permissions.account_link(application.id)
    await ctx.reply(finding.page(challenges, queue, link))


def _may_accept(ctx: Context, stored: StoredGame) -> bool:
    """Whether it is for this person, and stands where they can see it."""
    game, place = stored.game, stored.tables[0].place
    if not game.waits_for(ctx.user) or not {Open(), Open(ctx.user)} & {*game.seats}:
        return False
    if place.channel == ctx.channel:
        return True
    guild, member = ctx.interaction.guild, ctx.interaction.user
    channel = guild.get_channel_or_thread(place.channel) if guild else None
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if channel is None or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member).view_channel


@on(controls.JoinQueue, rank=Rank.NEW_GAME)
async def join(ctx: Context, click: controls.JoinQueue) -> None:
    ctx.spend(10)
    app, pairing, intent = ctx.app, ctx.services.pairing, ctx.intent()
    variant, pace = click.variant.name.lower(), Pace[click.pace.name]
    direct, notice = (
        app.platform.direct_messages,
        finding.waiting(variant, pace, ctx.services.now()),
    )
    await pairing.check(ctx.user)
    await ctx.remember_language()
    channel, message_id = await direct.send_or_refuse(ctx.user, notice, str(intent.action))
    try:
        joined = await pairing.join(intent, variant, pace, channel, message_id)
    except (Unavailable, Refusal):
        await direct.remove(channel, message_id)
        raise
    app.runtime.scheduler.look_again()
    if joined.change:
        app.deliver(joined.change)
    if old := joined.replaced:
        app.tasks.spawn("the queue", direct.remove(old.channel_id, old.message_id))
    if channel == ctx.channel:
        await ctx.close_panel()
        return
    if joined.change:
        news = N_("🧵 You have an opponent. The table is in [your direct messages]({link}).")
    else:
        news = N_("🔎 You are in the queue. The table will come to [your direct messages]({link}).")
    await ctx.reply(Page(tr(news, link=names.link_to(Place(None, channel)))))


@on(controls.LeaveQueue, public=True)
async def leave(ctx: Context, _: controls.LeaveQueue) -> None:
    seeker, clicked = await ctx.services.pairing.leave(ctx.user), ctx.interaction.message
    if seeker is None:
        await ctx.reply(Page(tr("You are not in the queue. `/patchwork games` lists your games.")))
        return
    await ctx.reply(Page(tr("You have left the queue.")))
    if clicked is None or clicked.id != seeker.message_id:
        await ctx.app.platform.direct_messages.remove(seeker.channel_id, seeker.message_id)


@on(controls.Avoid)
async def avoid(ctx: Context, click: controls.Avoid) -> None:
    other = await ctx.services.pairing.avoid(ctx.intent(click.game))
    await ctx.tell(
        tr(
            "The queue won't pair you with {who} again, and they are not told. `/patchwork find` "
            "can undo it.",
            who=names.readable(other),
        )
    )


@on(controls.AvoidNobody)
async def avoid_nobody(ctx: Context, _: controls.AvoidNobody) -> None:
    await ctx.services.pairing.avoid_nobody(ctx.user)
    ctx.app.runtime.scheduler.look_again()
    await _find(ctx)
