"""Making a tournament: its two forms and what they answer, the summary, and the receipt."""

from dataclasses import replace

from bot.features.tournaments import controls
from bot.features.tournaments.labels import FORMATS, REPEATS
from bot.features.tournaments.pages import board, kept, outlook
from bot.features.tournaments.pages.draft import Draft
from bot.features.tournaments.rules.format import LONGEST_NAME, MOST_SWISS_ROUNDS, Format, Repeat
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.words import HINTS
from bot.front.pages.components import (
    GOOD,
    MENU_LIMIT,
    PLAIN,
    PRIMARY,
    Item,
    Pick,
    action_row,
    button,
    home_button,
    menu,
    option,
)
from bot.front.pages.escaping import quoted_back, typed_text
from bot.front.pages.forms import Answers, choice_field, form, pick_field, text_field, ticks_field
from bot.front.pages.page import Page
from bot.game.model.days import Start
from bot.game.model.pace import Pace
from bot.game.words import names
from bot.game.words.refusals import Refusal
from bot.game.words.typed import Readings, zones
from locales import N_, tr, trc

_NONE = "none"  # a choice, since a menu is hard to empty again on a phone
_REPEATS = {_NONE: N_("Only once")} | REPEATS
_ROUNDS = {str(count): str(count) for count in range(1, MOST_SWISS_ROUNDS + 1)}
_TICKS = {
    "legs": N_("Two games a match, with seats swapped"),
    "rated": N_("Games count for ratings"),
    "suggestions": N_("The best fits are offered first"),
}


def first_form(draft: Draft) -> Item:
    formats = names.translated(FORMATS)
    clocks = names.translated(names.CLOCKS)
    return form(
        trc("control", "New event"),
        draft.control(controls.DraftChanged),
        text_field(trc("field", "Name"), "name", draft.name, longest=LONGEST_NAME),
        choice_field(
            trc("field", "Format"), "format", formats, draft.format, note=tr(HINTS["format"])
        ),
        choice_field(trc("field", "Clock"), "clock", clocks, draft.pace, note=tr(HINTS["clock"])),
        text_field(
            trc("field", "Start time"),
            "starts",
            draft.starts[: kept.LONGEST_TIME],
            longest=kept.LONGEST_TIME,
            required=False,
            note=tr(HINTS["starts"]),
        ),
        pick_field(
            trc("field", "Channel"),
            "channel",
            Pick.TEXT_CHANNEL,
            filter(None, [draft.channel]),
            required=True,
            note=tr("For the sign-up, and a thread for each match"),
        ),
    )


def after_first_form(draft: Draft, answers: Answers) -> Draft:
    return replace(
        draft,
        name=answers.text("name")[:LONGEST_NAME],
        format=Format(answers.choice("format", FORMATS) or draft.format),
        pace=Pace(answers.choice("clock", names.CLOCKS) or draft.pace),
        starts=answers.text("starts")[: kept.LONGEST_TIME],
        channel=answers.id("channel") or draft.channel,
    )


def options_form(draft: Draft, *, has_ratings: bool) -> Item:
    ticks = {key: tr(name) for key, name in _TICKS.items() if has_ratings or key != "rated"}
    on = {"legs": draft.legs == 2, "rated": draft.rated, "suggestions": draft.suggestions}
    rounds = choice_field(
        trc("field", "Rounds"),
        "rounds",
        {_NONE: trc("rounds", "Automatic")} | _ROUNDS,
        str(draft.rounds or _NONE),
        note=tr(HINTS["rounds"]),
    )
    return form(
        trc("control", "More options"),
        draft.control(controls.OptionsChosen),
        choice_field(
            trc("field", "Game"), "variant", names.translated(names.VARIANTS), draft.variant
        ),
        ticks_field(trc("field", "Terms"), "terms", ticks, [key for key in on if on[key]]),
        *[rounds] * (draft.format is Format.SWISS),
        choice_field(
            trc("field", "Repeat"),
            "repeat",
            names.translated(_REPEATS),
            draft.repeat or _NONE,
            note=tr(HINTS["repeat"]),
        ),
        pick_field(
            trc("field", "Champion's role"),
            "role",
            Pick.ROLE,
            filter(None, [draft.role]),
            note=tr(HINTS["role"]),
        ),
    )


def after_options_form(draft: Draft, answers: Answers) -> Draft:
    ticked = answers.ticked("terms", _TICKS)
    rounds = answers.choice("rounds", _ROUNDS)
    repeat = answers.choice("repeat", REPEATS)
    return replace(
        draft,
        variant=answers.choice("variant", names.VARIANTS) or draft.variant,
        legs=2 if "legs" in ticked else 1,
        rated="rated" in ticked,
        suggestions="suggestions" in ticked,
        rounds=int(rounds) if rounds else None,
        repeat=Repeat(repeat) if repeat else None,
        role=answers.id("role"),
    )


def _summary(draft: Draft, planned: Tournament) -> Page:
    page = Page(board.heading(planned), kept.time_line(draft.starts))
    if planned.starts_at or not draft.starts:
        page.add(board.start_line(planned))
    channel = f"<#{planned.channel}>"
    return page.add(
        *board.extras(planned), tr("📍 The sign-up goes in {channel}.", channel=channel)
    )


def _changes(draft: Draft, *, is_needed: bool = False) -> Item:
    change = draft.control(controls.ChangeDraft)
    return action_row(
        button(trc("control", "Change"), change, PRIMARY if is_needed else PLAIN),
        button(trc("control", "More options"), draft.control(controls.MoreOptions)),
    )


def ready(draft: Draft, planned: Tournament) -> Page:
    post = button(trc("control", "Post sign-up"), draft.control(controls.PostDraft), GOOD)
    page = _summary(draft, planned).add(outlook.before_sign_up(planned.plan))
    rest = tr("**More options** has the variant, repeats and a role for the champion.")
    page.add(f"-# {tr('Nothing is posted yet.')} {rest}")
    return page.add(action_row(post), _changes(draft))


def refused(draft: Draft, planned: Tournament, refusal: Refusal) -> Page:
    why = f"⚠️ {refusal.worded(quoted_back)}"
    return _summary(draft, planned).add(why, _changes(draft, is_needed=True))


def which_start(draft: Draft, planned: Tournament, readings: Readings[Start]) -> Page:
    options = (option(each.label, int(each.value.at)) for each in readings.found[:MENU_LIMIT])
    return _summary(draft, planned).add(
        tr("❓ That could mean more than one time. Which is it?"),
        menu(trc("field", "Start time"), draft.control(controls.ChooseStart, 0), options),
        _changes(draft),
    )


def posted(tournament: Tournament, *, zone_is_news: bool) -> Page:
    made = tr(
        "I am posting the sign-up for **{event}** in {channel}.",
        event=typed_text(tournament.title),
        channel=f"<#{tournament.channel}>",
    )
    if tournament.starts_at is None:
        then = tr("When people have joined, start it with **Manage**, here or on the sign-up.")
    elif zone_is_news:
        then = tr(
            "It starts by itself {at} ({when}), shown in your own time. I took the time zone to "
            "be {zone}. If that is wrong, cancel it and make it again.",
            at=names.when(tournament.starts_at, "F"),
            when=names.when(tournament.starts_at),
            zone=zones.shown(tournament.plan.zone),
        )
    else:
        then = board.start_line(tournament)
    told = outlook.before_sign_up(tournament.plan)
    return Page(made, then, told, action_row(board.manage_button(tournament), home_button()))
