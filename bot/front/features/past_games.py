"""A game's record, its step-by-step replay and its animation."""

import io

import discord
from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import (
    PLAIN,
    PRIMARY,
    action_row,
    button,
)
from bot.front.exchange import Exchange
from bot.front.layouts import final, table
from bot.front.page import Page
from bot.front.routing import command, on, patchwork
from bot.sessions.game import Game, History, Intent
from bot.words import names, spoken, story

WHICH_GAME = "A game's number; this channel's latest if left out"
GameNumber = app_commands.Range[int, 1] | None


@command(patchwork, "export", "Get the record of this channel's current or latest game")
@app_commands.describe(game=WHICH_GAME)
async def export(ask: Exchange, game: GameNumber = None) -> None:
    await _export(ask, ask.intent(game))


@on(controls.Export)
async def export_control(ask: Exchange, click: controls.Export) -> None:
    await _export(ask, ask.intent(click.game))


async def _export(ask: Exchange, intent: Intent) -> None:
    game, me = await ask.club.ledger.find_started(intent), ask.interaction.client.user
    text = str(game.exported(computer_id=me.id if me else 0))
    file = discord.File(io.BytesIO(text.encode()), f"patchwork-{game.row.id}.txt")
    await ask.tell(f"The record of game {game.row.id}.", file)


@command(patchwork, "replay", "Step through a finished game, or get it as an animation")
@app_commands.describe(game=WHICH_GAME, animation="Get the whole game as a GIF")
async def replay(ask: Exchange, game: GameNumber = None, animation: bool = False) -> None:
    await (_animate(ask, ask.intent(game)) if animation else _replay(ask, ask.intent(game), 0))


@on(controls.Replay)
async def replay_control(ask: Exchange, click: controls.Replay) -> None:
    await _replay(ask, ask.intent(click.game), click.moves)


@on(controls.Animation)
async def animation_control(ask: Exchange, click: controls.Animation) -> None:
    await _animate(ask, ask.intent(click.game))


async def _replay(ask: Exchange, intent: Intent, moves: int) -> None:
    game, in_words = await ask.club.ledger.find_over(intent), await ask.in_words()
    await ask.draw(lambda: _frame(game, min(moves, len(game.history.effects)), in_words))


def _frame(game: Game, moves: int, in_words: bool) -> Page:
    row, total, who = game.row, len(game.history.effects), names.players(game.row)
    then = History.replayed(row, game.history.rows(stop=moves))
    page = Page(table.heading(game), *renderers.table(then.position, row.theme))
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
            controls.Replay(row.id, index, target),
            PRIMARY if label == "Next" else PLAIN,
            enabled=target != moves,
        )
        for index, (label, target) in enumerate(targets.items())
    ]
    return page.add(
        final.verdict(game) if moves == total else None,
        action_row(*steps),
        action_row(
            button("Animation", controls.Animation(row.id)),
            button("Review", controls.Review(row.id)),
            button("Export", controls.Export(row.id)),
        ),
    )


async def _animate(ask: Exchange, intent: Intent) -> None:
    ask.spend(20)
    game = await ask.club.ledger.find_over(intent)
    row = game.row
    await ask.draw(
        lambda: Page(
            table.heading(game),
            renderers.animation(game.history.record.positions(), row.winner, row.theme),
            final.verdict(game),
            action_row(button("Step through", controls.Replay(row.id, 0, 0))),
        )
    )
