"""The lobby's message."""

from collections.abc import Sequence

from bot.features.lobby.service import Newest
from bot.front.pages.components import PRIMARY, action_row, learn_button, play_button
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.posts import StoredGame
from bot.game.words import names
from locales import tr, trn

_MOST_LISTINGS = 2  # Play leads to the others


def games_in_each_list(listings: Sequence[Listing]) -> int:
    """The lists share one screen."""
    return 2 if len(listings) > 1 else 3


def lobby(challenges: Newest, live: Newest, listings: Sequence[Listing]) -> Page:
    page = Page(tr("## 🧵 Patchwork lobby")).with_short_names()
    if challenges.games:
        lines = map(_challenge, challenges.games)
        page.add(f"**{tr('Open challenges')}**", *lines, _more(challenges.left_out))
    if live.games:
        lines = map(_live_game, live.games)
        page.add(f"**{tr('Live games')}**", *lines, _more(live.left_out))
    if not (challenges.games or live.games):
        page.add(tr("No games just now. Tap **Play** to start one, or **Learn** if you are new."))
    page.add(action_row(play_button(PRIMARY), learn_button()))
    for listing in listings[:_MOST_LISTINGS]:
        page.add(listing.text, listing.control and action_row(listing.control))
    return page.add(_more(len(listings) - _MOST_LISTINGS))


def _challenge(stored: StoredGame) -> str:
    game = stored.game
    who = names.readable(game.seats[game.origin.seat])
    link = f"[{tr('Take it up')}]({names.link(stored.tables[0])})"
    variant = tr(names.VARIANTS[game.position.variant.name])
    return f"{who} · {link}\n-# {variant} · {names.clock(game.terms.pace)}"


def _live_game(stored: StoredGame) -> str:
    """It links to the channel, since a table is often posted anew."""
    first, second = map(names.readable, stored.game.seats)
    link = f"[{tr('Watch')}]({names.link_to(stored.tables[0].place)})"
    return f"{tr('{first} vs {second}', first=first, second=second)} · {link}"


def _more(count: int) -> str | None:
    return f"-# {trn('and {count} more', 'and {count} more', count)}" if count > 0 else None
