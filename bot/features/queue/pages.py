"""The queue's two choices, and the notice of waiting in it."""

from collections.abc import Mapping

from bot.features.queue import controls
from bot.features.queue.rules import GameKind, QueueEntry, longest_wait, on_offer
from bot.front.pages.components import PRIMARY, Item, action_row, button, home_button, play_button
from bot.front.pages.page import Page
from bot.game.model.game import Game
from bot.game.model.posts import Place
from bot.game.words import names
from locales import N_, tr, trc, trn


def queue(
    place: QueueEntry | None, others: Mapping[GameKind, int], avoided: int, note: str | None
) -> Page:
    offer = on_offer(others)
    choices = [join_button(_name(kind), kind) for kind in offer if not place or place.kind != kind]
    page = Page(
        tr("### The queue"),
        note or tr("Play someone from any server, in your direct messages with me."),
        "\n" + "\n".join(_described(kind, others.get(kind, 0)) for kind in offer),
        "\n" + _in_the_queue(place.kind, place.joined_at) if place else None,
        action_row(*choices, *([leave_button()] if place else [])),
    )
    caution = tr(
        "**Your opponents and the queue's leaderboard will show your Discord name.** These games "
        "have a rating of their own, and no chat. Keep your direct messages open: your clock can "
        "run out even if I can't warn you."
    )
    page.add(f"-# {caution}")
    if not avoided:
        return page.add(action_row(home_button()))
    return page.add(
        "-# " + trn("You avoid {count} player.", "You avoid {count} players.", avoided),
        action_row(button(trc("control", "Avoid nobody"), controls.AvoidNobody()), home_button()),
    )


def _name(kind: GameKind) -> str:
    return trc("control", "Quick") if kind.pace.quick else trc("control", "Slow")


def _described(kind: GameKind, others: int) -> str:
    count = trn("{count} waiting", "{count} waiting", others)
    length = tr("At one sitting") if kind.pace.quick else tr("Over days")
    facts = length, tr(names.VARIANTS[kind.variant]), tr(names.CLOCKS[kind.pace])
    return f"**{_name(kind)}** · {count}\n-# {' · '.join(facts)}"


def _in_the_queue(kind: GameKind, since: float) -> str:
    return tr(
        "🔎 You are in the queue for **{variant}, {clock}**. Your place lapses {when}.",
        variant=tr(names.VARIANTS[kind.variant]),
        clock=tr(names.CLOCKS[kind.pace]),
        when=names.when(since + longest_wait(kind.pace)),
    )


def waiting(kind: GameKind, since: float) -> Page:
    if kind.pace.quick:
        then = tr("The table will come here. Stay near: you then have 3 minutes to show up.")
    else:
        then = tr("The table will come here.")
    return Page(_in_the_queue(kind, since), then, action_row(leave_button()))


def joined(direct_channel: int, *, paired: bool) -> Page:
    if paired:
        news = N_("🧵 You have an opponent. The table is in [your direct messages]({link}).")
    else:
        news = N_("🔎 You are in the queue. The table will come to [your direct messages]({link}).")
    link = names.link_to(Place(None, direct_channel))
    return Page(tr(news, link=link), action_row(home_button()))


def left(*, was_waiting: bool, in_panel: bool) -> Page:
    news = tr("You have left the queue.") if was_waiting else tr("You are not in the queue.")
    return Page(news, action_row(home_button() if in_panel else play_button()))


def lapsed(entry: QueueEntry) -> Page:
    return Page(
        tr("Nobody came, so you are no longer in the queue."),
        action_row(join_button(trc("control", "Join again"), entry.kind), play_button()),
    )


def queue_button(*, is_waiting: bool) -> Item:
    if is_waiting:
        return button(trc("control", "🔎 In the queue"), controls.ShowQueue(), PRIMARY)
    return button(trc("control", "Queue"), controls.ShowQueue())


def join_button(label: str, kind: GameKind) -> Item:
    return button(label, controls.JoinQueue.of(kind), PRIMARY)


def leave_button() -> Item:
    return button(trc("control", "Leave the queue"), controls.LeaveQueue())


def avoid_button(game: Game) -> Item:
    return button(trc("control", "Never meet again"), controls.Avoid(game.id))
