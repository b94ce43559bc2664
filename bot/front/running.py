"""Running a handler: admitting its action, and answering whatever stops it."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot import metrics
from bot.db.errors import Repeated, Unavailable
from bot.front.context import Context
from bot.front.interactions import apologies, venues
from bot.front.interactions.refusals import DoubleTap, UnknownControl
from bot.front.pages import table
from bot.front.pages.control import Control, Gesture
from bot.front.pages.escaping import quoted_back
from bot.front.pages.page import Page
from bot.front.transport.failures import RequestFailed
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import (
    GameIsOver,
    GamesInThreads,
    MissingPermissions,
    NoGame,
    NotAPlayer,
    NotSeen,
    NotYourTurn,
    TableBehind,
    TableOutdated,
    TooFast,
)
from bot.game.words.refusals import REFUSED, Refused, worded
from locales import speaking, tr

log = logging.getLogger(__name__)


async def run(
    ctx: Context, handler: Callable[[], Awaitable[None]], tapped: Control | None = None
) -> None:
    """Run the handler of a command or a tap, and word whatever stops it."""
    outcome = "unanswered"
    try:
        if ctx.app.tasks.closing:
            return
        ctx.app.tasks.track_current()
        gesture = tapped.gesture if tapped else Gesture.NONE
        double_tap = not ctx.app.gestures.note(ctx.intent(), gesture, tapped)
        admitted = ctx.app.floods.admit(ctx.user, ctx.place)
        ctx.app.languages.hear_server(ctx.interaction)
        with speaking(await ctx.app.languages.of_sender(ctx.interaction)):
            if admitted and double_tap:
                outcome = "refused"
                await _refuse(ctx, DoubleTap())
            elif admitted:
                outcome = await _outcome_of(ctx, handler)
            else:
                outcome = "flood"
                await _refuse(ctx, TooFast())
    except Undelivered as error:
        log.warning("%s: Discord didn't take the answer: %r", ctx.about, error)
    finally:
        ctx.responder.close()
        metrics.ACTIONS.labels(outcome).inc()


async def _outcome_of(ctx: Context, handler: Callable[[], Awaitable[None]]) -> str:
    try:
        await handler()
    except Repeated:
        return "repeated"  # whoever made the action answers it
    except REFUSED as refusal:
        await _refuse(ctx, refusal)
        return "refused"
    except Unavailable as error:
        log.error("%s: the database is unavailable: %s", ctx.about, error)
        await ctx.tell(tr(apologies.UNAVAILABLE))
        return "unavailable"
    except Exception as error:
        # Status 400 means that the bot built a bad message, which is a bug like any other.
        bad_message = isinstance(error, RequestFailed) and error.status == 400
        if isinstance(error, Undelivered) and not bad_message:
            raise
        reference = secrets.token_hex(4)
        log.exception("%s: unexpected error, reference %s", ctx.about, reference)
        with suppress(Undelivered):
            await ctx.tell(tr(apologies.UNEXPECTED, reference=reference))
        return "error"
    return "done"


async def _refuse(ctx: Context, refusal: Refused) -> None:
    if ctx.responder.clicked is None:
        ctx.app.refused[ctx.user, ctx.channel] = True
    # There, this interaction may be the only means to bring a table up to date.
    only_means = ctx.guest or ctx.responder.on_private_table
    only_means |= isinstance(refusal, GameIsOver) and ctx.server is None
    match refusal:
        case NotYourTurn(game=game_id) if game_id:
            await _offer_views(ctx, refusal, game_id)
            return
        case NotAPlayer() if watched := ctx.responder.clicked_table_of:
            await _offer_views(ctx, refusal, watched)
            return
        case UnknownControl() if await _renew_clicked_table(ctx):
            return
        case TableOutdated() if only_means:
            if await _renew_table(ctx, refusal):
                return
        case TableBehind(game=game_id):
            # The table may be what is behind, after a crash or a failed edit.
            catching_up = ctx.app.runtime.delivery.catch_up(game_id, ctx.channel)
            ctx.app.tasks.spawn(ctx.about, catching_up)
            if isinstance(refusal, NotSeen) and (lacking := ctx.venue.lacking):
                refusal = MissingPermissions(permissions=lacking)
        case GamesInThreads(own=own, others=others):
            visible = (*venues.public_threads(ctx.interaction, others),)
            refusal = GamesInThreads(own=own, others=visible) if own or visible else NoGame()
    await ctx.tell(worded(refusal, escape=quoted_back))


async def _offer_views(ctx: Context, refusal: NotYourTurn | NotAPlayer, game_id: int) -> None:
    """On a shared table, any control of the mover's leads anyone else to views of their own."""
    game = (await ctx.services.games.load(game_id)).game
    views = table.views_while_waiting(game, playing=ctx.user in game.users)
    await ctx.add_page(Page(refusal.worded(escape=quoted_back), views if game.live else None))
    with suppress(Unavailable, *REFUSED):
        await ctx.note_arrival(game)


async def _renew_table(ctx: Context, refusal: TableOutdated) -> bool:
    game = refusal.game if isinstance(refusal, NotSeen) else ctx.responder.clicked_table_of
    note = tr(apologies.RENEWED) if isinstance(refusal, TableBehind) else None
    return await _redraw(ctx, game, note or refusal.worded(escape=quoted_back))


async def _renew_clicked_table(ctx: Context) -> bool:
    """A control that isn't understood makes no move, and brings its table up to date."""
    clicked = None if ctx.responder.on_private_table else ctx.responder.clicked or 0
    with suppress(Unavailable):
        game = await ctx.services.games.shown_in(ctx.intent(), clicked)
        ctx.responder.clicked_table_of = game
        return await _redraw(ctx, game, tr(apologies.CONTROL_RENEWED))
    return False


async def _redraw(ctx: Context, game: int | None, note: str) -> bool:
    """Answer with a game's table as it stands. Return False if that can't be done."""
    if game is None:
        return False
    try:
        change = await ctx.services.posts.redraw(ctx.intent(game))
    except (Repeated, Unavailable, *REFUSED):
        return False
    await ctx.show(change, note=note)
    return True
