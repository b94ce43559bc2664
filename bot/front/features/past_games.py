"""A game's record, its log, its step-by-step replay and its animation."""

from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import action_row, button
from bot.front.context import Context
from bot.front.drawing import ANIMATIONS
from bot.front.layouts import final, log
from bot.front.page import Attachment, Page
from bot.front.ranks import Rank
from bot.front.routing import command, on, patchwork
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.refusals import Refusal
from bot.services.games import readable
from bot.words import names
from locales import N_, tr, trc

WHICH_GAME = N_("A game's number; this channel's latest if left out")
GameNumber = app_commands.Range[int, 1] | None


@command(
    patchwork,
    "export",
    N_("Get the record of this channel's current or latest game"),
    rank=Rank.EXTRA,
)
@app_commands.describe(game=WHICH_GAME)
async def export(ctx: Context, game: GameNumber = None) -> None:
    await _export(ctx, ctx.intent(game))


@on(controls.Export, rank=Rank.EXTRA)
async def export_control(ctx: Context, click: controls.Export) -> None:
    await _export(ctx, ctx.intent(click.game))


async def _export(ctx: Context, intent: Intent) -> None:
    game, me = readable(await ctx.services.games.find_started(intent)), ctx.interaction.client.user
    ctx.services.daily.check_closed(game)
    text = str(game.exported(computer_id=me.id if me else 0))
    file = Attachment(f"patchwork-{game.id}.txt", text.encode())
    await ctx.tell(tr("The record of game {number}.", number=game.id), file)


@command(
    patchwork,
    "replay",
    N_("Step through a game, or get a finished one as an animation"),
    rank=Rank.EXTRA,
)
@app_commands.describe(
    game=N_("A game's number; this channel's last finished game if left out"),
    animation=N_("Get the whole game as a GIF"),
    move=N_("The move to begin at"),
)
async def replay(
    ctx: Context,
    game: GameNumber = None,
    animation: bool = False,
    move: app_commands.Range[int, 0] = 0,
) -> None:
    if animation:
        await _animate(ctx, ctx.intent(game))
    else:
        await _replay(ctx, await ctx.services.games.find_to_replay(ctx.intent(game)), move)


@on(controls.Replay, rank=Rank.EXTRA)
async def replay_control(ctx: Context, click: controls.Replay) -> None:
    await _replay(ctx, await ctx.services.games.find_started(ctx.intent(click.game)), click.moves)


async def _replay(ctx: Context, game: Game, moves: int) -> None:
    game = readable(game)
    in_words = await ctx.in_words()
    withheld = await _review_withheld(ctx, game) if game.outcome else None
    await ctx.draw(lambda: log.frame(game, moves, in_words, withheld))


async def _review_withheld(ctx: Context, game: Game) -> Refusal | None:
    try:
        await ctx.services.reviews.subject(ctx.intent(game.id))
    except Refusal as refusal:
        return refusal
    return None


@on(controls.Log)
async def log_control(ctx: Context, click: controls.Log) -> None:
    game = readable(await ctx.services.games.find_started(ctx.intent(click.game)))
    await ctx.note_arrival(game)
    await ctx.reply(log.moves(game, click.page, await ctx.in_words()))


@on(controls.Animation, rank=Rank.EXTRA)
async def animation_control(ctx: Context, click: controls.Animation) -> None:
    await _animate(ctx, ctx.intent(click.game))


async def _animate(ctx: Context, intent: Intent) -> None:
    ctx.spend(20)
    game = readable(await ctx.services.games.find_over(intent))
    line = ctx.app.animations
    async with ctx.working() as status, line.own_turn(ctx.user):

        def in_line(place: int) -> None:
            status.say_if_slow(tr("Your animation is number {place} in line.", place=place))

        async with line.turn(in_line):
            page = await ANIMATIONS.draw(lambda: _animation(game))
    await ctx.reply(page)


def _animation(game: Game) -> Page:
    return Page(
        names.heading(game),
        renderers.animation(game.history.record.positions(), game.winner, game.terms.theme),
        final.verdict(game),
        action_row(button(trc("control", "Step through"), controls.Replay(game.id, 0, 0))),
    )
