"""Finding a game: challenges, rematches, and the list of one's games."""

import discord
from discord import app_commands

from bot.front import controls
from bot.front.channels import check_channel
from bot.front.context import Context
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.model.clock import Pace
from bot.model.posts import StoredGame
from bot.model.refusals import Refusal, Why
from bot.model.seats import Computer, Open
from bot.services.lobby import Proposal
from bot.words import names
from locales import N_, tr, trn

DEFAULT_LEVEL = "casual"
_SEATS = {"me": 0, "opponent": 1}
_LISTED = 20


async def start(ctx: Context, proposal: Proposal) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.lobby.challenge(ctx.intent(), ctx.venue, proposal))


@command(patchwork, "challenge", N_("Challenge someone to a game, or anyone who accepts"))
@app_commands.describe(
    opponent=N_("Whom to challenge; without this option, anyone can accept"),
    variant=N_("Classic takes about 30 minutes, Express about 10"),
    clock=N_("Time for each turn"),
    rated=N_("Whether the game counts for ratings"),
    suggestions=N_("Whether the best fits are offered first"),
    first=N_("Who starts; drawn at random unless you say"),
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    first=choices({"random": N_("Random"), "me": N_("Me"), "opponent": N_("My opponent")}),
)
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    variant: str | None = None,
    clock: str | None = None,
    rated: bool | None = None,
    suggestions: bool | None = None,
    first: str | None = None,
) -> None:
    other: Open | Computer = Open(opponent.id if opponent else None)
    if opponent is not None and opponent.bot:
        if opponent != ctx.interaction.client.user:
            raise Refusal(Why.BOT_CHALLENGE)
        other = Computer(DEFAULT_LEVEL)
    pace, seat = Pace(clock) if clock else None, _SEATS.get(first or "")
    await start(ctx, Proposal(other, variant, pace, rated, suggestions, seat))


@on(controls.Accept)
async def accept(ctx: Context, click: controls.Accept) -> None:
    await ctx.show(await ctx.services.lobby.accept(ctx.intent(click.game), ctx.venue))


@on(controls.Decline)
async def decline(ctx: Context, click: controls.Decline) -> None:
    await ctx.show(await ctx.services.lobby.decline(ctx.intent(click.game)))


@on(controls.Withdraw)
async def withdraw(ctx: Context, click: controls.Withdraw) -> None:
    await ctx.show(await ctx.services.lobby.withdraw(ctx.intent(click.game)))


@command(patchwork, "rematch", N_("Play this channel's last game again, with seats swapped"))
async def rematch(ctx: Context) -> None:
    await ctx.show(await ctx.services.lobby.rematch(ctx.intent(), ctx.venue))


@on(controls.Rematch)
async def rematch_control(ctx: Context, click: controls.Rematch) -> None:
    await ctx.show(await ctx.services.lobby.rematch(ctx.intent(click.game), ctx.venue))


@command(patchwork, "games", N_("List your games in this server, those waiting for you first"))
async def games(ctx: Context) -> None:
    guild = ctx.interaction.guild
    for stored in await ctx.services.members.games(ctx.intent()):
        channel = stored.tables[0].place.channel
        if guild is not None and guild.get_channel_or_thread(channel) is None:
            await check_channel(ctx.app, stored.game.id, channel)
    own = await ctx.services.members.games(ctx.intent())
    page = Page(tr("## Your games"), *(_line(stored, ctx.user) for stored in own[:_LISTED]))
    if len(own) > _LISTED:
        page.add(trn("… and {count} more.", "… and {count} more.", len(own) - _LISTED))
    if not own:
        page.add(tr("None now. Start one with `/patchwork challenge` or `/patchwork solo`."))
    await ctx.reply(page)


def _line(stored: StoredGame, user: int) -> str:
    game = stored.game
    other = game.seats[1 - game.users.index(user)]
    if not game.live:
        state = tr("**Challenge for you**") if game.waits_for(user) else tr("Your challenge")
    elif game.history.damaged:
        state = tr("**Damaged**, so `/patchwork abort` it")
    elif game.mover == user:
        state = tr("**Your turn**")
    else:
        state = tr("**Your answer**") if game.waits_for(user) else tr("Their turn")
    link, who = names.link(stored.tables[0]), names.readable(other)
    if other == Open():
        which = tr("[game {number}]({link}) against anyone", number=game.id, link=link)
    else:
        which = tr("[game {number}]({link}) against {who}", number=game.id, link=link, who=who)
    return f"- {state} · {which}"
