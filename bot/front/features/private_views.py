"""Private views of a game: the More panel, and the circle."""

import renderers
from bot.front import controls
from bot.front.components import GRAVE, action_row, button, close_button
from bot.front.context import Context
from bot.front.controls import AsideView
from bot.front.layouts import finding
from bot.front.layouts.fixture import standings_button
from bot.front.layouts.table import hint_button
from bot.front.page import Page
from bot.front.routing import ROUTES, command, on, patchwork
from bot.model.game import Game
from bot.model.intent import Intent
from bot.services.games import readable
from bot.words import names, spoken
from engine.position import Position
from locales import N_, tr, trc, trn


@on(controls.More)
async def more(ctx: Context, click: controls.More) -> None:
    game = readable(await ctx.services.games.find_started(ctx.intent(click.game)))
    await ctx.note_arrival(game)
    in_words = await ctx.in_words()
    await ctx.draw(lambda: _more(game, game.seat_of(ctx.user) if game.live else None, in_words))


@on(controls.Aside)
async def aside(ctx: Context, click: controls.Aside) -> None:
    views = {
        AsideView.TRY: controls.Try(click.game, 0),
        AsideView.LOG: controls.Log(click.game, 0),
        AsideView.MORE: controls.More(click.game),
    }
    await ROUTES[type(views[click.view])].handler(ctx, views[click.view])


def _more(game: Game, seat: int | None, in_words: bool) -> Page:
    """`seat` is that of a player whose game is live."""
    playing = seat is not None
    position = game.position
    known = game.history.sewn_before(game.history.news_from)
    page = Page(names.heading(game), renderers.overview(position, game.terms.theme, known=known))
    page.add(spoken.table(position, names.players(game)) if in_words else None)
    views = [
        button(trc("control", "Log"), controls.Log(game.id, 0)),
        button(trc("control", "Circle"), controls.Circle(game.id)),
    ]
    if playing:
        views.insert(0, button(trc("control", "Try"), controls.Try(game.id, 0)))
        if game.level and not game.is_daily:
            views.append(hint_button(game))
    page.add(action_row(*views))
    if game.is_daily:
        resign = button(trc("control", "Resign"), controls.Resign(game.id), GRAVE, enabled=playing)
        settings = button(trc("control", "Settings"), controls.Settings())
        return page.add(action_row(resign, settings, close_button()))
    if playing and (fixture := game.origin.fixture):
        resign = button(trc("control", "Resign"), controls.Resign(game.id), GRAVE)
        page.add(action_row(standings_button(fixture), resign))
    elif playing:
        undo, pause = controls.Undo(game.id, game.turn.step), controls.Pause(game.id, False)
        can_undo = seat is not None and game.can_undo(seat)
        page.add(
            action_row(
                button(trc("control", "Undo"), undo, enabled=can_undo),
                button(trc("control", "Pause"), pause, enabled=not game.clock.paused),
                button(trc("control", "Abort"), controls.Abort(game.id)),
                button(trc("control", "Resign"), controls.Resign(game.id), GRAVE),
            )
        )
    avoid = [finding.avoid_button(game)] if game.from_queue else []
    return page.add(
        action_row(
            button(trc("control", "Repost"), controls.Repost(game.id)),
            button(trc("control", "Export"), controls.Export(game.id)),
            button(trc("control", "Settings"), controls.Settings()),
        ),
        action_row(*avoid, button(trc("control", "Help"), controls.Help()), close_button()),
    )


@on(controls.Close)
async def close(ctx: Context, _: controls.Close) -> None:
    await ctx.close_panel()


@command(patchwork, "circle", N_("See every patch that is still to come"))
async def circle(ctx: Context) -> None:
    await _circle(ctx, ctx.intent())


@on(controls.Circle)
async def circle_control(ctx: Context, click: controls.Circle) -> None:
    await _circle(ctx, ctx.intent(click.game))


async def _circle(ctx: Context, intent: Intent) -> None:
    game, in_words = readable(await ctx.services.games.find_started(intent)), await ctx.in_words()
    await ctx.note_arrival(game)
    await ctx.draw(
        lambda: Page(
            tr("**The circle** holds every patch still to come. The first three are on offer.")
            if in_words
            else tr(
                "**The circle** holds every patch still to come. The first three are on offer. "
                "Under each stand its cost, time and income."
            ),
            _about_the_blue(game.position) if game.position.reserve else None,
            renderers.circle(game.position, game.terms.theme),
            spoken.circle(game.position) if in_words else None,
            action_row(close_button()),
        )
    )


def _about_the_blue(position: Position) -> str:
    return trn(
        "The waiting blue patches join, shuffled, when {count} other is left.",
        "The waiting blue patches join, shuffled, when {count} others are left.",
        position.variant.reserve_joins_at,
    )
