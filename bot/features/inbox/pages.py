"""A person's open games: all of them as a list, and the next that waits for them."""

from collections.abc import Sequence

from bot.features.inbox.controls import ShowInbox
from bot.front.pages import controls
from bot.front.pages.components import (
    GRAVE,
    PRIMARY,
    Item,
    action_row,
    button,
    close_button,
    home_button,
    link_button,
    menu,
    option,
)
from bot.front.pages.control import Control
from bot.front.pages.page import Page
from bot.front.pages.table import picture
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.pace import Alarm
from bot.game.model.posts import Post, StoredGame
from bot.game.model.seats import Open
from bot.game.words import names
from locales import tr, trc, trn

_PAGE = 7


def own_table(stored: StoredGame, user: int) -> Post:
    return stored.table_of(stored.game.seat_of(user))


def all_games(own: Sequence[StoredGame], intent: Intent, start: int, title: str) -> Page:
    start = start if start < len(own) else 0
    listed = own[start : start + _PAGE]
    page = Page(title, *(_with_place(stored, intent.user) for stored in listed))
    if not own:
        page.add(tr("None now. **Home** starts one."))
    private = [stored.game for stored in listed if stored.is_private]
    page.add(_menu_of(private, tr("Resume a private table…"), controls.Repost(0)))
    # A challenge may stand in a chat that they can no longer open.
    asked = [each.game for each in listed if not each.game.started and each.visible_to(intent)]
    page.add(_menu_of(asked, tr("Withdraw or decline a challenge…"), controls.Decline(0)))
    buttons = []
    if len(own) > _PAGE:
        last = start + _PAGE >= len(own)
        label = trc("control", "First page") if last else trc("control", "Next page")
        buttons.append(button(label, ShowInbox(0 if last else start + _PAGE)))
    return page.add(action_row(*buttons, home_button(), close_button()))


def _menu_of(games: Sequence[Game], placeholder: str, target: Control) -> Item | None:
    options = [option(tr("Game {number}", number=g.id), g.id, names.terms(g)) for g in games]
    return menu(placeholder, target, options) if games else None


def next_game(stored: StoredGame, user: int, more: int) -> Page:
    game = stored.game
    page = Page()
    if game.live and not game.history.damaged:
        page.add(names.heading(game), picture(game))
    page.add(_with_place(stored, user))
    if more:
        page.add("-# " + trn("{count} more waits for you.", "{count} more wait for you.", more))
    everything = button(trc("control", "All games"), ShowInbox(0))
    if not game.live and game.scope.server is None:
        # It may stand in a chat that they can't open.
        page.add(action_row(button(trc("control", "Decline"), controls.Decline(game.id), GRAVE)))
    return page.add(action_row(way_to(stored, user), everything, close_button()))


def way_to(stored: StoredGame, user: int) -> Item:
    """A private table has no link, so it is shown anew."""
    if stored.is_private:
        return button(trc("control", "Resume"), controls.Repost(stored.game.id), PRIMARY)
    return link_button(trc("control", "Go there"), names.link(own_table(stored, user)))


def summary(stored: StoredGame, user: int) -> str:
    """Return what a game waits for, and under that which game it is."""
    return f"{need(stored.game, user)}\n-# {_which(stored, user)}"


def need(game: Game, user: int) -> str:
    return " · ".join(filter(None, [_state(game, user), _deadline(game)]))


def _with_place(stored: StoredGame, user: int) -> str:
    if stored.is_private:
        return summary(stored, user)
    place = own_table(stored, user).place
    where = tr("in direct messages") if place.can_post else tr("in a chat")
    where = f"<#{place.parent or place.channel}>" if place.server else where
    return f"{summary(stored, user)} · {where}"


def _which(stored: StoredGame, user: int) -> str:
    game = stored.game
    if game.is_daily:
        return names.terms(game)
    other = game.seats[1 - game.users.index(user)]
    if stored.is_private:
        return tr("game {number} against {who}", number=game.id, who=names.readable(other))
    link = names.link(own_table(stored, user))
    if other == Open():
        return tr("[game {number}]({link}) against anyone", number=game.id, link=link)
    who = names.readable(other)
    return tr("[game {number}]({link}) against {who}", number=game.id, link=link, who=who)


def _state(game: Game, user: int) -> str:
    if not game.live:
        return tr("**Challenge for you**") if game.waits_for(user) else tr("Your challenge")
    if game.history.damaged:
        return tr("**Damaged**, so abort it")
    if not game.waits_for(user):
        return tr("Paused") if game.clock.paused else tr("Their turn")
    to_move = game.mover == user and not game.clock.paused
    if game.expects(user) and not to_move:
        return tr("**Say that you are here**")
    return tr("**Your turn**") if to_move else tr("**Your answer**")


def _deadline(game: Game) -> str | None:
    if game.late:
        return tr("⌛ time is up")
    if game.clock.rung is Alarm.IDLE:
        return tr("closes {when}", when=names.when(game.clock.date_of(Alarm.CLOSE)))
    deadline = game.clock.deadline
    return None if deadline is None or game.clock.stalled else f"⏳ {names.when(deadline)}"
