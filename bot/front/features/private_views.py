"""Private views of a live game: the More panel, the circle, and trying a patch."""

from functools import partial

import renderers
from bot.front import controls
from bot.front.components import GRAVE, MENU_LIMIT, Item, action_row, button, menu, option
from bot.front.context import Context
from bot.front.layouts import placing
from bot.front.page import Page
from bot.front.routing import command, on, patchwork
from bot.model.game import Game
from bot.model.intent import Intent
from bot.services.games import readable, seat_at_table
from bot.words import names, spoken
from engine.fitting import Fitting
from engine.position import OFFER_SIZE


@on(controls.More)
async def more(ctx: Context, click: controls.More) -> None:
    game = readable(await ctx.services.games.find_started(ctx.intent(click.game)))
    in_words = await ctx.in_words()
    await ctx.draw(lambda: _more(game, game.live and ctx.user in game.users, in_words))


def _more(game: Game, playing: bool, in_words: bool) -> Page:
    page = Page(names.heading(game), *renderers.table(game.position, game.terms.theme))
    page.add(spoken.table(game.position, names.players(game)) if in_words else None)
    if playing:
        own = [button("Try a patch", controls.Try(game.id, 0))]
        if game.level:
            own.append(button("Hint", controls.Hint(game.id)))
        page.add(
            action_row(
                *own,
                button(
                    "Undo", controls.Undo(game.id, game.turn.step), enabled=game.terms.takebacks
                ),
                button("Abort", controls.Abort(game.id)),
                button("Resign", controls.Resign(game.id), GRAVE),
            )
        )
    return page.add(
        action_row(
            button("Circle", controls.Circle(game.id)),
            button("Repost", controls.Repost(game.id)),
            button("Export", controls.Export(game.id)),
            button("Settings", controls.Settings()),
            button("Help", controls.Help()),
        )
    )


@command(patchwork, "circle", "See every patch that is still to come")
async def circle(ctx: Context) -> None:
    await _circle(ctx, ctx.intent())


@on(controls.Circle)
async def circle_control(ctx: Context, click: controls.Circle) -> None:
    await _circle(ctx, ctx.intent(click.game))


async def _circle(ctx: Context, intent: Intent) -> None:
    game, in_words = readable(await ctx.services.games.find_started(intent)), await ctx.in_words()
    await ctx.draw(
        lambda: Page(
            "**The circle**, which holds every patch still to come. The first three are on offer.",
            renderers.circle(game.position, game.terms.theme),
            spoken.circle(game.position) if in_words else None,
        )
    )


@command(patchwork, "try", "Try any coming patch on your quilt, in private")
async def try_patch(ctx: Context) -> None:
    await _try(ctx, ctx.intent(), 0)


@on(controls.Try)
async def try_control(ctx: Context, click: controls.Try) -> None:
    await _try(ctx, ctx.intent(click.game), click.patch)


@on(controls.TryPick)
async def try_pick(ctx: Context, click: controls.TryPick) -> None:
    await _try(ctx, ctx.intent(click.game), click.patch)


@on(controls.TryFit)
async def try_fit(ctx: Context, click: controls.TryFit) -> None:
    await _try(ctx, ctx.intent(click.game), click.patch, click.ghost, click.how.word, click.value)


async def _try(
    ctx: Context, intent: Intent, patch_id: int, ghost: int = 0, how: str = "", value: int = 0
) -> None:
    game, in_words = readable(await ctx.services.games.find(intent)), await ctx.in_words()
    seat, position = seat_at_table(game, ctx.user), game.position
    coming = position.circle + position.as_seen().reserve
    if not coming:
        await ctx.tell("The circle is empty, so there is nothing left to try.")
        return
    patch = position.variant.patch(patch_id if patch_id in coming else coming[0])
    fitting = Fitting(position, seat, patch, game.terms.suggestions).at(ghost)
    fitting = fitting.adjusted(how, value) if fitting.fits else fitting
    await ctx.draw(lambda: _try_out(game, fitting, coming, in_words))


def _try_out(game: Game, fitting: Fitting, coming: tuple[int, ...], in_words: bool) -> Page:
    position, patch = game.position, fitting.patch
    page = Page(
        renderers.preview(position, fitting.seat, patch, fitting.ghost, game.terms.theme),
        f"**Just trying** ({spoken.price(patch)}). Only you see this, and nothing is sewn.",
        spoken.free_squares(position, fitting.seat) if in_words else None,
        placing.whereabouts(fitting, in_words),
        *_patch_menus(game, coming, in_words),
    )
    if fitting.ghost:
        base = partial(controls.TryFit, game.id, patch.id, fitting.ghost)
        page.add(action_row(*placing.steppers(fitting, base)))
        page.extend(placing.adjusters(fitting, base, in_words))
    return page


def _patch_menus(game: Game, coming: tuple[int, ...], in_words: bool) -> list[Item]:
    options = []
    for place, patch in enumerate(map(game.position.variant.patch, coming), 1):
        waiting = place > len(game.position.circle)
        name = "Blue" if waiting else f"{place}{' (on offer)' if place <= OFFER_SIZE else ''}"
        label = f"{name}: {spoken.outline(patch.shape, in_words)}"
        options.append(option(label, patch.id, spoken.price(patch)))
    return [
        menu(
            "Try a later patch" if start else "Try another patch",
            controls.TryPick(game.id, start, 0),
            options[start : start + MENU_LIMIT],
        )
        for start in range(0, len(options), MENU_LIMIT)
    ]
