"""An organiser's private panel for one tournament, and the questions before its grave steps."""

from collections.abc import Iterable, Iterator

from bot.features.tournaments import controls, words
from bot.features.tournaments.pages import board, kept, listings, outlook, season
from bot.features.tournaments.refusals import TooFewEntrants
from bot.features.tournaments.rules.match import Match
from bot.features.tournaments.rules.tournament import Listed, Tournament
from bot.front.pages.components import (
    GRAVE,
    MENU_LIMIT,
    PRIMARY,
    Item,
    action_row,
    button,
    close_button,
    home_button,
    menu,
    option,
)
from bot.front.pages.control import Control
from bot.front.pages.escaping import quoted_back, typed_text
from bot.front.pages.page import Page
from bot.game.words import names
from bot.game.words.refusals import Refusal
from bot.game.words.typed import Reading
from locales import tr, trc, trn


def events(listed: list[Listed]) -> Page:
    """The open ones come first."""

    def stage(each: Listed) -> str:
        if each.ended:
            return trc("event", "Over")
        return trc("event", "Under way") if each.begun else trc("event", "Sign-up is open")

    shown = sorted(listed, key=lambda each: each.ended)[:MENU_LIMIT]
    options = [option(listings.label(e.id, e.title), e.id, stage(e)) for e in shown]
    page = Page(f"{board.TITLE} {trc('control', 'Events')}")
    if options:
        page.add(menu(tr("Choose one to manage"), controls.Manage(0), options))
    else:
        page.add(tr("An event is a league or a tournament. **New event** opens one."))
    return page.add(action_row(*listings.duties(has_events=False), home_button()))


def panel(tournament: Tournament, news: str | None, *, may_pick_champion: bool) -> Page:
    """It offers only what would not be refused."""
    page = Page(board.heading(tournament), *([news] if news else _state(tournament)))
    deciding = list(_deciding(tournament))
    if deciding and not may_pick_champion:
        page.add(
            "-# "
            + tr(
                "Only someone who could give {role} by hand can set a result or remove a player.",
                role=words.role(tournament),
            )
        )
        deciding = []
    buttons = [*_timing(tournament), *deciding, *_closing(tournament), close_button()]
    # Two to a row, since more would wrap on a phone.
    return page.extend(action_row(*buttons[n : n + 2]) for n in range(0, len(buttons), 2))


def _state(tournament: Tournament) -> Iterator[str]:
    if ending := board.ending(tournament):
        yield ending
    elif tournament.signing_up:
        yield board.start_line(tournament)
        yield from board.extras(tournament)
        yield board.head_count(tournament)
        if len(tournament.present) < 2 and tournament.starts_at:
            yield tr("It is called off if fewer than two have joined by then.")
        elif len(tournament.present) < 2:
            yield tr(TooFewEntrants.sentence)
    else:
        yield season.end_line(tournament) if tournament.ends_at else board.round_title(tournament)
        count = len(tournament.open_matches)
        yield trn(
            "{count} match is still to be decided.",
            "{count} matches are still to be decided.",
            count,
        )


def _timing(tournament: Tournament) -> Iterator[Item]:
    extension = controls.AskExtension(tournament.id)
    if tournament.signing_up and len(tournament.present) >= 2:
        yield button(trc("control", "Start now"), controls.AskStart(tournament.id), PRIMARY)
    if tournament.signing_up and tournament.starts_at:
        yield button(trc("control", "Postpone"), extension)
    if any(match.live_leg for match in tournament.open_matches):
        yield button(trc("control", "Give more time"), extension)


def _deciding(tournament: Tournament) -> Iterator[Item]:
    if tournament.takes_rulings:
        yield button(trc("control", "Set a result"), controls.AskRuling(tournament.id))
    if tournament.ended_at is None and tournament.contenders:
        yield button(trc("control", "Remove a player"), controls.AskRemoval(tournament.id))


def _closing(tournament: Tournament) -> Iterator[Item]:
    if tournament.round or tournament.present:
        yield button(trc("whole event", "Export"), controls.ExportEvent(tournament.id))
    if tournament.ended_at is None:
        yield button(trc("control", "Cancel event"), controls.AskCancel(tournament.id))


def _back(tournament: Tournament) -> Item:
    return button(trc("control", "Back"), controls.Manage(tournament.id))


def _ways_out(tournament: Tournament, form: Control) -> Item:
    return action_row(button(trc("control", "Change"), form), _back(tournament))


def refused(tournament: Tournament, refusal: Refusal, form: Control, time: str = "") -> Page:
    """`form` opens the form again, as it was filled in."""
    why = f"⚠️ {refusal.worded(quoted_back)}"
    return Page(board.heading(tournament), kept.time_line(time), why, _ways_out(tournament, form))


def start_question(tournament: Tournament) -> Page:
    players = len(tournament.present)
    question = tr(
        "Start **{event}** now, with {players} players? Nobody can join later.",
        event=typed_text(tournament.title),
        players=players,
    )
    question += f"\n📅 {outlook.for_entrants(tournament.plan, players)}"
    agree = button(trc("control", "Yes, start"), controls.ConfirmStart(tournament.id), PRIMARY)
    return Page(question, action_row(agree, _back(tournament)))


def extension_question(
    tournament: Tournament, user: int | None, time: str, lengths: Iterable[Reading[int]], key: int
) -> Page:
    """It has a button for each length that the typed `time` could mean."""
    if tournament.signing_up:
        question = tr("Put off the start by this much? That can't be taken back.")
    elif user is None:
        question = tr("Give every game under way this much more time? That can't be taken back.")
    else:
        question = tr(
            "Give each game of {who} this much more time? That can't be taken back.",
            who=names.readable(user),
        )
    page = Page(board.heading(tournament), kept.time_line(time), question)
    for length in lengths:
        deed: Control = controls.ConfirmExtension(tournament.id, key, length.value, user or 0)
        if tournament.signing_up:
            deed = controls.ConfirmPostponement(tournament.id, key, length.value)
        page.add(action_row(button(trc("control", "Add {time}", time=length.label), deed, PRIMARY)))
    return page.add(_ways_out(tournament, controls.AskExtension(tournament.id, user or 0)))


def removal_question(tournament: Tournament, user: int) -> Page:
    question = tr(
        "Remove {who} from **{event}**? They can't come back. Their results so far stand.",
        who=names.readable(user),
        event=typed_text(tournament.title),
    )
    agree = button(
        trc("control", "Yes, remove"), controls.ConfirmRemoval(tournament.id, user), GRAVE
    )
    return Page(question, action_row(agree, _back(tournament)))


def ruling_question(ruled: Tournament, match: Match, deed: controls.ConfirmRuling) -> Page:
    """`ruled` and its `match` are as they would be afterwards."""
    page = Page(board.heading(ruled), board.round_title(ruled, match.round))
    page.add(words.outcome(ruled, match), tr("Set this result? It changes no ratings."))
    page.add(tr("Their game under way is called off.") if match.live_leg else None)
    form = controls.AskRuling(ruled.id, deed.user, deed.ruling, deed.round)
    agree = button(trc("control", "Yes, set it"), deed, GRAVE)
    return page.add(action_row(agree), _ways_out(ruled, form))


def cancel_question(tournament: Tournament) -> Page:
    question = tr(
        "Cancel **{event}**? Games under way end with no result, and it won't repeat. That can't "
        "be undone.",
        event=typed_text(tournament.title),
    )
    agree = button(trc("control", "Yes, cancel it"), controls.ConfirmCancel(tournament.id), GRAVE)
    keep = button(trc("control", "Keep it"), controls.Manage(tournament.id))
    return Page(question, action_row(agree, keep))
