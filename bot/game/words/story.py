"""Telling moves: what one did, and what one would do."""

from bot.game.model.game import Game
from bot.game.model.history import History
from bot.game.model.outbox import Change
from bot.game.words import names
from bot.game.words.text_mode import in_words, text_mode
from engine.ghost import marked
from engine.moves import Buy, Leather, Move, Pass
from engine.position import EMPTY_PENALTY, Effect, Position
from engine.squares import spell
from locales import tr, trn
from renderers import SEAT_EMOJI

_MOST_LINES = 20  # keeps a table in words within Discord's 4,000 characters


def told(effect: Effect, who: str, automatic: bool = False) -> str:
    """One short line. A patch is named by the square of its pin, and in words by every square."""
    move = effect.move
    parts = []
    if isinstance(move, Pass):
        parts.append(_passed(effect, who, automatic))
    else:
        at = spell(move.squares if in_words() else marked(move.squares))
        if isinstance(move, Leather):
            parts.append(tr("{who} sewed leather on {square}", who=who, square=at))
        else:
            parts.append(
                tr("{who} paid {cost} for a patch at {at}", who=who, cost=effect.paid, at=at)
            )
        if effect.income:
            parts.append(tr("payday +{income}", income=effect.income))
    if effect.leather_discarded:
        parts.append(tr("no room for the leather"))
    if effect.bonus_won:
        parts.append(tr("**won the 7×7 tile**"))
    if effect.reserve_joined:
        parts.append(tr("new patches join"))
    return " · ".join(parts)


def _passed(effect: Effect, who: str, automatic: bool) -> str:
    if automatic:
        return trn(
            "{who} had to pass to space {space}, for {count} button",
            "{who} had to pass to space {space}, for {count} buttons",
            gain(effect),
            who=who,
            space=effect.end,
        )
    return trn(
        "{who} passed to space {space}, for {count} button",
        "{who} passed to space {space}, for {count} buttons",
        gain(effect),
        who=who,
        space=effect.end,
    )


def gain(effect: Effect) -> int:
    """All the buttons that a pass brings."""
    return effect.earned + effect.income


def move_told(game: Game, index: int) -> str:
    """A seat's symbol does for its player, but a screen reader needs the name."""
    effect = game.history.effects[index]
    who = names.player(game, effect.seat) if in_words() else SEAT_EMOJI[effect.seat]
    return told(effect, who, game.history.automatic[index])


def news(game: Game, undone_from: int | None = None) -> str:
    """Every move since each player's own last. Those that a takeback would undo are marked."""
    first = game.history.news_from
    total = len(game.history.effects)
    lines = [
        "↩️ " * (undone_from is not None and index >= undone_from) + move_told(game, index)
        for index in range(max(first, total - _MOST_LINES), total)
    ]
    if more := total - first - len(lines):
        note = trn(
            "{count} earlier move is in the log", "{count} earlier moves are in the log", more
        )
        lines.insert(0, note)
    return "\n".join(line if in_words() else f"-# {line}" for line in lines)


def confirmed(change: Change) -> str | None:
    """What a player's action has done, in words, where only the table would show it."""
    game = change.game
    if change.old is None or not game.live:
        return None  # a new message has come
    if played := change.played:
        with text_mode(True):
            return "✅ " + move_told(game, len(game.history.effects) - len(played))
    if game.turn.preview and game.turn.preview != change.old.turn.preview:
        return "✅ " + tr("It is held over {squares}.", squares=spell(game.turn.preview.ghost))
    return "✅ " + tr("Done. The table is up to date.")


def why_again(history: History) -> str | None:
    """The reason, if the mover also made the last move."""
    position = history.position
    if position.leather_owed or not history.effects or history.effects[-1].seat != position.mover:
        return None
    first, second = position.players
    if first.time == second.time:
        return tr("On the same space, the token on top moves.")
    return tr("Whoever is behind on the track moves again.")


def foretold(position: Position, move: Move) -> str:
    """Where a legal pass or purchase would leave its player, wherever the patch goes."""
    after, effect = position.step(move)
    if isinstance(move, Buy):
        buttons = after.players[effect.seat].buttons
        outlook = trn(
            "Then: {count} button, space {space}",
            "Then: {count} buttons, space {space}",
            buttons,
            space=effect.end,
        )
    else:
        outlook = tr("A pass leads to space {space}", space=effect.end)
    parts = [outlook]
    if effect.leather_won:
        parts.append(tr("**wins leather**"))
    if effect.reserve_joined:
        parts.append(tr("new patches join"))
    own = effect.end
    other = after.players[1 - effect.seat].time
    if own == other == position.variant.last_space:
        parts.append(tr("ends the game"))
    elif own <= other:
        parts.append(tr("moves again"))
    return " · ".join(parts)


def score_sum(position: Position, seat: int) -> str:
    buttons = position.players[seat].buttons
    bonus = position.bonus(seat)
    terms = trn("{count} button", "{count} buttons", buttons)
    if bonus:
        terms += " + " + tr("{points} tile", points=bonus)
    if head_start := position.head_start(seat):
        terms += " + " + tr("{points} head start", points=head_start)
    empty = trn("{count} empty", "{count} empty", position.empty(seat))
    return f"{terms} − {EMPTY_PENALTY} × {empty} = **{names.number(position.score(seat))}**"
