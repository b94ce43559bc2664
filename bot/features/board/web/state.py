"""A game as one viewer's page gets it: all that the page shows, since it knows no rules.

`page/types.d.ts` describes the fields.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.features.board.rules import Piece
from bot.features.board.web import rich
from bot.features.board.web.choices import choices
from bot.features.planning.pages import step_told
from bot.features.planning.rules import MOST_PATCHES, Plan, Planned
from bot.features.rivalry.rules import pair_of
from bot.front.pages import questions, result
from bot.front.pages.decorations import Decorations
from bot.game.model.clock import Hold
from bot.game.model.game import Game
from bot.game.model.playable_time import Now
from bot.game.model.seats import Forgotten
from bot.game.words import names, story
from engine.position import Position
from locales import in_a_row, tr, trc
from renderers.players import facts
from renderers.track import track_alt
from renderers.words import seat_name

Json = dict[str, Any]

_RECENT = 4  # moves, which the page animates and announces


@dataclass(frozen=True, kw_only=True)
class Sight:
    """What is known besides the game itself."""

    game: Game
    seat: int | None  # None for someone who watches
    now: Now
    people: dict[int, str]
    added: Decorations
    planned: tuple[Planned, ...] = ()
    has_another: bool = False
    notices: tuple[str, ...] = ()

    def lines(self, *texts: str | None) -> list[rich.Line]:
        return rich.lines(texts, self.name_of)

    def name_of(self, user: int) -> str:
        return self.people.get(user) or seat_name(self.game.seat_of(user) or 0)

    def name_at(self, seat: int) -> str:
        user = self.game.users[seat]
        return self.name_of(user) if user else names.person(self.game.seats[seat])


def face_of(game: Game) -> object:
    """Return what a state depends on. A patch that someone holds in Discord is no part of it."""
    turn = game.turn
    if game.outcome:
        return game.version  # a rematch, asked for in any process, raises it
    return game.seats, turn.step, turn.request, turn.remark, game.clock, game.absent_seat


def state(sight: Sight) -> Json:
    game = sight.game
    position = game.position
    to_move = game.live and not game.clock.paused
    return {
        "version": game.version,
        "step": game.turn.step,
        "me": sight.seat,
        "mover": position.mover if to_move else None,
        "heading": sight.lines(
            f"{tr('Game {number}', number=game.id)} · {names.terms(game)}", sight.added.subtitle
        ),
        "players": [_player(sight, seat) for seat in (0, 1)],
        "onTop": position.last_mover,
        "leather": position.leather,
        "track": track_alt(position),
        "coming": position.coming,
        "offered": len(position.offer),
        "clock": _clock(game, sight.now),
        "moves": len(game.history.effects),
        "recent": _recent(sight),
        "turn": sight.lines(_turn(game)),
        "notices": sight.lines(*questions.lines(game) or _passed_for(sight), *sight.notices),
        "request": (game.turn.request or game.turn.refused or (None,))[0],
        "can": [*_allowed(sight)],
        "choices": _choices(sight) if to_move and sight.seat == position.mover else None,
        "plan": _plan(sight) if game.live and sight.seat is not None else None,
        "result": _result(sight) if game.outcome else None,
    }


def _player(sight: Sight, seat: int) -> Json:
    history = sight.game.history
    known = history.sewn_before(history.news_for(1 - seat))[seat]
    return holdings(history.position, seat) | {"name": sight.name_at(seat), "known": known}


def holdings(position: Position, seat: int) -> Json:
    player = position.players[seat]
    return {
        "figures": (player.buttons, player.income, position.empty(seat)),
        "space": player.time,
        "tile": position.bonus(seat),
        "headStart": position.head_start(seat),
        "gap": position.bonus_gap(seat),
        "sewn": [(*Piece.covering(position.variant, *sewn),) for sewn in player.sewn],
        "told": in_a_row(facts(position, seat)),
    }


def _clock(game: Game, now: Now) -> Json:
    clock = game.clock
    left: list[float | None] = [*(clock.banks_at(now) or (None, None))]
    deadline = clock.running(now).deadline if game.live else None
    if deadline is not None and (clock.banks is None or not clock.timed):
        left[game.position.mover] = max(0, deadline - clock.skew - now.played)
    stands = now.stopped or clock.holds & (Hold.TABLE | Hold.PAUSE) or not game.live
    return {"left": left, "runs": None if stands else game.position.mover}


def _recent(sight: Sight) -> list[Json]:
    history = sight.game.history
    told = []
    for index in range(max(0, len(history.effects) - _RECENT), len(history.effects)):
        effect = history.effects[index]
        who = names.player(sight.game, effect.seat)
        [line] = sight.lines(story.told(effect, who, history.automatic[index]))
        told.append(
            {"seat": effect.seat, "told": line, "paid": effect.paid, "earned": story.gain(effect)}
        )
    return told


def _passed_for(sight: Sight) -> list[str]:
    """Return the player's latest move if the bot made it. It stays until they make one."""
    history = sight.game.history
    own = [index for index, effect in enumerate(history.effects) if effect.seat == sight.seat]
    if not (sight.game.live and own and history.automatic[own[-1]]):
        return []
    effect = history.effects[own[-1]]
    figures = {"space": effect.end, "buttons": story.gain(effect)}
    return [tr("Nothing to buy: you passed to space {space} (+{buttons}).", **figures)]


def _turn(game: Game) -> str | None:
    who = names.player(game, game.position.mover)
    if game.outcome:
        return None
    if game.clock.paused:
        return tr("**⏸️ Paused**, with {who} to move", who=who)
    if game.computer_to_move:
        return tr("**{who} is thinking…**", who=who)
    return tr("**{who} to move**", who=who)


def _allowed(sight: Sight) -> Iterator[str]:
    """Yield the deeds that the page is to offer. The services decide again when one is done."""
    game = sight.game
    seat = sight.seat
    if game.outcome and sight.added.reviewable and result.can_be_replayed(game):
        yield "analyse"
    if seat is None:
        return
    if sight.has_another:
        yield "next"
    if game.in_tournament:
        yield "standings"
    if game.outcome:
        if pair_of(game):
            yield "rivalry"
        if not (game.is_arranged or game.is_daily or Forgotten() in game.seats):
            yield "rematch"
        return
    yield "ask-resign"
    if game.in_tournament or game.is_daily:
        return
    yield from ("abort", "resume" if game.clock.paused else "pause")
    if game.can_undo(seat):
        yield "undo"
    if game.level and game.position.mover == seat and not game.clock.paused:
        yield "hint"
    request = game.turn.request or game.turn.refused
    if request and request.seat != seat:
        yield from ("allow", "refuse") if game.turn.request else ("allow",)
    if game.late and game.position.mover != seat:
        yield from ("claim", "give-time")


def _choices(sight: Sight) -> Json:
    game = sight.game
    players = [*map(names.readable, game.seats)]
    return choices(game.position, players, sight.name_of, ranked=game.terms.suggestions)


def _plan(sight: Sight) -> Json:
    assert sight.seat is not None
    history = sight.game.history
    plan = Plan(history.position, sight.seat)
    if sight.planned:
        plan = Plan.carried_to(history, sight.seat, sight.planned)
    return {
        "laid": [(*Piece.covering(history.position.variant, *sewn),) for sewn in plan.laid],
        "steps": sight.lines(*map(step_told, plan.steps())),
        "most": MOST_PATCHES,
    }


def _result(sight: Sight) -> Json:
    game = sight.game
    # There is room here to put a rating under its score.
    told = [each.replace(" · ", "\n-# ") for each in result.told(game, sight.added)]
    lines = sight.lines(*told, *sight.added.closing)
    offer = None
    if sight.seat is not None and (level := result.level_to_try(game)):
        offer = {"level": level, "label": trc("control", "Play level {number}", number=level)}
    return {"winner": game.winner, "told": lines, "nextLevel": offer}
