"""Share: a player shows their review to their opponent, or to the channel."""

from bot.features.coach.controls import Audience, ShareReview
from bot.features.coach.handlers.reviews import find, review_of
from bot.features.coach.pages import lesson
from bot.features.coach.refusals import OpponentUnreachable
from bot.features.coach.rules import Review, Source, SourceKind
from bot.features.coach.service.reviews import Reviews
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.drawing import VIEWS
from bot.front.pages.page import Page
from bot.front.routing import on
from bot.game.model.game import Game
from bot.game.model.posts import new_nonce
from bot.game.model.settings import DirectAlerts
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import NotAPlayer
from locales import speaking, tr


@on(ShareReview, rank=Rank.EXTRA)
async def share(ctx: Context, click: ShareReview) -> None:
    reviewed = await find(ctx, Source(SourceKind.PLAYED, click.game))
    game = reviewed.game
    if game is None or (seat := reviewed.seat_of(ctx.user)) is None:
        raise NotAPlayer
    opponent = game.users[1 - seat]
    audiences = [Audience.OPPONENT] * bool(opponent)
    audiences += [Audience.CHANNEL] * (ctx.server is not None or ctx.guest)
    if click.to not in (Audience.UNCHOSEN, *audiences):
        raise UnknownControl
    review = await review_of(ctx, reviewed)
    if click.to is Audience.UNCHOSEN:
        await ctx.reply(lesson.where_to_share(review, game.id, audiences))
        return
    ctx.spend(20)
    if click.to is Audience.OPPONENT and opponent:
        await _send(ctx, review, seat, opponent)
    else:
        await _post(ctx, review, game, seat)


async def _laid_out(ctx: Context, review: Review, seat: int, *, leads_on: bool) -> Page:
    has_board = ctx.app.site is not None
    return await VIEWS.draw(
        lambda: lesson.shared(review, seat, leads_on=leads_on, has_board=has_board)
    )


async def _post(ctx: Context, review: Review, game: Game, seat: int) -> None:
    ctx.venue.check_channel(ctx.intent(), await ctx.services.servers.settings(ctx.server))
    stored = await ctx.services.games.load(game.id)
    here = game.scope.server == ctx.server if ctx.server else stored.table_in(ctx.channel)
    await ctx.services.of(Reviews).claim_post(ctx.intent(game.id), seat)
    with speaking(await ctx.public_voice()):
        leads_on = bool(here) and not stored.is_private
        await ctx.publish(await _laid_out(ctx, review, seat, leads_on=leads_on))


async def _send(ctx: Context, review: Review, seat: int, opponent: int) -> None:
    if (await ctx.services.members.preferences(opponent)).direct_alerts is DirectAlerts.NEVER:
        raise OpponentUnreachable
    game_id = review.reviewed.source.number
    async with ctx.services.of(Reviews).sending(game_id, seat):
        with speaking(await ctx.app.languages.of_person(opponent)):
            page = await _laid_out(ctx, review, seat, leads_on=True)
            # Without a notification, so that it disturbs nobody's quiet hours.
            body = await ctx.app.display_names.fill(page.body().silent(), ctx.server)
        try:
            nonce = new_nonce("review", game_id, seat)
            await ctx.app.platform.direct_messages.send(opponent, body, nonce)
        except Undelivered:
            raise OpponentUnreachable from None
    await ctx.tell(tr("Your opponent has the review in a direct message."))
