"""Telling a person why alerts don't reach them, and how to mend that."""

from bot.features.alerts.controls import TryAlerts
from bot.features.alerts.rules import Obstacle
from bot.front.pages import controls
from bot.front.pages.components import (
    PRIMARY,
    Item,
    action_row,
    button,
    close_button,
    home_button,
    link_button,
)
from bot.front.pages.listings import Listing
from bot.front.pages.page import Body, Page, plain
from locales import N_, tr, trc

_ALERTS_OFF = N_("🔕 Your turn alerts are off. **Settings** turns them on.")
_WARNINGS = {
    Obstacle.PINGS_OFF: _ALERTS_OFF,
    Obstacle.MESSAGES_OFF: _ALERTS_OFF,
    Obstacle.CLOSED: N_("🔕 My alerts can't reach you. Allow my direct messages."),
    Obstacle.NO_SERVER: N_("🔕 My alerts can't reach you. Join a server that has me."),
}
_MENDS = {
    Obstacle.PINGS_OFF: N_("You have turned pings off. **Settings** turns them on."),
    Obstacle.MESSAGES_OFF: N_(
        "You have turned my direct messages off. **Settings** turns them on."
    ),
    Obstacle.CLOSED: N_(
        "Your direct messages are closed to me. Allow them in the **Privacy Settings** of a server "
        "that we share, and make sure that I am not blocked."
    ),
    Obstacle.NO_SERVER: N_(
        "Discord lets me message you only if we share a server. Join one that has me, or invite me "
        "to yours. Then allow direct messages in its **Privacy Settings**."
    ),
}


def _remedy(obstacle: Obstacle) -> Item:
    if obstacle.is_own_setting:
        return button(trc("control", "Settings"), controls.ShowSettings(), PRIMARY)
    return button(trc("control", "Test alerts"), TryAlerts(), PRIMARY)


def warning(obstacle: Obstacle) -> Listing:
    """Home has Settings already, and no message may have a control twice."""
    return Listing(tr(_WARNINGS[obstacle]), None if obstacle.is_own_setting else _remedy(obstacle))


def _explained(obstacle: Obstacle, invite: str, footnote: str | None, way_out: Item) -> Page:
    page = Page(tr("🔕 **My turn alerts can't reach you.**"), tr(_MENDS[obstacle]), footnote)
    if obstacle is not Obstacle.NO_SERVER:
        return page.add(action_row(_remedy(obstacle), way_out))
    page.add(action_row(link_button(trc("control", "Invite me to a server"), invite)))
    return page.add(action_row(_remedy(obstacle), way_out))


def notice(obstacle: Obstacle, invite: str) -> Page:
    """For a player whose game has begun."""
    meanwhile = "-# " + tr("Until then, I mention you in this chat when it's your turn.")
    footnote = None if obstacle is Obstacle.PINGS_OFF else meanwhile
    return _explained(obstacle, invite, footnote, close_button())


def tested(obstacle: Obstacle | None, invite: str, at: str) -> Page:
    """It names the time of the test, so that one more with the same result is seen to be made."""
    home = home_button()
    if obstacle is None:
        works = tr("🔔 **Alerts work.** I have just sent you a direct message.")
        return Page(works, action_row(home, close_button()))
    return _explained(obstacle, invite, "-# " + tr("Tested at {time}.", time=at), home)


def first_message() -> Body:
    return plain(tr("🔔 Your Patchwork alerts will come here."))
