"""The admins' panel, and the short pages that lead back to it."""

from collections.abc import Sequence
from itertools import accumulate

from bot.features.admin import controls, words
from bot.features.admin.controls import Destination, Group, ResetChoice
from bot.features.admin.pages.forms import NAMES, title
from bot.front.pages.components import (
    GRAVE,
    PRIMARY,
    Item,
    action_row,
    button,
    home_button,
    menu,
    option,
)
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.settings import AdminChange, ServerSettings
from locales import N_, labelled, tr, trc, trn

# A setting without a label here is shown by its value alone.
_SHORT_LABELS = {
    "suggestions": N_("Suggestions"),
    "takebacks": N_("Takebacks"),
    "ratings": N_("Ratings"),
    "channels": N_("Games in"),
    "threads": N_("Always a thread"),
    "results_channel": N_("Results in"),
    "daily_channel": N_("Daily post"),
    "role": N_("Role to play"),
    "max_games": N_("Limit of games"),
    "challenge_role": N_("Role to ping"),
    "organiser_role": N_("Organisers"),
    "language": N_("Language"),
    "theme": N_("Theme"),
}
_ROOM_FOR_FAULTS = 160  # bytes, so that wide letters count for more
_FAULTS_PAGE = 3
_MOST_SAVED = 6


def manage_button() -> Item:
    return button(trc("control", "Manage server"), controls.ManageServer())


def back_button() -> Item:
    return button(trc("control", "Back"), controls.ManageServer())


def panel(
    settings: ServerSettings,
    faults: Sequence[str],
    parts: Sequence[Listing],
    latest: Sequence[AdminChange],
    news: str | None,
) -> Page:
    """The `parts` are those that other features add. Any `news` takes the title's place."""
    page = Page(f"### {news or tr('Server settings')}", *_first_faults(faults))
    page.extend(part.text for part in parts)
    page.extend(_group(group, settings) for group in Group)
    buttons = [button(title(group), controls.EditSettings(group)) for group in Group]
    buttons += [*(part.control for part in parts if part.control), home_button()]
    rows = action_row(*buttons[:3]), action_row(*buttons[3:])
    page.add(*rows, _more(len(faults)))
    return page if faults else page.extend(f"-# {words.change(entry)}" for entry in latest)


def _group(group: Group, settings: ServerSettings) -> str:
    shown = (name for name in NAMES[group] if name != "daily_time" or settings.daily_channel)
    facts = " · ".join(_fact(name, getattr(settings, name)) for name in shown)
    return f"**{title(group)}**\n-# {facts}"


def _fact(name: str, value: object) -> str:
    shown = words.value_of(name, value, most=1)
    return labelled(tr(_SHORT_LABELS[name]), shown) if name in _SHORT_LABELS else shown


def _more(faults: int) -> Item:
    labels = {Destination.FAULTS: _to_mend(faults)} if faults else {}
    labels |= {
        Destination.EVENTS: tr("Leagues and tournaments"),
        Destination.GAMES: tr("Live games"),
        Destination.CHANGES: tr("Latest changes"),
        Destination.RESET_SETTINGS: tr("Reset the settings"),
        Destination.RESET_RATINGS: tr("Reset the ratings"),
    }
    options = (option(label, where) for where, label in labels.items())
    return menu(tr("Events, live games, resets…"), controls.GoTo(Destination.GAMES), options)


def _to_mend(count: int) -> str:
    return tr("⚠️ Things to mend: {count}", count=count)


def _first_faults(faults: Sequence[str]) -> list[str]:
    """As many as there is room for, and their number if that is not all."""
    lengths = accumulate(len(line.encode()) for line in faults)
    shown = faults[: sum(length <= _ROOM_FOR_FAULTS for length in lengths)]
    rest = [_to_mend(len(faults))] if len(shown) < len(faults) else []
    return [f"-# {line}" for line in (*shown, *rest)]


def all_faults(faults: Sequence[str], start: int) -> Page:
    shown = faults[start : start + _FAULTS_PAGE] or faults[:_FAULTS_PAGE]
    buttons = [back_button()]
    if len(faults) > start + _FAULTS_PAGE:
        buttons.append(button(trc("control", "Next"), controls.ShowFaults(start + _FAULTS_PAGE)))
    page = Page(f"### {_to_mend(len(faults))}", *shown)
    return page.add(action_row(*buttons))


def latest_changes(entries: Sequence[AdminChange]) -> Page:
    lines = [f"-# {words.change(entry)}" for entry in entries] or [tr("None yet.")]
    return Page(f"### {tr('Latest changes')}", *lines, action_row(back_button()))


def outcome(changed: object) -> str:
    return tr("✅ Saved") if changed else tr("Nothing changed.")


def saved(changed: dict[str, object], ranking: str | None, faults: Sequence[str]) -> Page:
    """The answer to a typed command."""
    lines = [words.setting(name, value) for name, value in changed.items()]
    if len(lines) > _MOST_SAVED:
        lines[_MOST_SAVED:] = [
            trn("and {count} more", "and {count} more", len(lines) - _MOST_SAVED)
        ]
    news = tr("Saved. Games under way keep their terms.") if changed else tr("Nothing changed.")
    page = Page(news, *lines, ranking)
    return page.add(*_first_faults(faults), action_row(manage_button()))


def partly_saved(group: Group, problems: Sequence[str]) -> Page:
    again = button(trc("control", "Change"), controls.EditSettings(group), PRIMARY)
    return Page(*problems, tr("Your other answers are saved."), action_row(again, back_button()))


def reset_question(what: ResetChoice) -> Page:
    if what is ResetChoice.SETTINGS:
        question = tr(
            "Reset this server's **settings**? Every setting goes back to its default. "
            "It can't be undone."
        )
        agree = trc("control", "Yes, reset settings")
    else:
        question = tr(
            "Reset this server's **ratings**? Everyone starts again at 1500. Games, history and "
            "stats stay. It can't be undone."
        )
        agree = trc("control", "Yes, reset ratings")
    cancel = button(trc("control", "Cancel"), controls.ManageServer())
    return Page(question, action_row(button(agree, controls.ConfirmReset(what), GRAVE), cancel))
