"""The controls of the private planning board."""

from bot.features.planning import controls, pages
from bot.features.planning.rules import MOST_PATCHES, Plan
from bot.features.planning.service import Plans
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import placing
from bot.front.pages.controls import Try
from bot.front.routing import on
from bot.game.model.game import Game
from bot.game.model.pad import Pad, first_pad
from engine.fitting import Fitting
from engine.moves import Buy
from locales import tr, trn


@on(Try)
async def open_board(ctx: Context, click: Try) -> None:
    game, plan = await ctx.services.of(Plans).open(ctx.intent(click.game))
    await ctx.note_arrival(game)
    await _board(ctx, game, plan)


@on(controls.ShowPlan)
async def show_plan(ctx: Context, click: controls.ShowPlan) -> None:
    await _board(ctx, *await ctx.services.of(Plans).open(ctx.intent(click.game)), first=click.first)


@on(controls.TryPick)
async def pick(ctx: Context, click: controls.TryPick) -> None:
    game, plan = await ctx.services.of(Plans).open(ctx.intent(click.game))
    if fitting := await _in_hand(ctx, game, plan, click.patch):
        lies_at = plan.squares_of(click.patch)
        fitting = fitting.at(lies_at)
        pad = Pad.ARROWS if lies_at else first_pad(fitting)
        await ctx.draw(lambda: pages.in_hand(game, plan, fitting, pad))


@on(controls.TryFit)
async def fit(ctx: Context, click: controls.TryFit) -> None:
    game, plan = await ctx.services.of(Plans).open(ctx.intent(click.game))
    if fitting := await _in_hand(ctx, game, plan, click.patch):
        fitting, pad = placing.adjusted(fitting.at(click.ghost), click.how, click.value)
        await ctx.draw(lambda: pages.in_hand(game, plan, fitting, pad))


@on(controls.PlanKeep)
async def keep(ctx: Context, click: controls.PlanKeep) -> None:
    game, plan = await ctx.services.of(Plans).lay(ctx.intent(click.game), click.patch, click.ghost)
    if plan.squares_of(click.patch) == click.ghost:
        notice = pages.skip_notice(game, plan, click.patch)
        await _board(ctx, game, plan, pages.sheet_of(plan, click.patch), notice)
    elif fitting := await _in_hand(ctx, game, plan, click.patch):
        # Its squares have been covered meanwhile, which the picture then shows.
        await ctx.draw(lambda: pages.in_hand(game, plan, fitting.at(click.ghost), Pad.ARROWS))


@on(controls.PlanRemove)
async def remove(ctx: Context, click: controls.PlanRemove) -> None:
    await _board(ctx, *await ctx.services.of(Plans).remove(ctx.intent(click.game), click.patch))


@on(controls.PlanClear)
async def clear(ctx: Context, click: controls.PlanClear) -> None:
    await _board(ctx, *await ctx.services.of(Plans).clear(ctx.intent(click.game)))


@on(controls.PlanPlay, rank=Rank.MOVE)
async def play(ctx: Context, click: controls.PlanPlay) -> None:
    intent = ctx.intent(click.game, click.step)
    await ctx.show(await ctx.services.turns.play(intent, Buy(click.patch, click.ghost)))


async def _in_hand(ctx: Context, game: Game, plan: Plan, patch_id: int) -> Fitting | None:
    """If the patch can't be laid, this answers with the board and the reason."""
    if patch_id not in game.position.coming:
        notice = tr("⚠️ That patch has been bought meanwhile.")
    elif not plan.has_room_for(patch_id):
        notice = trn(
            "⚠️ A plan holds {count} patch. Remove one first.",
            "⚠️ A plan holds {count} patches. Remove one first.",
            MOST_PATCHES,
        )
    else:
        fitting = plan.fitting(game.position.variant.patch(patch_id), ranked=game.terms.suggestions)
        if fitting.fits:
            return fitting
        notice = tr("⚠️ There is no room left for patch {number}.", number=plan.number(patch_id))
    await _board(ctx, game, plan, pages.sheet_of(plan, patch_id), notice)
    return None


async def _board(
    ctx: Context, game: Game, plan: Plan, first: int = 0, notice: str | None = None
) -> None:
    await ctx.draw(lambda: pages.board(game, plan, first, notice))
