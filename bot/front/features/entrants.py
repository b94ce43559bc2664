"""A tournament's controls, through which players take part."""

from bot.front import controls
from bot.front.components import GRAVE, action_row, button
from bot.front.context import Context
from bot.front.inert import typed_text
from bot.front.layouts import event_board
from bot.front.page import Page
from bot.front.routing import on
from bot.model.refusals import Refusal, Why
from bot.model.tournaments.match import State
from bot.model.tournaments.tournament import Stage
from bot.words import tournaments as words
from locales import tr, trc


@on(controls.JoinEvent)
async def join(ctx: Context, click: controls.JoinEvent) -> None:
    await _join(ctx, click.event)


@on(controls.CheckIn)
async def check_in(ctx: Context, click: controls.CheckIn) -> None:
    await _join(ctx, click.event)


async def _join(ctx: Context, event_id: int) -> None:
    ctx.spend(2)
    event = await ctx.services.tournaments.join(ctx.intent(), ctx.venue, event_id)
    await ctx.remember_language()
    ctx.app.runtime.director.wake(event.id)
    title, then = typed_text(event.title), tr("I'll ping you in your match's thread.")
    if event.stage is Stage.CHECK_IN:
        await ctx.tell(" ".join([tr("✅ You are checked in for **{event}**.", event=title), then]))
    else:
        joined = tr("You have joined **{event}**.", event=title)
        await ctx.tell(" ".join([joined, event_board.start_line(event), then]))


@on(controls.LeaveEvent)
async def leave(ctx: Context, click: controls.LeaveEvent) -> None:
    ctx.spend(2)
    event = await ctx.services.tournaments.leave(ctx.intent(), click.event, sure=click.sure)
    ctx.app.runtime.director.wake(event.id)
    title = typed_text(event.title)
    if click.sure or event.signing_up:
        await ctx.reply(Page(tr("You have left **{event}**.", event=title)))
        return
    question = tr(
        "Leave **{event}**? You resign any game under way, and can't come back. Your results so "
        "far stand.",
        event=title,
    )
    answers = action_row(
        button(trc("control", "Yes, leave"), controls.LeaveEvent(event.id, True), GRAVE),
        button(trc("control", "Stay"), controls.Dismiss()),
    )
    await ctx.reply(Page(question, answers))


@on(controls.OwnMatch)
async def own_match(ctx: Context, click: controls.OwnMatch) -> None:
    event = await ctx.services.tournaments.find(ctx.intent(), click.event)
    player = event.playing(ctx.user)
    match = next((m for m in event.matches_in(event.round) if player in m.players), None)
    lines = [words.match_line(event, match) if match else tr("You have no match in this round.")]
    if match and match.state is State.OPEN:
        until = ctx.app.platform.tournaments.threads_wait_until(event.server)
        if until is not None and not any(leg.thread for leg in match.legs):
            lines.append(event_board.waiting_for_threads(until))
        elif not match.legs:
            lines.append(tr("It begins in a moment, and I'll ping you."))
    elif event.round < event.rounds:
        lines.append(tr("I'll ping you when your next match begins, once this round has ended."))
    await ctx.tell("\n".join(lines))


@on(controls.EventPage)
async def event_page(ctx: Context, click: controls.EventPage) -> None:
    ctx.spend(2)
    event = await ctx.services.tournaments.find(ctx.intent(), click.event)
    if not event.round:
        raise Refusal(Why.EVENT_NOT_BEGUN)
    view = await ctx.app.platform.tournaments.view(event, click.round, click.page)
    await ctx.draw(lambda: event_board.private_page(view))
