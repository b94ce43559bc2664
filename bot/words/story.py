"""Telling moves: what one did, and what one would do."""

from collections.abc import Sequence

from bot.model.game import Game
from bot.model.history import History
from bot.words.names import amount, number, players
from engine.moves import Buy, Leather, Move, listed
from engine.position import EMPTY_PENALTY, Effect, Position
from engine.squares import spell

_MOST_LINES = 8


def told(effect: Effect, who: str, automatic: bool = False) -> str:
    move = effect.move
    if isinstance(move, Leather):
        parts = [f"sewed leather on {spell(move.squares)}"]
    elif isinstance(move, Buy):
        parts = [
            f"bought a patch ({spell(move.squares)})",
            f"paid {amount(effect.paid, 'button')}",
            f"moved to space {effect.end}",
        ]
    else:
        passed = "could buy nothing, so passed" if automatic else "passed"
        parts = [f"{passed} to space {effect.end}", f"took {amount(effect.earned, 'button')}"]
    if effect.income:
        parts.append(f"collected {effect.income} income")
    if effect.leather_won:
        parts.append("won a leather patch")
    if effect.leather_discarded:
        parts.append("had no room for the leather")
    if effect.bonus_won:
        parts.append("**won the 7×7 tile**")
    return f"{who} {listed(parts)}." + " The blue patches join the circle." * effect.reserve_joined


def lately(history: History, who: Sequence[str], most: int = 3) -> str:
    """The last move that was chosen and any forced passes after it.

    Above them in small print, for someone who was away, go that player's moves just before it.
    """
    effects, automatic = history.effects, history.automatic
    chosen = [index for index, forced in enumerate(automatic) if not forced]
    last = first = chosen[-1] if chosen else 0
    while first and last - first < most - 1 and effects[first - 1].seat == effects[last].seat:
        first -= 1
    return "\n".join(
        "-# " * (index < last) + told(effects[index], who[effects[index].seat], automatic[index])
        for index in range(max(first, len(effects) - _MOST_LINES), len(effects))
    )


def ending(game: Game) -> str:
    """The last moves of a game that was played out."""
    return lately(game.history, players(game), most=1)


def why_again(history: History) -> str:
    """The reason, if the mover also made the last move that anyone chose."""
    position = history.position
    if position.leather_owed or not history.effects or history.effects[-1].seat != position.mover:
        return ""
    first, second = position.players
    if first.time == second.time:
        return " again (on the same space, the token on top moves)"
    return " again (still behind on the time track)"


def foretold(position: Position, move: Move, opponent: str) -> str:
    """What a legal move would do, addressed to its player."""
    after, effect = position.step(move)
    player = after.players[effect.seat]
    parts = []
    if not isinstance(move, Leather):
        payday = f" (with {effect.income} from income)" if effect.income else ""
        if isinstance(move, Buy):
            parts += [f"{amount(player.buttons, 'button')} left{payday}", f"income {player.income}"]
        else:
            parts.append(f"+{amount(effect.earned + effect.income, 'button')}{payday}")
        parts.append(f"space {effect.end}")
    if effect.leather_won:
        parts.append("**wins leather**")
    if effect.bonus_won:
        parts.append("**wins the 7×7 tile**")
    if effect.reserve_joined:
        parts.append("the blue patches join")
    next_seat = after.players[0].time > after.players[1].time
    if after.players[0].time == after.players[1].time == position.variant.last_space:
        parts.append("the game ends")
    elif after.players[0].time == after.players[1].time or next_seat == effect.seat:
        parts.append("you move again")
    else:
        parts.append(f"then {opponent}")
    return " · ".join(parts)


def score_sum(position: Position, seat: int) -> str:
    tile = f" + {position.bonus(seat)} tile" if position.bonus(seat) else ""
    return (
        f"{amount(position.players[seat].buttons, 'button')}{tile} − {EMPTY_PENALTY} × "
        f"{position.empty(seat)} empty = **{number(position.score(seat))}**"
    )
