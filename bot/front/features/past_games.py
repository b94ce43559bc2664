"""A game's record, its step-by-step replay and its animation."""

from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import PLAIN, PRIMARY, action_row, button
from bot.front.context import Context
from bot.front.drawing import ANIMATIONS
from bot.front.layouts import final
from bot.front.page import Attachment, Page
from bot.front.routing import command, on, patchwork
from bot.model.game import Game
from bot.model.intent import Intent
from bot.services.games import readable
from bot.words import names, spoken, story

WHICH_GAME = "A game's number; this channel's latest if left out"
GameNumber = app_commands.Range[int, 1] | None


@command(patchwork, "export", "Get the record of this channel's current or latest game")
@app_commands.describe(game=WHICH_GAME)
async def export(ctx: Context, game: GameNumber = None) -> None:
    await _export(ctx, ctx.intent(game))


@on(controls.Export)
async def export_control(ctx: Context, click: controls.Export) -> None:
    await _export(ctx, ctx.intent(click.game))


async def _export(ctx: Context, intent: Intent) -> None:
    game, me = readable(await ctx.services.games.find_started(intent)), ctx.interaction.client.user
    text = str(game.exported(computer_id=me.id if me else 0))
    file = Attachment(f"patchwork-{game.id}.txt", text.encode())
    await ctx.tell(f"The record of game {game.id}.", file)


@command(patchwork, "replay", "Step through a finished game, or get it as an animation")
@app_commands.describe(game=WHICH_GAME, animation="Get the whole game as a GIF")
async def replay(ctx: Context, game: GameNumber = None, animation: bool = False) -> None:
    await (_animate(ctx, ctx.intent(game)) if animation else _replay(ctx, ctx.intent(game), 0))


@on(controls.Replay)
async def replay_control(ctx: Context, click: controls.Replay) -> None:
    await _replay(ctx, ctx.intent(click.game), click.moves)


@on(controls.Animation)
async def animation_control(ctx: Context, click: controls.Animation) -> None:
    await _animate(ctx, ctx.intent(click.game))


async def _replay(ctx: Context, intent: Intent, moves: int) -> None:
    game, in_words = readable(await ctx.services.games.find_over(intent)), await ctx.in_words()
    await ctx.draw(lambda: _frame(game, min(moves, len(game.history.effects)), in_words))


def _frame(game: Game, moves: int, in_words: bool) -> Page:
    total, who = len(game.history.effects), names.players(game)
    then = game.history.first(moves)
    page = Page(names.heading(game), *renderers.table(then.position, game.terms.theme))
    page.add(spoken.table(then.position, who) if in_words else None)
    if moves:
        last = then.effects[-1]
        page.add(
            f"**Move {moves} of {total}.** {story.told(last, who[last.seat], then.automatic[-1])}"
        )
    else:
        page.add(f"**The start.** {names.amount(total, 'move')} to come.")
    targets = {"Start": 0, "Back": max(0, moves - 1), "Next": min(total, moves + 1), "End": total}
    steps = [
        button(
            label,
            controls.Replay(game.id, index, target),
            PRIMARY if label == "Next" else PLAIN,
            enabled=target != moves,
        )
        for index, (label, target) in enumerate(targets.items())
    ]
    return page.add(
        final.verdict(game) if moves == total else None,
        action_row(*steps),
        action_row(
            button("Animation", controls.Animation(game.id)),
            button("Review", controls.Review(game.id)),
            button("Export", controls.Export(game.id)),
        ),
    )


async def _animate(ctx: Context, intent: Intent) -> None:
    ctx.spend(20)
    game = readable(await ctx.services.games.find_over(intent))
    async with ctx.working() as status:
        page = await ANIMATIONS.draw(
            lambda: _animation(game),
            in_line=lambda place: status.say_if_slow(f"Your animation is number {place} in line."),
        )
    await ctx.reply(page)


def _animation(game: Game) -> Page:
    return Page(
        names.heading(game),
        renderers.animation(game.history.record.positions(), game.winner, game.terms.theme),
        final.verdict(game),
        action_row(button("Step through", controls.Replay(game.id, 0, 0))),
    )
