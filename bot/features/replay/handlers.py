"""A game's record, its log, its step-by-step replay and its animation."""

from contextlib import suppress

from discord import app_commands

import renderers
from bot.features.coach.service.reviews import Reviews
from bot.features.replay import pages
from bot.features.replay.controls import ShowAnimation, WhyNoReview
from bot.features.replay.feature import ReplayFeature
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls, result
from bot.front.pages.components import action_row, button
from bot.front.pages.drawing import ANIMATIONS
from bot.front.pages.page import Attachment, Page
from bot.front.routing import GameNumber, command, follow, on, patchwork
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.services.games import readable
from bot.game.words import names
from bot.game.words.refusals import Refusal
from locales import N_, tr, trc


@command(
    patchwork,
    "export",
    N_("Get the record of this channel's current or latest game"),
    rank=Rank.EXTRA,
)
@app_commands.describe(game=N_("A game's number; this channel's latest if left out"))
async def export(ctx: Context, game: GameNumber = None) -> None:
    await _export(ctx, ctx.intent(game))


@on(controls.Export, rank=Rank.EXTRA)
async def export_control(ctx: Context, click: controls.Export) -> None:
    await _export(ctx, ctx.intent(click.game))


def _check_export(ctx: Context, game: Game) -> None:
    for hooks in ctx.services.store.hooks:
        hooks.check_export(game, ctx.services.now())


async def _export(ctx: Context, intent: Intent) -> None:
    game = readable(await ctx.services.games.find_current_or_latest(intent))
    me = ctx.interaction.client.user
    _check_export(ctx, game)
    text = str(game.exported(computer_id=me.id if me else 0))
    file = Attachment(f"patchwork-{game.id}.txt", text.encode())
    await ctx.tell(tr("The record of game {number}.", number=game.id), file)


@on(controls.Replay, rank=Rank.EXTRA)
async def replay(ctx: Context, click: controls.Replay) -> None:
    game = readable(await ctx.services.games.find_current_or_latest(ctx.intent(click.game)))
    exportable = False
    with suppress(Refusal):
        _check_export(ctx, game)
        exportable = True
    reviewable = bool(game.outcome) and not await _review_withheld(ctx, game.id)
    await ctx.draw(
        lambda: pages.frame(game, click.moves, reviewable=reviewable, exportable=exportable)
    )


@on(WhyNoReview, rank=Rank.EXTRA)
async def why_no_review(ctx: Context, click: WhyNoReview) -> None:
    if refusal := await _review_withheld(ctx, click.game):
        await ctx.tell(refusal.worded(escape=str))
    else:
        await follow(ctx, controls.ShowReview(click.game))


async def _review_withheld(ctx: Context, game: int) -> Refusal | None:
    try:
        await ctx.services.of(Reviews).find(ctx.intent(game))
    except Refusal as refusal:
        return refusal
    return None


@on(controls.Log)
async def log_control(ctx: Context, click: controls.Log) -> None:
    game = readable(await ctx.services.games.find_current_or_latest(ctx.intent(click.game)))
    await ctx.note_arrival(game)
    await ctx.draw(lambda: pages.moves(game, click.page))


@on(ShowAnimation, rank=Rank.EXTRA)
async def animate(ctx: Context, click: ShowAnimation) -> None:
    ctx.spend(20)
    game = readable(await ctx.services.games.find_over(ctx.intent(click.game)))
    line = ctx.app.feature(ReplayFeature).animations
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
        result.verdict(game),
        action_row(button(trc("control", "Step through"), controls.Replay(game.id, 0, 0))),
    )
