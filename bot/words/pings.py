"""The short messages that tell a player that the game needs them."""

from bot.model.clock import Alarm
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.turn import Ping, PingReason
from bot.words import names
from locales import N_, listed, tr

_REASONS = {
    PingReason.TURN: N_("{who}, it's your turn in Patchwork."),
    PingReason.UNDO: N_("{who}, your opponent asks to take back a move."),
    PingReason.ABORT: N_("{who}, your opponent asks to abort the game."),
}


def ping(game: Game, wanted: Ping, table: Post) -> str:
    return _linked(table, tr(_REASONS[wanted.reason], who=names.person(game.seats[wanted.seat])))


def table_here(users: list[int]) -> str:
    return tr("🧵 {who}, your game of Patchwork is here.", who=listed(map(names.person, users)))


def warning(game: Game, alarm: Alarm, now: float, table: Post) -> str:
    seat, clock = game.position.mover, game.clock.running(now)
    mover, other = names.person(game.seats[seat]), names.person(game.seats[1 - seat])
    claim = tr("{who}, you can claim the win or give more time.", who=other)
    match alarm:
        case Alarm.RESUMED | Alarm.REMINDER:
            late = names.when(clock.time_of(Alarm.LATE))
            news = [tr("{who}, your time runs out {when}.", who=mover, when=late)]
        case Alarm.LATE:
            news = [tr("{who}, your time is up, but you can still move.", who=mover), claim]
        case _:
            waiting = tr(
                "{who}, {other} is still waiting. Without a move, the game ends {when}.",
                who=mover,
                other=other,
                when=names.when(clock.time_of(Alarm.CLOSE)),
            )
            news = [waiting, claim] if clock.timed else [waiting]
    return _linked(table, *news)


def _linked(table: Post, *sentences: str) -> str:
    return " ".join([*sentences, tr("[Go to the table]({link})", link=names.link(table))])
