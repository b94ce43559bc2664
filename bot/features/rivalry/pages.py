"""A rivalry's page, and its part in a result."""

import renderers
from bot.features.rivalry.controls import KeepDealing, ShowRival, ShowRivalry
from bot.features.rivalry.rules import Rivalry
from bot.front.pages.components import GOOD, PLAIN, Item, action_row, button, close_button
from bot.front.pages.page import Page
from bot.game.model.game import Game
from bot.game.words import names
from locales import tr, trc

_STEPS = 5  # of the head start's course, which fit a line


def way_in(control: ShowRivalry | ShowRival) -> Item:
    return button(trc("control", "Rivalry"), control)


def score(rivalry: Rivalry) -> str:
    me, rival = names.readable(rivalry.user), names.readable(rivalry.rival)
    return f"{me} **{rivalry.wins} – {rivalry.losses}** {rival}"


def _course(points: list[int]) -> list[str]:
    """A long one runs from the largest head start to the latest."""
    steps = [*map(names.signed, points[points.index(max(points)) :])]
    if len(steps) > _STEPS:
        return [steps[0], "…", *steps[2 - _STEPS :]]
    return [*map(names.signed, points[-_STEPS:])]


def handicap(rivalry: Rivalry) -> list[str]:
    """The course is that of the player who has been given more in all."""
    coming = rivalry.next_head_start
    told = []
    if rivalry.head_starts:
        sign = 1 if sum(rivalry.head_starts) > 0 else -1
        steps = _course([sign * points for points in rivalry.head_starts])
        who = names.readable(rivalry.user if sign > 0 else rivalry.rival)
        told.append(tr("{who}'s head start, game by game:", who=who))
        told.append(f"**{' → '.join(steps)}**")
    if not coming:
        return [*told, tr("You are so well matched that the next game needs no head start.")]
    who = names.readable(rivalry.user if coming > 0 else rivalry.rival)
    return [
        *told,
        tr("**Even it out** would next give {who} +{points}.", who=who, points=abs(coming)),
    ]


def agreement(rivalry: Rivalry) -> str:
    rival = names.readable(rivalry.rival)
    if len(rivalry.consents) == 2:
        return tr("🔁 Each game's end deals the next, until one of you stops it or stays away.")
    if rivalry.user in rivalry.consents:
        return tr("🔁 Each game's end will deal the next, once {who} agrees too.", who=rival)
    if rivalry.consents:
        return tr("🔁 {who} wants each game's end to deal the next. Do you?", who=rival)
    return tr("If you both tap **Keep dealing**, each game's end deals the next.")


def switch_label(rivalry: Rivalry) -> str:
    if rivalry.user in rivalry.consents:
        return trc("control", "Stop dealing")
    return trc("control", "Keep dealing")


def page(rivalry: Rivalry, game_id: int) -> Page:
    game = rivalry.latest
    is_on = rivalry.user in rivalry.consents
    switch = button(
        switch_label(rivalry), KeepDealing(game_id, not is_on), PLAIN if is_on else GOOD
    )
    first, second = names.players(game)
    return Page(
        f"### {score(rivalry)}",
        *handicap(rivalry),
        renderers.result(game.position, game.winner, game.terms.theme),
        "-# " + tr("Your latest quilts: {first} and {second}", first=first, second=second),
        agreement(rivalry),
        action_row(switch, close_button()),
    ).with_short_names()


def under_result(game: Game, consents: frozenset[int]) -> str | None:
    if len(consents) == 2:
        return "-# " + tr("🔁 You keep dealing. **Rematch** leads to the next game.")
    for user in consents:
        who = renderers.SEAT_EMOJI[game.users.index(user)]
        return "-# " + tr("🔁 {who} wants to keep dealing: see **Rivalry**.", who=who)
    return None
