"""Takebacks, aborting, resigning, and what to do about a late opponent."""

import discord

from bot.front import controls
from bot.front.components import (
    GRAVE,
    action_row,
    button,
)
from bot.front.exchange import Exchange
from bot.front.page import Page
from bot.front.routing import command, on, patchwork
from bot.sessions.draft import Draft
from bot.sessions.game import Intent
from bot.sessions.requests import ABORT, UNDO

_UNKNOWN_MEMBER = 10007


@command(patchwork, "undo", "Ask to take back your last move")
async def undo(ask: Exchange) -> None:
    await ask.show(await ask.club.requests.undo(ask.intent()))


@on(controls.Undo)
async def undo_control(ask: Exchange, click: controls.Undo) -> None:
    await ask.show(await ask.club.requests.undo(ask.intent(click.game, click.step)))


@on(controls.AnswerUndo)
async def undo_answer(ask: Exchange, click: controls.AnswerUndo) -> None:
    await ask.show(
        await ask.club.requests.answer(ask.intent(click.game, click.step), UNDO, allow=click.allow)
    )


@command(
    patchwork, "abort", "End the game unrated: at once before both have moved, else by consent"
)
async def abort(ask: Exchange) -> None:
    await _abort(ask, ask.intent())


@on(controls.Abort)
async def abort_control(ask: Exchange, click: controls.Abort) -> None:
    await _abort(ask, ask.intent(click.game))


async def _abort(ask: Exchange, intent: Intent) -> None:
    game = await ask.club.ledger.find(intent)
    opponent = game.row.players[1 - Draft(game, 0).seat(ask.user)]
    left = opponent > 0 and await _has_left(ask, opponent)
    await ask.show(await ask.club.requests.abort(ask.intent(game.row.id), opponent_left=left))


async def _has_left(ask: Exchange, user: int) -> bool:
    """Departures are a privileged event, so the bot has to ask."""
    try:
        await ask.interaction.client.http.get_member(ask.guild, user)
    except discord.HTTPException as error:
        return error.code == _UNKNOWN_MEMBER
    return False


@on(controls.AnswerAbort)
async def abort_answer(ask: Exchange, click: controls.AnswerAbort) -> None:
    await ask.show(
        await ask.club.requests.answer(ask.intent(click.game, click.step), ABORT, allow=click.allow)
    )


@command(patchwork, "resign", "Give up this channel's game")
async def resign(ask: Exchange) -> None:
    await _confirm_resigning(ask, ask.intent())


@on(controls.Resign)
async def resign_control(ask: Exchange, click: controls.Resign) -> None:
    await _confirm_resigning(ask, ask.intent(click.game))


async def _confirm_resigning(ask: Exchange, intent: Intent) -> None:
    game = await ask.club.ledger.find(intent)
    Draft(game, 0).seat(ask.user)
    rated = ", and it counts for your rating" if game.row.rated else ""
    await ask.reply(
        Page(
            f"Resign game {game.row.id}? Your opponent wins{rated}.",
            action_row(
                button("Yes, resign", controls.ConfirmResign(game.row.id), GRAVE),
                button("Keep playing", controls.Dismiss()),
            ),
        )
    )


@on(controls.ConfirmResign)
async def resigned(ask: Exchange, click: controls.ConfirmResign) -> None:
    await ask.show(await ask.club.requests.resign(ask.intent(click.game)))


@on(controls.Dismiss)
async def dismiss(ask: Exchange, _: controls.Dismiss) -> None:
    await ask.reply(Page("All right, nothing changes."))


@on(controls.AnswerLate)
async def late(ask: Exchange, click: controls.AnswerLate) -> None:
    await ask.show(
        await ask.club.requests.judge_lateness(
            ask.intent(click.game, click.step), claim=click.claim
        )
    )
