"""Starting a game: challenges, games against the computer, and rematches."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.features.challenges.refusals import BotChallenge, PointsUnwanted
from bot.features.challenges.service import Challenges, Proposal
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages import controls
from bot.front.routing import choices, command, on, patchwork
from bot.game.model.pace import Pace
from bot.game.model.seats import Computer, Open
from bot.game.words import names
from engine.position import MOST_HANDICAP
from engine.search.levels import LEVELS
from locales import N_, tr

DEFAULT_LEVEL = "3"
_USUAL_HEAD_START = 10
_FIRST_GAME = Proposal(Computer("1"), suggestions=True, seat=0, opens_with_a_choice=True)


def seat_for(ctx: Context, opponent: int, level: str, *, is_bot: bool) -> Open | Computer:
    """To challenge this bot is to play the computer."""
    if not is_bot:
        return Open(opponent)
    me = ctx.interaction.client.user
    if me is None or opponent != me.id:
        raise BotChallenge
    return Computer(level)


async def start(ctx: Context, proposal: Proposal) -> None:
    ctx.spend(4)
    change = await ctx.services.of(Challenges).challenge(ctx.intent(), ctx.venue, proposal)
    # A challenge says what is missing in its own message, which both players read.
    untold = ctx.guest and change.game.live and ctx.app.first_time(ctx.user, "guest")
    note = tr("Here I can only answer taps and commands, so reactions do nothing.")
    await ctx.show(change, note=note if untold else None)


@command(
    patchwork,
    "challenge",
    N_("Challenge someone to a game, or anyone who accepts"),
    rank=Rank.NEW_GAME,
)
@app_commands.describe(
    opponent=N_("Whom to challenge; without this option, anyone can accept"),
    variant=N_("Classic takes about 30 minutes, Express about 10"),
    clock=N_("Time for each turn, or a bank for the whole game"),
    rated=N_("Whether the game counts for ratings"),
    suggestions=N_("Whether the best fits are offered first"),
    first=N_("Who starts; drawn at random unless you say"),
    handicap=N_("A head start in points for the weaker player; the game is then unrated"),
    points=N_("The head start's size; 10 if left out. By default it goes to your opponent"),
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    first=choices(names.FIRST),
    handicap=choices(names.HANDICAPS),
)
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    variant: str | None = None,
    clock: str | None = None,
    rated: bool | None = None,
    suggestions: bool | None = None,
    first: str | None = None,
    handicap: str | None = None,
    points: app_commands.Range[int, 1, MOST_HANDICAP] | None = None,
) -> None:
    other = seat_for(ctx, opponent.id, DEFAULT_LEVEL, is_bot=opponent.bot) if opponent else Open()
    pace = Pace(clock) if clock else None
    seat = names.SEAT_IF_FIRST[first or "random"]
    evened = handicap == "even"
    if evened and points:
        raise PointsUnwanted
    given = points or (_USUAL_HEAD_START if handicap and not evened else 0)
    own = given if handicap == "me" else -given
    await start(ctx, Proposal(other, variant, pace, rated, suggestions, seat, own, evened))


@on(controls.Accept, rank=Rank.NEW_GAME)
async def accept(ctx: Context, click: controls.Accept) -> None:
    await ctx.show(await ctx.services.of(Challenges).accept(ctx.intent(click.game), ctx.venue))


@on(controls.Decline)
async def decline(ctx: Context, click: controls.Decline) -> None:
    await ctx.show(await ctx.services.of(Challenges).decline(ctx.intent(click.game)))


@on(controls.Withdraw)
async def withdraw(ctx: Context, click: controls.Withdraw) -> None:
    await ctx.show(await ctx.services.of(Challenges).withdraw(ctx.intent(click.game)))


@on(controls.Rematch, rank=Rank.NEW_GAME)
async def rematch(ctx: Context, click: controls.Rematch) -> None:
    await ctx.show(await ctx.services.of(Challenges).rematch(ctx.intent(click.game), ctx.venue))


@command(patchwork, "solo", N_("Play against the computer"), rank=Rank.NEW_GAME)
@app_commands.describe(
    level=N_("From 1 to 10, or matched to you; 3 if left out"), variant=N_("Which game")
)
@app_commands.choices(level=choices(names.SOLO_LEVELS), variant=choices(names.VARIANTS))
async def solo(ctx: Context, level: str = DEFAULT_LEVEL, variant: str | None = None) -> None:
    await start(ctx, Proposal(Computer(level), variant, evened=level == names.MATCHED))


@on(controls.FirstSoloGame, rank=Rank.NEW_GAME)
async def first_game(ctx: Context, _: controls.FirstSoloGame) -> None:
    await start(ctx, _FIRST_GAME)


@on(controls.FirstShortGame, rank=Rank.NEW_GAME)
async def first_short_game(ctx: Context, _: controls.FirstShortGame) -> None:
    await start(ctx, replace(_FIRST_GAME, variant="express"))


@on(controls.RematchAtLevel, rank=Rank.NEW_GAME)
async def rematch_at_level(ctx: Context, click: controls.RematchAtLevel) -> None:
    if click.level not in LEVELS:
        raise UnknownControl
    intent = ctx.intent(click.game)
    await ctx.show(await ctx.services.of(Challenges).rematch(intent, ctx.venue, str(click.level)))
