"""The one short message that tells a player that the game needs them."""

from bot.sessions import clocks
from bot.sessions.game import Game
from bot.words import names


def text(game: Game, kind: str) -> str:
    row, seat = game.row, game.position.mover
    mover, other = names.person(row.players[seat]), names.person(row.players[1 - seat], False)
    match kind:
        case "reminder":
            news = f"{mover}, your time runs out {names.when(clocks.time_of(row, 'late'))}."
        case "late":
            news = (
                f"{mover}, your time is up, but you can still move. "
                f"{other}, you can claim the win or give more time."
            )
        case "idle":
            closes = names.when(clocks.time_of(row, "close"))
            news = f"{mover}, {other} is still waiting. Without a move, the game ends {closes}."
        case "undo" | "abort":
            asked = names.person(row.players[1 - (row.asker or 0)])
            wish = "to take back a move" if kind == "undo" else "to abort the game"
            news = f"{asked}, your opponent asks {wish}."
        case _:
            news = f"{mover}, it's your turn in Patchwork."
    return f"{news} [Go to the table]({names.link(row)})"
