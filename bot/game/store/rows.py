"""The model's values as the columns of their tables, and back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import time
from random import Random

from bot.db.ranges import whole
from bot.db.soundness import SPOILT, Row
from bot.game.model.clock import Clock, Hold
from bot.game.model.game import Game
from bot.game.model.history import History, MoveLine
from bot.game.model.likeness import offer_key
from bot.game.model.outcome import Correction, Ending, Outcome, Remedy
from bot.game.model.pace import Alarm, Pace
from bot.game.model.pad import Pad
from bot.game.model.posts import Place, Post, PostKind, TableKind
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.seats import Computer, Forgotten, Open, Person, Seat, Seats, user_of
from bot.game.model.terms import Origin, OriginKind, Scope, Terms, TournamentOrigin
from bot.game.model.turn import (
    Ping,
    PingReason,
    Preview,
    Remark,
    RemarkKind,
    Request,
    RequestKind,
    Turn,
)
from engine import variants
from engine.ghost import square_numbered
from engine.position import MOST_HANDICAP, Deal
from engine.shapes import placements

# A kind of its own, so that no query for a channel's tables finds anyone's private one.
PRIVATE_TABLE = "private-table"
HANDICAP = whole(-MOST_HANDICAP, MOST_HANDICAP)
SEAT_KINDS = {Person: "person", Computer: "computer", Open: "open", Forgotten: "forgotten"}


def fixed_columns(game: Game) -> Row:
    """The columns of `games` that are written once."""
    deal = game.history.deal
    terms = game.terms
    origin = game.origin
    scope = game.scope
    return {
        "variant": deal.variant.name,
        "revision": deal.variant.revision,
        "circle": " ".join(map(str, deal.circle)),
        "reserve": " ".join(map(str, deal.reserve)),
        "given_moves": game.history.given,
        "pace": terms.pace,
        "rated": terms.rated,
        "suggestions": terms.suggestions,
        "takebacks": terms.takebacks,
        "theme": terms.theme,
        "evened": terms.evened,
        "origin": origin.kind,
        "origin_seat": origin.seat,
        "seats_drawn": origin.seats_drawn,
        "created_at": origin.at,
        "server_id": scope.server,
        "shard_key": scope.shard_key,
        "pool": scope.pool,
        "kept_for": scope.kept_for,
    }


def changing_columns(game: Game) -> Row:
    """The other columns of `games`."""
    outcome = game.outcome
    remedy, reason = (outcome and outcome.correction) or (None, None)
    return {
        "version": game.version,
        "step": game.turn.step,
        "status": game.status,
        "handicap": game.history.deal.handicap,
        "ending": outcome and outcome.ending,
        "winner": outcome and outcome.winner,
        "ended_rated": outcome is not None and outcome.rated,
        "ended_at": outcome and outcome.at,
        "correction": remedy,
        "correction_reason": reason,
    }


def seat_columns(seat: Seat) -> Row:
    level = seat.level if isinstance(seat, Computer) else None
    return {"kind": SEAT_KINDS[type(seat)], "user_id": user_of(seat), "level": level}


def turn_columns(game: Game) -> Row:
    turn = game.turn
    return {
        "preview_patch": turn.preview and turn.preview.patch,
        "preview_ghost": turn.preview and f"{turn.preview.ghost:x}",
        "preview_pivot": turn.preview and turn.preview.pivot.bit_length(),
        "preview_pad": turn.preview and turn.preview.pad,
        "request": turn.request and turn.request.kind,
        "request_seat": turn.request and turn.request.seat,
        "remark": turn.remark and turn.remark.kind,
        "remark_seat": turn.remark and turn.remark.seat,
        "ping": turn.ping and turn.ping.reason,
        "ping_seat": turn.ping and turn.ping.seat,
        "first_active_at": turn.active_at[0],
        "second_active_at": turn.active_at[1],
        "asked_at": turn.asked_at,
        "since_version": turn.since_version,
        "offer_key": offer_key(game.position),
        "first_quiet_hours": quiet_hours_text(turn.quiet_hours[0]),
        "second_quiet_hours": quiet_hours_text(turn.quiet_hours[1]),
        **_clock_columns(game.clock),
    }


def quiet_hours_text(hours: QuietHours | None) -> str | None:
    return f"{hours.start:%H:%M} {hours.end:%H:%M} {hours.zone}" if hours else None


def quiet_hours_from(text: str | None) -> QuietHours | None:
    if text is None:
        return None
    with suppress(*SPOILT):
        start, end, zone = text.split()
        hours = QuietHours(time.fromisoformat(start), time.fromisoformat(end), zone)
        hours.until(0)  # this host may not know the zone
        return hours
    return None


def _clock_columns(clock: Clock) -> Row:
    return {
        "started_at": clock.started_at,
        "skew": clock.skew,
        "delay": clock.delay,
        "rung": clock.rung and int(clock.rung),
        "holds": int(clock.holds),
        "held_since": clock.held_since,
        "alarm_at": clock.next_alarm[1],
        "wait": clock.pace if clock.pace.is_wait else None,
        "first_bank": clock.banks and clock.banks[0],
        "second_bank": clock.banks and clock.banks[1],
        "bank_seat": clock.banks and clock.seat,
    }


def post_columns(post: Post) -> Row:
    return {
        "kind": PRIVATE_TABLE if post.place.is_private else post.kind,
        "server_id": post.place.server,
        "channel_id": post.place.channel,
        "parent_id": post.place.parent,
        "language": "en",
        "message_id": post.message_id,
        "nonce": post.nonce,
        "shown_version": post.shown_version,
        "held_channel": post.place.channel if post.holds_channel else None,
        "wants_thread": post.wants_thread,
        "guest": not post.place.can_post,
        "seat": post.seat,
        "calls_role": post.calls_role,
    }


def seat_from(kind: str, user_id: int | None, level: str | None) -> Seat:
    if kind == "open":
        return Open(user_id)
    if kind == "computer" and level:
        return Computer(level)
    return Forgotten() if user_id is None else Person(user_id)


def place_from(row: Row) -> Place:
    kind = TableKind.GUEST if row["guest"] else TableKind.POSTED
    kind = TableKind.PRIVATE if row["kind"] == PRIVATE_TABLE else kind
    return Place(row["server_id"], row["channel_id"], row["parent_id"], kind)


def post_from(row: Row) -> Post:
    place = place_from(row)
    return Post(
        row["number"],
        PostKind.TABLE if place.is_private else PostKind(row["kind"]),
        place,
        row["message_id"],
        row["nonce"],
        row["shown_version"],
        row["held_channel"] is not None,
        bool(row["wants_thread"]),
        row["seat"],
        row["calls_role"],
    )


def _clock(row: Row) -> Clock:
    """From the columns of `turns`, and the game's `pace` and `origin`."""
    return Clock(
        pace=Pace(row["wait"]) if row["wait"] else Pace(row["pace"]),
        started_at=row["started_at"],
        skew=row["skew"],
        delay=row["delay"],
        rung=Alarm(row["rung"]) if row["rung"] else None,
        holds=Hold(row["holds"]),
        held_since=row["held_since"],
        banks=None if row["first_bank"] is None else (row["first_bank"], row["second_bank"]),
        seat=row["bank_seat"] or 0,
        strict=row["origin"] == OriginKind.TOURNAMENT,
    )


def deal_from(row: Row) -> Deal | None:
    with suppress(*SPOILT):
        variant = variants.load(row["variant"], row["revision"])
        circle, reserve = (tuple(map(int, row[name].split())) for name in ("circle", "reserve"))
        handicap = row.get("handicap", 0)
        if sorted(circle + reserve) == sorted(variant.patches) and HANDICAP.holds(handicap):
            return Deal(variant, circle, reserve, handicap)
    return None


def history_from(row: Row, lines: Sequence[MoveLine]) -> History:
    """Never raises: what can't be read gives a `damaged` history, so the game can be ended."""
    deal = deal_from(row)
    given = row.get("given_moves", 0)
    with suppress(*SPOILT):
        if deal and given in range(len(lines) + 1):
            return History.replayed(deal, lines, int(given))
    variant = variants.load(row["variant"] if row["variant"] in variants.NAMES else "classic")
    stand_in = deal or Deal.shuffled(variant, Random(0))
    return replace(History.starting(stand_in), damaged=True)


def history_fault(row: Row) -> str:
    """Say where to look for the cause of a damaged history."""
    return "moves" if deal_from(row) else "games.variant, revision, circle, reserve or handicap"


def game_from(
    row: Row, seats: Seats, history: History, tournament: TournamentOrigin | None = None
) -> Game:
    """From the sound columns of `games` and, unless it has ended, of `turns`."""
    turn = Turn(row["step"])
    outcome = None
    if row["ended_at"] is not None:
        fixed = row["correction"] and Correction(
            Remedy(row["correction"]), row["correction_reason"]
        )
        rated = bool(row["ended_rated"])
        outcome = Outcome(Ending(row["ending"]), row["ended_at"], row["winner"], rated, fixed)
        clock = Clock(Pace.NONE, 0)
    else:
        clock = _clock(row)
        try:
            turn = _turn(row, history)
        except SPOILT:
            history = replace(history, damaged=True)
    return Game(
        id=row["id"],
        version=row["version"],
        terms=Terms(
            pace=Pace(row["pace"]),
            rated=bool(row["rated"]),
            suggestions=bool(row["suggestions"]),
            takebacks=bool(row["takebacks"]),
            evened=bool(row["evened"]),
            theme=row["theme"],
        ),
        scope=Scope(
            server=row["server_id"],
            shard_key=row["shard_key"],
            pool=row["pool"],
            kept_for=row["kept_for"],
        ),
        origin=Origin(
            OriginKind(row["origin"]),
            row["origin_seat"],
            row["created_at"],
            bool(row["seats_drawn"]),
            tournament,
        ),
        seats=seats,
        history=history,
        turn=turn,
        clock=clock,
        outcome=outcome,
    )


def _has(row: Row, name: str) -> bool:
    """The first release could leave a remark behind without its seat."""
    return row[name] is not None and row[f"{name}_seat"] is not None


def _turn(row: Row, history: History) -> Turn:
    preview = None
    variant = history.position.variant
    if history.position.finished:
        raise ValueError("the moves finish a game that has not ended")
    if row["preview_patch"] is not None:
        pivot = square_numbered(row["preview_pivot"] or 0)
        pad = Pad(row["preview_pad"] or Pad.ARROWS)
        preview = Preview(row["preview_patch"], int(row["preview_ghost"], 16), pivot, pad)
        if preview.ghost not in placements(variant.patch(preview.patch).shape, variant.side):
            raise ValueError("the preview has another shape than its patch")
    return Turn(
        row["step"],
        preview,
        Request(RequestKind(row["request"]), row["request_seat"]) if _has(row, "request") else None,
        Remark(RemarkKind(row["remark"]), row["remark_seat"]) if _has(row, "remark") else None,
        Ping(PingReason(row["ping"]), row["ping_seat"]) if _has(row, "ping") else None,
        (row["first_active_at"], row["second_active_at"]),
        row["asked_at"],
        row["since_version"],
        (quiet_hours_from(row["first_quiet_hours"]), quiet_hours_from(row["second_quiet_hours"])),
    )
