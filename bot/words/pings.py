"""The short messages that tell a player that the game needs them."""

from bot.model.clock import Alarm
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.turn import Ping, PingReason
from bot.words import names

_REASONS = {
    PingReason.TURN: "{who}, it's your turn in Patchwork.",
    PingReason.UNDO: "{who}, your opponent asks to take back a move.",
    PingReason.ABORT: "{who}, your opponent asks to abort the game.",
}


def ping(game: Game, wanted: Ping, table: Post) -> str:
    return _linked(_REASONS[wanted.reason].format(who=names.person(game.seats[wanted.seat])), table)


def warning(game: Game, alarm: Alarm, now: float, table: Post) -> str:
    seat, clock = game.position.mover, game.clock.running(now)
    mover, other = names.person(game.seats[seat]), names.person(game.seats[1 - seat])
    claim = f"{other}, you can claim the win or give more time."
    match alarm:
        case Alarm.RESUMED | Alarm.REMINDER:
            news = f"{mover}, your time runs out {names.when(clock.time_of(Alarm.LATE))}."
        case Alarm.LATE:
            news = f"{mover}, your time is up, but you can still move. {claim}"
        case _:
            closes = names.when(clock.time_of(Alarm.CLOSE))
            news = f"{mover}, {other} is still waiting. Without a move, the game ends {closes}."
            news += f" {claim}" if clock.timed else ""
    return _linked(news, table)


def _linked(news: str, table: Post) -> str:
    return f"{news} [Go to the table]({names.link(table)})"
