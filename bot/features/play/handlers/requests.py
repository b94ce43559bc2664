"""Takebacks, pauses, aborting, resigning, and what to do about a late opponent."""

from functools import partial

from bot.features.play.controls import ConfirmResign, Resign
from bot.front.context import Context
from bot.front.pages import controls, questions, table
from bot.front.pages.components import action_row, confirmation
from bot.front.pages.page import Page
from bot.front.routing import command, on, patchwork
from bot.game.model.game import Game
from bot.game.model.turn import RequestKind
from bot.game.services.games import seat_at_table
from locales import N_, tr, trc


@on(controls.Undo)
async def undo(ctx: Context, click: controls.Undo) -> None:
    await ctx.show(await ctx.services.requests.undo(ctx.intent(click.game, click.step)))


@on(controls.Abort)
async def abort(ctx: Context, click: controls.Abort) -> None:
    await ctx.show(await ctx.app.abort(ctx.intent(click.game)))


@on(controls.Pause)
async def pause(ctx: Context, click: controls.Pause) -> None:
    kind = RequestKind.RESUME if click.resume else RequestKind.PAUSE
    await ctx.show(await ctx.services.requests.pause(ctx.intent(click.game), kind))


async def answer(kind: RequestKind, ctx: Context, click: controls.Answer) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(await ctx.services.requests.answer(intent, kind, allow=click.allow))


for _kind, _control in questions.ANSWERS.items():
    on(_control)(partial(answer, _kind))


@command(patchwork, "resign", N_("Give up this channel's game"))
async def resign(ctx: Context) -> None:
    game = await ctx.services.games.find(ctx.intent())
    page = _ask_to_resign(game, ctx.user)
    # Abort is on the table, which may be out of reach: deleted, where the bot may no longer post.
    if not (game.is_daily or game.in_tournament or game.history.damaged):
        page.add("-# " + tr("Or end it with no winner:"), action_row(table.abort_button(game)))
    await ctx.reply(page)


@on(Resign)
async def resign_control(ctx: Context, click: Resign) -> None:
    await ctx.reply(_ask_to_resign(await ctx.services.games.find(ctx.intent(click.game)), ctx.user))


def _ask_to_resign(game: Game, user: int) -> Page:
    seat_at_table(game, user)
    if game.history.damaged:
        return Page(*table.damaged(game))
    agree = trc("control", "Yes, resign")
    answers = confirmation(agree, ConfirmResign(game.id), trc("control", "Keep playing"))
    return Page(questions.before_resigning(game), answers)


@on(ConfirmResign)
async def resigned(ctx: Context, click: ConfirmResign) -> None:
    await ctx.show(await ctx.services.requests.resign(ctx.intent(click.game)))


@on(controls.Dismiss)
async def dismiss(ctx: Context, _: controls.Dismiss) -> None:
    await ctx.reply(Page(tr("All right, nothing changes.")))


@on(controls.ShowUp)
async def show_up(ctx: Context, click: controls.ShowUp) -> None:
    await ctx.show(await ctx.services.requests.show_up(ctx.intent(click.game)))


@on(controls.AnswerLate)
async def late(ctx: Context, click: controls.AnswerLate) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(await ctx.services.requests.answer_lateness(intent, claim=click.claim))
