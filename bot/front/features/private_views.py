"""Private views of a live game: the More panel, the circle, and trying a patch."""

from functools import partial

import renderers
from bot.front import controls
from bot.front.components import (
    GRAVE,
    MENU_LIMIT,
    Item,
    action_row,
    button,
    menu,
    option,
)
from bot.front.exchange import Exchange
from bot.front.layouts import placing, table
from bot.front.page import Page
from bot.front.routing import command, on, patchwork
from bot.sessions.draft import Draft
from bot.sessions.game import Game, Intent
from bot.words import names, spoken
from engine.fitting import Fitting
from engine.position import OFFER_SIZE


@on(controls.More)
async def more(ask: Exchange, click: controls.More) -> None:
    game, in_words = (
        await ask.club.ledger.find_started(ask.intent(click.game)),
        await ask.in_words(),
    )
    await ask.draw(lambda: _more(game, game.live and ask.user in game.row.players, in_words))


def _more(game: Game, playing: bool, in_words: bool) -> Page:
    row = game.row
    page = Page(table.heading(game), *renderers.table(game.position, row.theme))
    page.add(spoken.table(game.position, names.players(row)) if in_words else None)
    if playing:
        own = [button("Try a patch", controls.Try(row.id, 0))]
        if row.level:
            own.append(button("Hint", controls.Hint(row.id)))
        page.add(
            action_row(
                *own,
                button("Undo", controls.Undo(row.id, row.step), enabled=row.takebacks),
                button("Abort", controls.Abort(row.id)),
                button("Resign", controls.Resign(row.id), GRAVE),
            )
        )
    return page.add(
        action_row(
            button("Circle", controls.Circle(row.id)),
            button("Repost", controls.Repost(row.id)),
            button("Export", controls.Export(row.id)),
            button("Settings", controls.Settings()),
            button("Help", controls.Help()),
        )
    )


@command(patchwork, "circle", "See every patch that is still to come")
async def circle(ask: Exchange) -> None:
    await _circle(ask, ask.intent())


@on(controls.Circle)
async def circle_control(ask: Exchange, click: controls.Circle) -> None:
    await _circle(ask, ask.intent(click.game))


async def _circle(ask: Exchange, intent: Intent) -> None:
    game, in_words = await ask.club.ledger.find_started(intent), await ask.in_words()
    await ask.draw(
        lambda: Page(
            "**The circle**, which holds every patch still to come. The first three are on offer.",
            renderers.circle(game.position, game.row.theme),
            spoken.circle(game.position) if in_words else None,
        )
    )


@command(patchwork, "try", "Try any coming patch on your quilt, in private")
async def try_patch(ask: Exchange) -> None:
    await _try(ask, ask.intent(), 0)


@on(controls.Try)
async def try_control(ask: Exchange, click: controls.Try) -> None:
    await _try(ask, ask.intent(click.game), click.patch)


@on(controls.TryPick)
async def try_pick(ask: Exchange, click: controls.TryPick) -> None:
    await _try(ask, ask.intent(click.game), click.patch)


@on(controls.TryFit)
async def try_fit(ask: Exchange, click: controls.TryFit) -> None:
    await _try(ask, ask.intent(click.game), click.patch, click.ghost, click.how.word, click.value)


async def _try(
    ask: Exchange, intent: Intent, patch_id: int, ghost: int = 0, how: str = "", value: int = 0
) -> None:
    game, in_words = await ask.club.ledger.find(intent), await ask.in_words()
    seat, position = Draft(game, 0).seat(ask.user), game.position
    coming = position.circle + position.as_seen().reserve
    if not coming:
        await ask.tell("The circle is empty, so there is nothing left to try.")
        return
    patch = position.variant.patch(patch_id if patch_id in coming else coming[0])
    fitting = Fitting(position, seat, patch, game.row.suggestions).at(ghost)
    fitting = fitting.adjusted(how, value) if fitting.fits else fitting
    await ask.draw(lambda: _try_out(game, fitting, coming, in_words))


def _try_out(game: Game, fitting: Fitting, coming: tuple[int, ...], in_words: bool) -> Page:
    row, position, patch = game.row, game.position, fitting.patch
    page = Page(
        renderers.preview(position, fitting.seat, patch, fitting.ghost, row.theme),
        f"**Just trying** ({spoken.price(patch)}). Only you see this, and nothing is sewn.",
        spoken.free_squares(position, fitting.seat) if in_words else None,
        placing.whereabouts(fitting, in_words),
        *_patch_menus(game, coming, in_words),
    )
    if fitting.ghost:
        base = partial(controls.TryFit, row.id, patch.id, fitting.ghost)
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
            controls.TryPick(game.row.id, start, 0),
            options[start : start + MENU_LIMIT],
        )
        for start in range(0, len(options), MENU_LIMIT)
    ]
