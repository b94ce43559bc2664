"""Private views of a live game: the More panel, the circle, and trying a patch."""

import renderers
from bot.front import controls
from bot.front.controls import GRAVE, MENU_LIMIT, Item, control
from bot.front.exchange import Exchange
from bot.front.layouts import placing, table
from bot.front.page import Page
from bot.front.routing import command, on, patchwork
from bot.front.words import names, spoken
from bot.sessions.draft import Draft
from bot.sessions.game import Game, Intent
from engine.fitting import Fitting
from engine.position import OFFER_SIZE


@on("more")
async def more(ask: Exchange, game_id: int) -> None:
    game, in_words = await ask.club.ledger.find_started(ask.intent(game_id)), await ask.in_words()
    await ask.draw(lambda: _more(game, game.live and ask.user in game.row.players, in_words))


def _more(game: Game, playing: bool, in_words: bool) -> Page:
    row = game.row
    page = Page(table.heading(game), *renderers.table(game.position, row.theme))
    page.add(spoken.table(game.position, names.players(row)) if in_words else None)
    if playing:
        own = [controls.button("Try a patch", control("try", row.id, 0))]
        if row.level:
            own.append(controls.button("Hint", control("hint", row.id)))
        page.add(
            controls.row(
                *own,
                controls.button("Undo", control("undo", row.id, row.step), enabled=row.takebacks),
                controls.button("Abort", control("abort", row.id)),
                controls.button("Resign", control("resign", row.id), GRAVE),
            )
        )
    return page.add(
        controls.row(
            controls.button("Circle", control("circle", row.id)),
            controls.button("Repost", control("board", row.id)),
            controls.button("Export", control("export", row.id)),
            controls.button("Settings", control("settings")),
            controls.button("Help", control("help")),
        )
    )


@command(patchwork, "circle", "See every patch that is still to come")
async def circle(ask: Exchange) -> None:
    await _circle(ask, ask.intent())


@on("circle")
async def circle_control(ask: Exchange, game: int) -> None:
    await _circle(ask, ask.intent(game))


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


@on("try")
async def try_control(ask: Exchange, game: int, patch: int) -> None:
    await _try(ask, ask.intent(game), patch)


@on("try-pick")
async def try_pick(ask: Exchange, game: int, _menu: int, patch: int) -> None:
    await _try(ask, ask.intent(game), patch)


@on("try-fit")
async def try_fit(ask: Exchange, game: int, patch: int, ghost: int, how: int, value: int) -> None:
    await _try(ask, ask.intent(game), patch, ghost, placing.adjustment(how), value)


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
        base = control("try-fit", row.id, patch.id, fitting.ghost)
        page.add(controls.row(*placing.steppers(fitting, base)))
        page.extend(placing.adjusters(fitting, base, in_words))
    return page


def _patch_menus(game: Game, coming: tuple[int, ...], in_words: bool) -> list[Item]:
    options = []
    for place, patch in enumerate(map(game.position.variant.patch, coming), 1):
        waiting = place > len(game.position.circle)
        name = "Blue" if waiting else f"{place}{' (on offer)' if place <= OFFER_SIZE else ''}"
        label = f"{name}: {spoken.outline(patch.shape, in_words)}"
        options.append(controls.option(label, patch.id, spoken.price(patch)))
    return [
        controls.menu(
            "Try a later patch" if start else "Try another patch",
            control("try-pick", game.row.id, start, 0),
            options[start : start + MENU_LIMIT],
        )
        for start in range(0, len(options), MENU_LIMIT)
    ]
