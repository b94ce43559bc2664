"""What each lesson says, and the move that it asks for."""

from collections.abc import Callable

import renderers
from bot.features.tutorial import script
from bot.features.tutorial.controls import Lesson
from bot.features.tutorial.pages.layout import Layout, who
from bot.features.tutorial.script import ENDING, OPENING, RIVAL, YOU
from bot.front.pages.components import GOOD, PRIMARY, Item, action_row, button, home_button
from bot.front.pages.controls import FirstShortGame, FirstSoloGame, PlayFriend
from bot.front.pages.page import Page
from bot.front.pages.table import buy_buttons, pass_label
from bot.game.words import story
from bot.game.words.text_mode import in_words
from engine.position import Position
from locales import labelled, tr, trc
from renderers.pointing import Pointers


def lesson_page(layout: Layout) -> Page:
    return _LESSONS[layout.at.lesson](layout)


def _buying(layout: Layout, position: Position) -> list[Item]:
    return buy_buttons(position, lambda slot: layout.onward(slot=slot))


def _passing(layout: Layout, position: Position) -> list[Item]:
    return [button(pass_label(position), layout.onward(), PRIMARY)]


def _tokens(position: Position) -> tuple[int, ...]:
    return tuple(player.time for player in position.players)


def _buy(layout: Layout) -> Page:
    choices = _buying(layout, OPENING)
    slot = script.affordable_slot(OPENING)
    text = tr(
        "You are {who}. Fill your **quilt**, the grid, with patches: empty squares lose points.\n"
        "**Buttons** are money. You have {buttons}, and patch {slot} costs {cost}. Tap **{buy}**.",
        who=who(YOU),
        buttons=OPENING.players[YOU].buttons,
        slot=slot,
        cost=OPENING.offer[slot - 1].cost,
        buy=choices[slot - 1]["label"],
    )
    pointers = Pointers(buttons=True, slot=slot)
    return layout.table(tr("Buy a patch"), text, OPENING, pointers, choices)


def _sew(layout: Layout) -> Page:
    if in_words():
        text = tr(
            "Squares run from a1, top left, to g7. You hold a patch by its **pin**, the square "
            "nearest its middle.\nMove, rotate or flip it if you like. Then tap **Sew**."
        )
    else:
        text = tr(
            "You hold a patch by its **pin**, the marked square.\nTry the arrows to move it, 🔄 to "
            "turn it and ↔️ to flip it. Then tap **Sew**."
        )
    return layout.placing(tr("Sew it on"), text, script.first_patch(layout.at.ghost), "first")


def _time(layout: Layout) -> Page:
    position = script.behind(layout.at.first)
    choices = _buying(layout, position)
    slot = script.affordable_slot(position)
    text = tr(
        "Buying moves your token along the track, by the patch's **time** ⏳. You went {yours} "
        "spaces. Blue bought too, and went {theirs}.\n"
        "Whoever is **behind** moves next: you. Tap **{buy}**.",
        yours=position.players[YOU].time,
        theirs=position.players[RIVAL].time,
        buy=choices[slot - 1]["label"],
    )
    pointers = Pointers(spaces=_tokens(position), slot=slot)
    note = None if in_words() else tr("The bottom row comes next. A patch that you skip goes last.")
    return layout.table(tr("Buying takes time"), text, position, pointers, choices, note)


def _apart(layout: Layout) -> Page:
    text = tr(
        "Patches **need not touch**. They can't overlap, or move once sewn.\n**Next fit** "
        "suggests another place, and **Pick spot** lets you name one. Then tap **Sew**."
    )
    fitting = script.second_patch(layout.at.first, layout.at.ghost)
    return layout.placing(tr("Any free place"), text, fitting, "second")


def _same_space(layout: Layout) -> Page:
    position = script.on_the_same_space(layout.at.first, layout.at.second)
    text = tr(
        "That took you to Blue's space. The token **on top** moves, so you go again!\n"
        "Out of buttons? **Pass**: go just ahead of Blue, and take 1 button for each space."
    )
    pointers = Pointers(spaces=_tokens(position))
    note = tr("When you can buy nothing, a real game passes for you.")
    choices = _passing(layout, position)
    return layout.table(tr("The same space"), text, position, pointers, choices, note)


def _payday(layout: Layout) -> Page:
    position = script.before_payday(layout.at.first, layout.at.second)
    if in_words():
        text = tr(
            "Reach or cross an **income** space, and each button on your quilt pays you 1.\n"
            "The first to a **leather** space wins a free patch.\n"
            "Blue has moved. Pass to get both."
        )
    else:
        text = tr(
            "Reach or cross a green space for **income**: each button on your quilt pays you 1.\n"
            "The first to a brown one wins a free **leather** patch.\n"
            "Blue has moved. Pass to get both."
        )
    pointers = Pointers(spaces=(*_tokens(position), position.leather[0]))
    choices = _passing(layout, position)
    return layout.table(tr("Payday and leather"), text, position, pointers, choices)


def _leather(layout: Layout) -> Page:
    fitting, passed = script.leather(layout.at.first, layout.at.second, layout.at.ghost)
    text = tr(
        "Passing paid {earned} buttons, and your income {income} more. Now **Sew** your leather.\n"
        "You are playing **Express**, the short game on a small quilt. Next comes the end of a "
        "long one.",
        earned=passed.earned,
        income=passed.income,
    )
    return layout.placing(tr("A free patch"), text, fitting)


def _last_move(layout: Layout) -> Page:
    text = tr(
        "This is **Classic**, the long game. It ends when both tokens finish the track.\n"
        "The first to fill a **7×7** block wins {points} points. Buy the patch that completes "
        "yours.",
        points=ENDING.variant.bonus_points,
    )
    pointers = Pointers(squares=script.BLOCK, spaces=_tokens(ENDING))
    return layout.table(tr("The last move"), text, ENDING, pointers, _buying(layout, ENDING))


def _tile(layout: Layout) -> Page:
    fitting = script.last_patch(layout.at.slot, layout.at.ghost)
    if any(ENDING.wins_bonus(YOU, fit) for fit in fitting.fits):
        text = tr("That's the one! **Sew** it into the hole. The **tile** is your prize.")
    else:
        text = tr("This patch can't fill the hole. You pay only when you sew, so tap **Back**.")
    return layout.placing(tr("The 7×7 tile"), text, fitting)


def _score(layout: Layout) -> Page:
    end, last_move = script.finished(layout.at.slot, layout.at.ghost)
    page = Page(layout.heading(tr("The higher score wins")))
    page.add(f"-# {story.told(last_move, who(YOU))}")
    page.add(tr("Each button in hand is 1 point, and each empty square −2."))
    if in_words():
        page.extend(labelled(who(seat), story.score_sum(end, seat)) for seat in (YOU, RIVAL))
    else:
        page.add(renderers.result(end, end.winner, layout.theme))
    if end.winner == YOU:
        page.add(tr("🎉 **You win!** Now play for real."))
    else:
        page.add(tr("**Blue wins.** Tap **Back** to try for the tile, or play for real."))
    return page.add(
        "-# " + tr("Scores below zero are common at first."),
        action_row(button(trc("control", "Play the computer"), FirstSoloGame(), GOOD)),
        action_row(button(trc("control", "A short game: Express"), FirstShortGame(), GOOD)),
        action_row(button(trc("control", "Play a friend"), PlayFriend(), PRIMARY)),
        action_row(layout.back_button(Lesson.LAST_MOVE), home_button()),
    )


_LESSONS: dict[Lesson, Callable[[Layout], Page]] = {
    Lesson.BUY: _buy,
    Lesson.SEW: _sew,
    Lesson.TIME: _time,
    Lesson.APART: _apart,
    Lesson.SAME_SPACE: _same_space,
    Lesson.PAYDAY: _payday,
    Lesson.LEATHER: _leather,
    Lesson.LAST_MOVE: _last_move,
    Lesson.TILE: _tile,
    Lesson.SCORE: _score,
}
