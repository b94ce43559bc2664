"""What the bot first says: to a server, to a newcomer, and to someone who writes to it."""

import renderers
from bot.features.home.controls import ShowWholeHome
from bot.front.pages import controls
from bot.front.pages.components import (
    GOOD,
    PRIMARY,
    action_row,
    button,
    learn_button,
    play_button,
)
from bot.front.pages.listings import HomeParts
from bot.front.pages.page import Page
from locales import tr, trc


def _introduction(theme: str) -> Page:
    pitch = tr(
        "**Patchwork** is a game for two. Buy patches, fit them onto your quilt, and leave as few "
        "gaps as you can. New to it? **Learn** takes a few minutes."
    )
    choices = action_row(
        learn_button(PRIMARY),
        button(trc("control", "Play the computer"), controls.FirstSoloGame(), GOOD),
        button(trc("control", "Play a friend"), controls.PlayFriend(), GOOD),
    )
    return Page(renderers.cover(theme), pitch, choices)


def welcome(theme: str) -> Page:
    return _introduction(theme).add(
        "-# "
        + tr("Later, **Play** or `/patchwork play` has your games. **Set up** is for admins."),
        action_row(
            play_button(),
            button(trc("control", "Set up"), controls.SetUp()),
        ),
    )


def first_visit(theme: str, added: HomeParts) -> Page:
    everything = button(trc("control", "Everything else"), ShowWholeHome())
    return _introduction(theme).add(action_row(everything, *added.duties))


def answer() -> Page:
    return Page(
        tr("🧵 I can't chat, but I do host **Patchwork**. **Play** opens it, for your eyes only."),
        action_row(play_button(PRIMARY)),
    )
