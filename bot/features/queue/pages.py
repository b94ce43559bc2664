"""Finding an opponent: open challenges, the queue, and the notice of waiting in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features.queue import controls
from bot.features.queue.rules import QueueEntry, longest_wait
from bot.front.pages.components import PRIMARY, Item, action_row, button, close_button, menu, option
from bot.front.pages.page import Page, Part
from bot.game.model.game import Game
from bot.game.model.pace import Pace
from bot.game.model.posts import StoredGame
from bot.game.words import names
from locales import tr, trc, trn


class QueueView(NamedTuple):
    """The queue, as one person sees it."""

    place: QueueEntry | None
    lengths: Mapping[tuple[str, str], int]  # by variant and pace
    avoided: int


def page(
    challenges: Sequence[StoredGame] | None, queue: QueueView | None, account_link: str | None
) -> Page:
    """Each part is None where there is no such thing."""
    page = Page(tr("## Find an opponent"))
    if challenges is not None:
        page.add(tr("### Open challenges in this server"), *map(_challenge, challenges))
        page.add(None if challenges else tr("None now. `/patchwork challenge` makes one."))
    if queue is not None:
        page.extend(_queue(queue))
    elif challenges is None:
        page.add(
            tr("Whoever hosts me has turned the queue off. `/patchwork solo` plays the computer.")
        )
    if account_link is not None:
        friend = tr(
            "To play a friend in any chat, [add me to your account]({link}) and use "
            "`/patchwork challenge` there.",
            link=account_link,
        )
        page.add(f"-# {friend}")
    buttons = [leave_button()] if queue and queue.place else []
    if queue and queue.avoided:
        buttons.append(button(trc("control", "Avoid nobody"), controls.AvoidNobody()))
    return page.add(action_row(*buttons, close_button()))


def _challenge(stored: StoredGame) -> str:
    game = stored.game
    who = names.readable(game.seats[game.origin.seat])
    link = names.link(stored.tables[0])
    return f"- {who} · {names.terms(game)} · " + tr("[go there]({link})", link=link)


def _queue(queue: QueueView) -> list[Part]:
    parts: list[Part] = [
        tr("### The queue"),
        tr(
            "Play someone from any server, in your direct messages with me. **Your opponents and "
            "the queue's leaderboard will show your Discord name.** No text passes between "
            "players. These games have a rating of their own. Keep your direct messages open: your "
            "clock can run out even if I can't warn you."
        ),
    ]
    if place := queue.place:
        parts.append(_in_the_queue(place.variant, place.pace, place.joined_at))
    if count := queue.avoided:
        parts.append("-# " + trn("You avoid {count} player.", "You avoid {count} players.", count))
    for queued in controls.QueueVariant:
        variant = queued.name.lower()
        prompt = tr("Join the queue for {variant}…", variant=tr(names.VARIANTS[variant]))
        options = (_option(choice, variant, queue) for choice in controls.QueuePace)
        parts.append(menu(prompt, controls.JoinQueue(queued, controls.QueuePace.BLITZ), options))
    return parts


def _option(choice: controls.QueuePace, variant: str, queue: QueueView) -> Item:
    pace = Pace[choice.name]
    own = queue.place
    others = queue.lengths.get((variant, pace), 0)
    others -= own is not None and (own.variant, own.pace) == (variant, pace)
    facts = [tr("At one sitting") if pace.quick else tr("Over days")]
    if others > 0:
        facts.append(trn("{count} waiting", "{count} waiting", others))
    return option(tr(names.CLOCKS[pace]), choice, " · ".join(facts))


def _in_the_queue(variant: str, pace: Pace, since: float) -> str:
    return tr(
        "🔎 You are in the queue for **{variant}, {clock}**. Your place lapses {when}.",
        variant=tr(names.VARIANTS[variant]),
        clock=tr(names.CLOCKS[pace]),
        when=names.when(since + longest_wait(pace)),
    )


def waiting(variant: str, pace: Pace, since: float) -> Page:
    if pace.quick:
        then = tr("The table will come here. Stay near: you then have 3 minutes to show up.")
    else:
        then = tr("The table will come here.")
    return Page(_in_the_queue(variant, pace, since), then, action_row(leave_button()))


def lapsed(entry: QueueEntry) -> Page:
    return Page(
        tr("Nobody came, so you are no longer in the queue. `/patchwork solo` plays the computer."),
        action_row(again_button(entry.variant, entry.pace, trc("control", "Join again"))),
    )


def leave_button() -> Item:
    return button(trc("control", "Leave the queue"), controls.LeaveQueue())


def again_button(variant: str, pace: Pace, label: str | None = None) -> Item:
    target = controls.JoinQueue(
        controls.QueueVariant[variant.upper()], controls.QueuePace[pace.name]
    )
    return button(label or trc("control", "Play again"), target, PRIMARY)


def avoid_button(game: Game) -> Item:
    return button(trc("control", "Never meet again"), controls.Avoid(game.id))
