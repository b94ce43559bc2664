"""A server's live games and challenges, of which an admin can end one."""

from collections.abc import Sequence

from bot.features.admin.controls import AdminGames, AskToEnd, ConfirmEnd
from bot.features.admin.pages.panel import back_button
from bot.front.pages.components import GRAVE, action_row, button, menu, option
from bot.front.pages.page import Page
from bot.game.model.posts import StoredGame
from bot.game.words import names
from locales import N_, tr, trc

PAGE = 4


def _line(stored: StoredGame) -> str:
    game = stored.game
    if game.started:
        line = N_("- **{number}** in {channel}: {first} vs {second}, last move {when}")
    else:
        line = N_("- **{number}** in {channel}: {first} vs {second}, challenged {when}")
    first, second = map(names.readable, game.seats)
    channel = f"<#{stored.tables[0].place.channel}>"
    when = names.when(game.clock.began)
    line = tr(line, number=game.id, channel=channel, first=first, second=second, when=when)
    return f"{line} · ⚠️ {tr('damaged')}" if game.history.damaged else line


def listing(shown: Sequence[StoredGame], start: int, count: int) -> Page:
    """`start` is a multiple of `PAGE`."""
    page = Page(tr("### Live games and challenges: {count}", count=count), *map(_line, shown))
    if ids := [stored.game.id for stored in shown]:
        options = (option(tr("Game {number}", number=each), each) for each in ids)
        page.add(menu(tr("End a game…"), AskToEnd(0), options))
    buttons = [button(trc("control", "Back"), AdminGames(start - PAGE)) if start else back_button()]
    if count > start + PAGE:
        buttons.append(button(trc("control", "Next"), AdminGames(start + PAGE)))
    return page.add(action_row(*buttons))


def end_question(stored: StoredGame) -> Page:
    end = button(trc("control", "Yes, end it"), ConfirmEnd(stored.game.id), GRAVE)
    cancel = button(trc("control", "Cancel"), AdminGames(0))
    question = tr("End this game, unrated and with no winner? It can't be undone.")
    return Page(question, _line(stored), action_row(end, cancel))


def ended(stored: StoredGame) -> Page:
    channel = f"<#{stored.tables[0].place.channel}>"
    done = tr(
        "Game {number} in {channel} is ended, unrated.", number=stored.game.id, channel=channel
    )
    return Page(done, action_row(button(tr("Live games"), AdminGames(0))))
