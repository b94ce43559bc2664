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

DEFAULT_LEVEL = "casual"
_SEATS = {"me": 0, "opponent": 1}
_LISTED = 20


async def start(ctx: Context, proposal: Proposal) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.lobby.challenge(ctx.intent(), ctx.venue, proposal))


@command(patchwork, "challenge", "Challenge someone to a game, or anyone who accepts")
@app_commands.describe(
    opponent="Leave out to let anyone accept",
    variant="Classic takes about 30 minutes, Express about 10",
    clock="Time for each turn",
    rated="Whether the game counts for ratings",
    suggestions="Whether the snuggest fits are offered first",
    first="Who starts; drawn at random unless you say",
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    first=choices({"random": "Random", "me": "Me", "opponent": "My opponent"}),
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


@command(patchwork, "rematch", "Play this channel's last game again, with seats swapped")
async def rematch(ctx: Context) -> None:
    await ctx.show(await ctx.services.lobby.rematch(ctx.intent(), ctx.venue))


@on(controls.Rematch)
async def rematch_control(ctx: Context, click: controls.Rematch) -> None:
    await ctx.show(await ctx.services.lobby.rematch(ctx.intent(click.game), ctx.venue))


@command(patchwork, "games", "List your games in this server, those waiting for you first")
async def games(ctx: Context) -> None:
    guild = ctx.interaction.guild
    for stored in await ctx.services.members.games(ctx.intent()):
        channel = stored.tables[0].place.channel
        if guild is not None and guild.get_channel_or_thread(channel) is None:
            await check_channel(ctx.app, stored.game.id, channel)
    own = await ctx.services.members.games(ctx.intent())
    page = Page("## Your games", *(_line(stored, ctx.user) for stored in own[:_LISTED]))
    if len(own) > _LISTED:
        page.add(f"… and {len(own) - _LISTED} more.")
    if not own:
        page.add("None now. Start one with `/patchwork challenge` or `/patchwork solo`.")
    await ctx.reply(page)


def _line(stored: StoredGame, user: int) -> str:
    game = stored.game
    other = game.seats[1 - game.users.index(user)]
    if not game.live:
        state = "**Challenge for you**" if game.waits_for(user) else "Your challenge"
    elif game.history.damaged:
        state = "**Damaged**, so `/patchwork abort` it"
    elif game.mover == user:
        state = "**Your turn**"
    else:
        state = "**Your answer**" if game.waits_for(user) else "Their turn"
    against = names.person(other)
    return f"- {state} · [game {game.id}]({names.link(stored.tables[0])}) against {against}"
