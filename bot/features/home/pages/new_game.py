"""Starting a game from Home: the terms, whom to play, and the form that changes the terms."""

from dataclasses import dataclass, replace

from bot.features.home import controls
from bot.features.home.rules import MATCHED, Wish
from bot.front.pages.components import GOOD, Item, Pick, action_row, button, home_button, picker
from bot.front.pages.forms import Answers, choice_field, form, ticks_field
from bot.front.pages.page import Page, Part
from bot.game.model.pace import Pace
from bot.game.words import names
from locales import tr, trc


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """What the place in which Home is open allows."""

    has_people: bool  # false in a person's direct messages with the bot
    has_clocks: bool
    has_ratings: bool
    account_link: str | None  # for someone who could add the bot to their account


def _terms(wish: Wish, place: Surroundings) -> str:
    parts = [tr(names.VARIANTS[wish.variant])]
    if wish.evened and place.has_people:
        parts.append(tr("evened out"))
    elif place.has_ratings:
        parts.append(tr("rated") if wish.rated else tr("unrated"))
    if wish.pace is not Pace.NONE:
        parts.append(tr(names.CLOCKS[wish.pace]))
    if not wish.suggestions:
        parts.append(tr("no suggestions"))
    if wish.seat is not None:
        parts.append(tr("you go second") if wish.seat else tr("you start"))
    return " · ".join(parts)


def _person_picker(wish: Wish) -> Item:
    return picker(tr("Challenge a friend…"), controls.ChallengePerson.of(wish, 0), Pick.PERSON)


def _anyone_button(wish: Wish) -> Item:
    return button(trc("control", "Anyone"), controls.ChallengeAnyone.of(wish), GOOD)


def _terms_button(wish: Wish) -> Item:
    return button(trc("control", "Change terms"), controls.AskTerms.of(wish))


def section(wish: Wish, place: Surroundings, other_ways: list[Item]) -> list[Part]:
    label = trc("control", "Computer (level {level})", level=wish.level)
    if wish.level == MATCHED:
        label = trc("control", "Computer (matched)")
    ways = [*other_ways, button(label, controls.PlayComputer.of(wish), GOOD), _terms_button(wish)]
    title = f"{tr('**New game**')}\n-# {_terms(wish, place)}"
    if not place.has_people:
        return [title, action_row(*ways), _elsewhere(place)]
    return [title, _person_picker(wish), action_row(_anyone_button(wish), *ways)]


def _elsewhere(place: Surroundings) -> str:
    if place.account_link is None:
        return "-# " + tr("To play a friend, type `/patchwork play` where they can see it.")
    return "-# " + tr(
        "To play a friend in any chat, [add me to your account]({link}) and type "
        "`/patchwork play` there.",
        link=place.account_link,
    )


def friend_page(wish: Wish, place: Surroundings) -> Page:
    title = "### " + trc("control", "Play a friend")
    if not place.has_people:
        alone = tr("Only you and I are here, so nobody would see a challenge.")
        return Page(title, alone, _elsewhere(place), action_row(home_button()))
    return Page(
        title,
        tr(
            "Pick someone, and I post your challenge here. **Anyone** lets whoever is first accept."
        ),
        f"-# {_terms(wish, place)}",
        _person_picker(wish),
        action_row(_anyone_button(wish), _terms_button(wish), home_button()),
        _elsewhere(place) if place.account_link else None,
    )


def terms_form(wish: Wish, place: Surroundings) -> Item:
    ticks = {"suggestions": tr("Suggest where patches fit")}
    ticks |= {"rated": tr("Rated, against a person")} if place.has_ratings else {}
    ticks |= {"evened": tr("Even it out, against a person (unrated)")} if place.has_people else {}
    level = str(wish.level or names.MATCHED)
    first = next(name for name, seat in names.SEAT_IF_FIRST.items() if seat == wish.seat)
    clock = choice_field(
        tr("Clock, against a person"), "clock", names.translated(names.CLOCKS), str(wish.pace)
    )
    return form(
        tr("Terms of a new game"),
        controls.SetTerms.of(wish),
        choice_field(
            tr("Which game"),
            "variant",
            names.translated(names.VARIANTS),
            wish.variant,
            note=tr("Classic takes about 30 minutes, Express about 10"),
        ),
        *[clock] * place.has_clocks,
        choice_field(
            tr("The computer's level"), "level", names.translated(names.SOLO_LEVELS), level
        ),
        choice_field(tr("Who starts"), "first", names.translated(names.FIRST), first),
        ticks_field(tr("Options"), "options", ticks, [n for n in ticks if getattr(wish, n)]),
    )


def answered(wish: Wish, answers: Answers) -> Wish:
    ticked = answers.ticked("options", ("rated", "suggestions", "evened"))
    level = answers.choice("level", names.SOLO_LEVELS) or str(wish.level)
    return replace(
        wish,
        variant=answers.choice("variant", names.VARIANTS) or wish.variant,
        pace=Pace(answers.choice("clock", names.CLOCKS) or wish.pace),
        level=MATCHED if level == names.MATCHED else int(level),
        seat=names.SEAT_IF_FIRST[answers.choice("first", names.SEAT_IF_FIRST) or "random"],
        rated="rated" in ticked,
        suggestions="suggestions" in ticked,
        evened="evened" in ticked,
    )
