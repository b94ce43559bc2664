"""A tournament's controls, through which players take part."""

from bot.features.tournaments import controls, words
from bot.features.tournaments.feature import TournamentFeature
from bot.features.tournaments.pages import board, results, season
from bot.features.tournaments.pages.pictures import View
from bot.features.tournaments.refusals import NoSuchTournament, TournamentNotBegun
from bot.features.tournaments.rules.match import State
from bot.features.tournaments.rules.tournament import Stage
from bot.features.tournaments.service.tournaments import Tournaments
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.pages.components import confirmation
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Page
from bot.front.routing import on
from locales import tr, trc


async def join(ctx: Context, click: controls.OfTournament) -> None:
    ctx.spend(2)
    tournaments = ctx.services.of(Tournaments)
    found = await tournaments.find(ctx.intent(), click.tournament)
    if not venues.sees(ctx.interaction, found.channel):
        raise NoSuchTournament
    tournament = await tournaments.join(ctx.intent(), ctx.venue, found.id)
    await ctx.remember_language()
    ctx.app.feature(TournamentFeature).chores.wake(tournament.id)
    title = typed_text(tournament.title)
    then = tr("I'll ping you in your match's thread.")
    if tournament.stage is Stage.CHECK_IN:
        await ctx.tell(" ".join([tr("✅ You are checked in for **{event}**.", event=title), then]))
    else:
        joined = tr("You have joined **{event}**.", event=title)
        await ctx.tell(" ".join([joined, board.start_line(tournament), then]))


on(controls.JoinTournament)(join)
on(controls.CheckIn)(join)


@on(controls.LeaveTournament)
async def leave(ctx: Context, click: controls.LeaveTournament) -> None:
    ctx.spend(2)
    tournaments = ctx.services.of(Tournaments)
    tournament = await tournaments.leave(ctx.intent(), click.tournament, sure=click.sure)
    ctx.app.feature(TournamentFeature).chores.wake(tournament.id)
    title = typed_text(tournament.title)
    if click.sure or tournament.signing_up:
        await ctx.reply(Page(tr("You have left **{event}**.", event=title)))
        return
    question = tr(
        "Leave **{event}**? You resign any game under way, and can't come back. Your results so "
        "far stand.",
        event=title,
    )
    sure = controls.LeaveTournament(tournament.id, True)
    answers = confirmation(trc("control", "Yes, leave"), sure, trc("control", "Stay"))
    await ctx.reply(Page(question, answers))


@on(controls.OwnMatch)
async def own_match(ctx: Context, click: controls.OwnMatch) -> None:
    tournament = await ctx.services.of(Tournaments).find(ctx.intent(), click.tournament)
    player = tournament.playing(ctx.user)
    messages = ctx.app.feature(TournamentFeature).messages
    until = messages.threads_wait_until(tournament.server)
    if tournament.ends_at:
        view = await messages.view(tournament, 0, tournament.entrants[player].division)
        waits = any(player in m.players and not m.has_thread for m in tournament.open_matches)
        waiting = board.waiting_for_threads(until) if until and waits else None
        await ctx.draw(lambda: season.page(view, player, waiting))
        return
    match = next((m for m in tournament.matches_in(tournament.round) if player in m.players), None)
    lines = [
        words.match_line(tournament, match) if match else tr("You have no match in this round.")
    ]
    if match and match.state is State.OPEN:
        if until is not None and not match.has_thread:
            lines.append(board.waiting_for_threads(until))
        elif not match.legs:
            lines.append(tr("It begins in a moment, and I'll ping you."))
    elif tournament.round < tournament.rounds:
        lines.append(tr("I'll ping you when your next match begins, once this round has ended."))
    await ctx.tell("\n".join(lines))


@on(controls.ShowStandings)
async def show_standings(ctx: Context, click: controls.ShowStandings) -> None:
    view = await _view(ctx, click)
    await ctx.draw(lambda: results.standings(view))


@on(controls.ShowRound)
async def show_round(ctx: Context, click: controls.ShowRound) -> None:
    await ctx.reply(results.round_page(await _view(ctx, click)))


async def _view(ctx: Context, click: controls.OfPage) -> View:
    ctx.spend(2)
    tournament = await ctx.services.of(Tournaments).find(ctx.intent(), click.tournament)
    if not tournament.round:
        raise TournamentNotBegun
    messages = ctx.app.feature(TournamentFeature).messages
    return await messages.view(tournament, click.round, click.page)
