"""Taking a turn: /buy, /place, /pass and /board, and the same by controls."""

import re

import discord
from discord import app_commands

from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls
from bot.front.routing import command, on
from engine.ghost import marked
from engine.moves import Move, Pass
from engine.position import OFFER_SIZE
from engine.squares import spell
from locales import N_, tr

_SLOT = re.compile(r"(?i)(?:[^\w-]|buy|patch)*+(\d)(?![.,]?\d)")


def slot_in(typed: int | str) -> int | None:
    """The number that was typed, or with which a suggestion's label begins."""
    found = _SLOT.match(str(typed))
    return int(found[1]) if found else None


class _Slot(app_commands.Transformer):
    """An integer option. After a paste, apps send a suggestion's label in place of its value."""

    type = discord.AppCommandOptionType.integer
    min_value = 1
    max_value = OFFER_SIZE

    async def transform(self, _: discord.Interaction, value: int | str, /) -> int:
        return slot_in(value) or 0


@command(
    None,
    "buy",
    N_("Choose one of the three patches on offer, and preview it on your quilt"),
    rank=Rank.MOVE,
)
@app_commands.describe(patch=N_("1, 2 or 3"))
async def buy(ctx: Context, patch: app_commands.Transform[int, _Slot]) -> None:
    await ctx.show(await ctx.services.turns.choose(ctx.intent(), patch))


@command(
    None,
    "place",
    N_("Sew the previewed patch, or your leather, onto your quilt"),
    rank=Rank.REST_OF_MOVE,
)
@app_commands.describe(at=N_("Where its pin goes (c4), or every square to cover (a1 b1 b2)"))
async def place(ctx: Context, at: app_commands.Range[str, 1, 200] | None = None) -> None:
    change = await ctx.services.turns.place(ctx.intent(), at)
    await ctx.show(change, note=_tip(ctx, change.played[0].move) if at is None else None)


def _tip(ctx: Context, move: Move) -> str | None:
    """Said once, because Discord drops a square that is typed outside its option without a word."""
    if isinstance(move, Pass) or not ctx.app.first_time(ctx.user, "place"):
        return None
    return tr(
        "No square was named, so it was sewn where the preview stood, at {square}. To name one, "
        "choose the option first: `/place at:c4`.",
        square=spell(marked(move.squares)),
    )


@command(
    None,
    "pass",
    N_("Move just ahead of your opponent and take a button for each space"),
    rank=Rank.MOVE,
)
async def advance(ctx: Context) -> None:
    await ctx.show(await ctx.services.turns.advance(ctx.intent()))


@command(None, "board", N_("Post this channel's game again, at the bottom"), rank=Rank.MOVE)
async def board(ctx: Context) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.posts.repost(ctx.intent()), anew=True)


@on(controls.Repost, rank=Rank.MOVE)
async def board_control(ctx: Context, click: controls.Repost) -> None:
    ctx.spend(4)
    await ctx.show(await ctx.services.posts.repost(ctx.intent(click.game)), anew=True)


@on(controls.Refresh, rank=Rank.MOVE)
async def refresh(ctx: Context, click: controls.Refresh) -> None:
    await ctx.show(await ctx.services.posts.redraw(ctx.intent(click.game)))


@on(controls.Buy, rank=Rank.MOVE)
async def buy_control(ctx: Context, click: controls.Buy) -> None:
    await ctx.show(await ctx.services.turns.choose(ctx.intent(click.game, click.step), click.slot))


@on(controls.Fit, rank=Rank.REST_OF_MOVE)
async def fit(ctx: Context, click: controls.Fit) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(
        await ctx.services.turns.adjust(intent, click.patch, click.how.word, click.value)
    )


@on(controls.Sew, rank=Rank.REST_OF_MOVE)
async def sew(ctx: Context, click: controls.Sew) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(await ctx.services.turns.sew(intent, click.patch, click.ghost))


@on(controls.Back, rank=Rank.REST_OF_MOVE)
async def back(ctx: Context, click: controls.Back) -> None:
    await ctx.show(await ctx.services.turns.cancel(ctx.intent(click.game, click.step)))


@on(controls.Pass, rank=Rank.MOVE)
async def pass_control(ctx: Context, click: controls.Pass) -> None:
    await ctx.show(await ctx.services.turns.advance(ctx.intent(click.game, click.step)))
