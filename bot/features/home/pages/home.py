"""Home: one private panel, from which everything is at most two taps away."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.home.controls import ShowOpen
from bot.features.home.pages import new_game
from bot.features.home.rules import Wish
from bot.features.inbox import pages as inbox
from bot.features.inbox.controls import ShowInbox
from bot.features.ratings.controls import ShowHistory, ShowStats
from bot.features.ratings.pages import past_result
from bot.features.ratings.rules.standings import PastGame
from bot.front.pages import controls
from bot.front.pages.components import (
    PRIMARY,
    Item,
    action_row,
    button,
    home_button,
    learn_button,
    rule,
)
from bot.front.pages.listings import HomeParts, Listing
from bot.front.pages.page import Page, Part
from bot.game.model.posts import StoredGame
from bot.game.words import names
from locales import tr, trc

_MOST_LINES = 3  # of waiting games and listings together, for which a phone has room
_OPEN_PAGE = 5


@dataclass(frozen=True, kw_only=True)
class HomeView:
    user: int
    own: Sequence[StoredGame]  # the most urgent first
    wish: Wish
    place: new_game.Surroundings
    open: Sequence[Listing]
    last: PastGame | None
    after_last: Sequence[Item]
    added: HomeParts


def page(view: HomeView) -> Page:
    added = view.added
    room = max(1, _MOST_LINES - 2 * bool(added.warning) - bool(added.duties))
    # A season's place takes the room of two lines, and a warning goes before it.
    seasons = [] if added.warning else added.seasons[:1]
    room -= 2 * len(seasons)
    waiting = [each for each in view.own if each.game.waits_for(view.user)]
    waiting = waiting[: max(not seasons, room - bool(view.open))]
    return Page(
        *_own_games(view, waiting, seasons),
        *new_game.section(view.wish, view.place, added.ways_to_play),
        rule(),
        *_to_join(view, view.open[: max(0, room - len(waiting))]),
        rule(),
        *_last_game(view),
        action_row(
            button(trc("control", "Profile"), ShowStats(view.user)),
            button(trc("control", "Settings"), controls.ShowSettings()),
            button(trc("control", "Rules"), controls.Help()),
        ),
        _row(added.duties),
    )


def _row(buttons: Sequence[Item | None]) -> Item | None:
    return action_row(*filter(None, buttons)) if any(buttons) else None


def _own_games(
    view: HomeView, waiting: Sequence[StoredGame], seasons: Sequence[Listing]
) -> list[Part]:
    """A warning's or a season's control takes the place of Go there, whose link is in the text."""
    warning = view.added.warning or Listing("")
    first = warning.control or (inbox.way_to(waiting[0], view.user) if waiting else None)
    first = seasons[0].control if seasons else first
    everything = button(trc("control", "My games ({count})", count=len(view.own)), ShowInbox(0))
    return [
        warning.text,
        *(each.text for each in seasons),
        *(inbox.summary(each, view.user) for each in waiting),
        _row([first, everything if view.own else None]),
        rule() if view.own or warning.text or seasons else None,
    ]


def _to_join(view: HomeView, listed: Sequence[Listing]) -> list[Part]:
    today = view.added.today
    everything = button(trc("control", "Join in ({count})", count=len(view.open)), ShowOpen(0))
    return [
        *(each.text for each in today),
        *(each.text.partition("\n")[0] for each in listed),
        _row([*(each.control for each in today), everything if view.open else None]),
    ]


def _last_game(view: HomeView) -> list[Part]:
    past = button(trc("control", "Past games"), ShowHistory(view.user, 0))
    if view.last is None:
        return [action_row(learn_button(PRIMARY), past)]
    result = tr("Last game: {result}", result=past_result(view.last))
    return [f"-# {result}", action_row(*view.after_last, past)]


def challenge(stored: StoredGame) -> Listing:
    game = stored.game
    table = stored.tables[0]
    text = tr(
        "🧵 {who} [challenges anyone]({link})",
        who=names.readable(game.seats[game.origin.seat]),
        link=names.link(table),
    )
    return Listing(f"{text}\n-# {names.terms(game)}", channel=table.place.channel)


def open_page(listings: Sequence[Listing], start: int) -> Page:
    start = start if start < len(listings) else 0
    made = Page(tr("### Open challenges and sign-ups"), None if listings else tr("None yet."))
    for listing in listings[start : start + _OPEN_PAGE]:
        made.add(listing.text, _row([listing.control]))
    onward = None
    if len(listings) > start + _OPEN_PAGE:
        onward = button(trc("control", "Next page"), ShowOpen(start + _OPEN_PAGE), PRIMARY)
    return made.add(_row([onward, home_button()]))
