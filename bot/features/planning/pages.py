"""The private planning board, and one of its patches in hand."""

from functools import partial

import renderers
from bot.features.planning import controls
from bot.features.planning.rules import Plan, Step, just_passed_over
from bot.front.pages.components import GOOD, PLAIN, PRIMARY, Item, action_row, button, close_button
from bot.front.pages.controls import Try
from bot.front.pages.page import Page
from bot.front.pages.placing import Placing
from bot.game.model.game import Game
from bot.game.model.pad import Pad
from bot.game.words import names, spoken
from bot.game.words.text_mode import in_words
from engine.fitting import Fitting
from engine.position import OFFER_SIZE
from engine.squares import spell
from locales import labelled, listed, tr, trc, trn
from renderers.words import price
from renderers.workbench import TILES


def board(game: Game, plan: Plan, first: int, notice: str | None = None) -> Page:
    """Its sheet skips the `first` coming patches."""
    position = game.position
    first = first if first < len(position.coming) else 0
    page = Page(tr("**Your plan**"), *_losses(plan), notice)
    for sewn, step in zip(plan.laid, plan.steps(), strict=True):
        line = step_told(step)
        page.add(f"{line} · {spell(sewn.squares)}" if in_words() else f"-# {line}")
    if any(step.short for step in plan.steps()):
        advice = tr("⚠️ A pass must earn the missing buttons first. Its spaces aren't counted here.")
        page.add(f"-# {advice}")
    # Play comes and goes, so it stands above the picture, where no double tap can land on it.
    page.add(
        _play(game, plan), renderers.plan(position, plan.seat, plan.laid, first, game.terms.theme)
    )
    if in_words():
        page.extend(_board_in_words(game, plan, first))
    later = first + TILES if first + TILES < len(position.coming) else 0
    turn = trc("control", "Earliest") if first and not later else trc("control", "Later")
    actions = action_row(
        button(trc("control", "Refresh"), Try(game.id)),
        button(turn, controls.ShowPlan(game.id, later), enabled=later != first),
        button(trc("control", "Clear"), controls.PlanClear(game.id), enabled=bool(plan.laid)),
    )
    if position.coming:
        page.add("-# " + tr("Tap a patch's number to lay or move it."))
    return page.add(actions, *_keys(game, plan, first))


def _board_in_words(game: Game, plan: Plan, first: int) -> list[str]:
    position = game.position
    lines = [spoken.standing(position, plan.seat, names.player(game, plan.seat))]
    if plan.laid:
        left = spoken.free_squares(plan.as_if_sewn(), plan.seat)
        lines.append(labelled(tr("With your plan"), left))
    named = {*(sewn.patch for sewn in plan.laid), *plan.crowded_out}
    on_the_sheet = set(position.coming[first:][:TILES])
    lines.append(spoken.circle(position, first, TILES))
    lines.append(spoken.numbered(position, named - on_the_sheet))
    return lines


def _losses(plan: Plan) -> list[str]:
    lines = [
        tr("⚠️ Your opponent bought a patch of your plan ({price}).", price=price(patch))
        for patch in map(plan.position.variant.patch, plan.bought)
    ]
    lines += [
        tr(
            "⚠️ Passed over: a patch of your plan ({price}) went to the back of the circle. It was "
            "taken off, so its squares are free.",
            price=price(patch),
        )
        for patch in map(plan.position.variant.patch, plan.passed_over)
    ]
    if plan.crowded_out:
        lines.append(
            trn(
                "⚠️ Patch {numbers} no longer fits where you laid it, so it was taken off.",
                "⚠️ Patches {numbers} no longer fit where you laid them, so they were taken off.",
                len(plan.crowded_out),
                numbers=listed(map(plan.number, plan.crowded_out)),
            )
        )
    return lines


def skip_notice(game: Game, plan: Plan, patch_id: int) -> str | None:
    """Explain the new number of a patch that may have been passed over while it was in hand."""
    if patch_id in plan.passed_over or not just_passed_over(game.history, patch_id):
        return None
    return tr(
        "⚠️ Passed over: a recent move skipped that patch, so it is now patch {number}.",
        number=plan.number(patch_id),
    )


def step_told(step: Step) -> str:
    figures = {"number": step.number, "space": step.time, "income": step.income}
    if step.short:
        return trn(
            "Patch {number} → ⚠️ {count} button short, space {space}, income {income}",
            "Patch {number} → ⚠️ {count} buttons short, space {space}, income {income}",
            step.short,
            **figures,
        )
    return trn(
        "Patch {number} → {buttons} button, space {space}, income {income}",
        "Patch {number} → {buttons} buttons, space {space}, income {income}",
        step.buttons,
        buttons=step.buttons,
        **figures,
    )


def _keys(game: Game, plan: Plan, first: int) -> list[Item]:
    keys = []
    for patch in game.position.coming[first:][:TILES]:
        style = PRIMARY if plan.squares_of(patch) else PLAIN
        keys.append(button(str(plan.number(patch)), controls.TryPick(game.id, 0, patch), style))
    rows = keys[: TILES // 2], [*keys[TILES // 2 :], close_button()]
    return [action_row(*row) for row in rows if row]


def _play(game: Game, plan: Plan) -> Item | str | None:
    """On the player's turn, the control that plays the first patch, or why there is none."""
    position = game.position
    if not plan.laid or position.mover != plan.seat or position.leather_owed:
        return None
    patch, ghost = plan.laid[0]
    step = next(plan.steps())
    if step.number > OFFER_SIZE or patch in position.reserve:
        return "-# " + tr("Patch {number} is not on offer yet.", number=step.number)
    if step.short:
        return None  # its line has said so
    if game.clock.paused:
        return "-# " + tr("The game is paused, so nothing can be played now.")
    label = trc("control", "Play patch {number} now", number=step.number)
    return action_row(button(label, controls.PlanPlay(game.id, game.turn.step, patch, ghost), GOOD))


def in_hand(game: Game, plan: Plan, fitting: Fitting, pad: Pad) -> Page:
    patch = fitting.patch
    placing = Placing(fitting, pad, partial(controls.TryFit, game.id, patch.id, fitting.ghost))
    keep = placing.done_button(
        controls.PlanKeep(game.id, patch.id, fitting.ghost), trc("control", "Keep")
    )
    others = [button(trc("control", "Back"), controls.ShowPlan(game.id, sheet_of(plan, patch.id)))]
    if plan.squares_of(patch.id):
        others.append(button(trc("control", "Remove"), controls.PlanRemove(game.id, patch.id)))
    return Page(
        *_losses(plan),
        skip_notice(game, plan, patch.id),
        placing.picture(game.terms.theme),
        tr("**Planning patch {number}.** Nothing is sewn.", number=plan.number(patch.id)),
        spoken.patch_line(patch) if in_words() else None,
        placing.status(),
        spoken.free_squares(fitting.position, plan.seat) if in_words() else None,
        *placing.rows(keep, *others),
    )


def sheet_of(plan: Plan, patch_id: int) -> int:
    """The `first` of the sheet that has a patch."""
    return (plan.number(patch_id) - 1) // TILES * TILES if patch_id in plan.position.coming else 0
