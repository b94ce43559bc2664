"""The lobby's message."""

from collections.abc import Mapping, Sequence

from bot.features.lobby.service import Newest
from bot.front.pages.components import PRIMARY, action_row, learn_button, play_button
from bot.front.pages.escaping import escaped_name
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.posts import StoredGame
from bot.game.model.seats import Seat, user_of
from bot.game.words import names
from locales import tr, trn

_MOST_LISTINGS = 2  # Play leads to the others
_LONGEST_NAME = 12  # characters, so that two fit a line

People = Mapping[int, str]  # their names, as far as those are known


def games_in_each_list(listings: Sequence[Listing]) -> int:
    """The lists share one screen."""
    return 2 if len(listings) > 1 else 3


def lobby(challenges: Newest, live: Newest, listings: Sequence[Listing], people: People) -> Page:
    page = Page(tr("## 🧵 Patchwork lobby"))
    if challenges.games:
        lines = (_challenge(each, people) for each in challenges.games)
        page.add(f"**{tr('Open challenges')}**", *lines, _more(challenges.left_out))
    if live.games:
        lines = (_live_game(each, people) for each in live.games)
        page.add(f"**{tr('Live games')}**", *lines, _more(live.left_out))
    if not (challenges.games or live.games):
        page.add(tr("No games just now. Tap **Play** to start one, or **Learn** if you are new."))
    page.add(action_row(play_button(PRIMARY), learn_button()))
    for listing in listings[:_MOST_LISTINGS]:
        page.add(listing.text, listing.control and action_row(listing.control))
    return page.add(_more(len(listings) - _MOST_LISTINGS))


def _challenge(stored: StoredGame, people: People) -> str:
    game = stored.game
    who = _name(game.seats[game.origin.seat], people)
    link = f"[{tr('Take it up')}]({names.link(stored.tables[0])})"
    variant = tr(names.VARIANTS[game.position.variant.name])
    return f"{who} · {link}\n-# {variant} · {tr(names.CLOCKS[game.terms.pace])}"


def _live_game(stored: StoredGame, people: People) -> str:
    """It links to the channel, since a table is often posted anew."""
    first, second = (_name(seat, people) for seat in stored.game.seats)
    link = f"[{tr('Watch')}]({names.link_to(stored.tables[0].place)})"
    return f"{tr('{first} vs {second}', first=first, second=second)} · {link}"


def _name(seat: Seat, people: People) -> str:
    name = people.get(user_of(seat) or 0, "")
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    return escaped_name(name) or names.person(seat)


def _more(count: int) -> str | None:
    return f"-# {trn('and {count} more', 'and {count} more', count)}" if count > 0 else None
