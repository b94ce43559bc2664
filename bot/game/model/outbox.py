"""The outbox says what must happen after a change. It is committed with it, and delivered later.

An item says that something is behind, not what to put there. Delivery reads the game as it then
stands, so it can be repeated, and a newer item replaces an older one of the same key.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.game.model.clock import NOTICED, Clock, Hold
from bot.game.model.game import Game
from bot.game.model.pace import MINUTE, Alarm
from bot.game.model.posts import Post, PostKind, StoredGame
from bot.game.model.turn import Ping, PingReason
from engine.position import Effect

# Whoever made a change has this many seconds to deliver it, before the scheduler does.
DELIVER_WITHIN = 4.0
_NEWS_WITHIN = 10 * MINUTE
NEAR = 30 * MINUTE
FAR_DRIFT = 30.0  # seconds by which a date that is not near may be wrong


class OutboxKind(StrEnum):
    TABLE_CHANGED = "table"
    PING_CHANGED = "ping"
    WARNING_CHANGED = "warning"
    GAME_DECIDED = "result"
    THREAD_FINISHED = "starter"
    RESULT_CORRECTED = "correction"
    MESSAGE_REPLACED = "stale"
    COMPUTER_TO_MOVE = "computer"
    NAME_FORGOTTEN = "forgotten"  # every message of the game is behind, and none is sent anew


OUTBOX_KIND_OF = {
    PostKind.TABLE: OutboxKind.TABLE_CHANGED,
    PostKind.PING: OutboxKind.PING_CHANGED,
    PostKind.WARNING: OutboxKind.WARNING_CHANGED,
    PostKind.RESULT: OutboxKind.GAME_DECIDED,
    PostKind.STARTER: OutboxKind.THREAD_FINISHED,
    PostKind.CORRECTION: OutboxKind.RESULT_CORRECTED,
    PostKind.STALE: OutboxKind.MESSAGE_REPLACED,
}

OutboxKey = tuple[int, OutboxKind, int]


@dataclass(frozen=True, slots=True)
class OutboxItem:
    game_id: int
    kind: OutboxKind
    post: int  # the number of the post that is behind; 0 for the last two kinds
    version: int  # the game's, after the change
    shard_key: int
    raised_at: float
    needed_by: float  # when deliveries queue up, the earliest of these dates goes first

    @property
    def key(self) -> OutboxKey:
        return self.game_id, self.kind, self.post


@dataclass(frozen=True, slots=True)
class Change:
    """A change is what one commit did. Whoever asked for it must pass it on to `Delivery`."""

    before: StoredGame | None  # None for a new game
    after: StoredGame
    outbox: tuple[OutboxItem, ...] = ()

    @property
    def game(self) -> Game:
        return self.after.game

    @property
    def old(self) -> Game | None:
        return self.before.game if self.before else None

    @property
    def ends_game(self) -> bool:
        return self.game.outcome is not None and (self.old is None or self.old.outcome is None)

    @property
    def played(self) -> tuple[Effect, ...]:
        """These are the effects of the moves that the change made, if it made any."""
        earlier = len(self.old.history.effects) if self.old else self.game.history.given
        return self.game.history.effects[earlier:]

    @property
    def summons(self) -> Ping | None:
        """This says whom the game now needs anew, and for what, even if they are not away."""
        turn = self.game.turn
        if self.old is None or not self.game.live:
            return None
        if turn.step != self.old.turn.step:
            return Ping(PingReason.TURN, self.game.position.mover)
        if turn.request and turn.request != self.old.turn.request:
            return Ping(PingReason(turn.request.kind), 1 - turn.request.seat)
        return turn.ping if turn.ping != self.old.turn.ping else None

    @property
    def only_previews(self) -> bool:
        """This is true if it took up a patch, or shifted the one in hand, and made no move."""
        if self.old is None or self.old.turn.step != self.game.turn.step:
            return False
        return self.game.turn.preview not in (None, self.old.turn.preview)


def change_of(
    before: StoredGame | None, after: StoredGame, now: float, redraw: Container[int] = ()
) -> Change:
    """Return the change from one state to the next, with an item for each post that is behind.

    The posts whose numbers are in `redraw` count as behind whatever changed.

    >>> from bot.game.model import playable_time, posts, seats, terms
    >>> from engine import moves, position, variants
    >>> classic = variants.load("classic")
    >>> deal = position.Deal(classic, circle=classic.circle_ids)
    >>> solo = terms.Origin(terms.OriginKind.SOLO, seat=0, at=0)
    >>> players = seats.Person(11), seats.Computer("1")
    >>> game = Game.new(terms.Terms(), players, deal, solo, terms.Scope.of_server(7))
    >>> before = StoredGame(game, posts.posts_for(posts.Place(server=7, channel=70)))
    >>> after = before.with_game(game.played(moves.Pass(), playable_time.Now(wall=9, played=9)))
    >>> [item.kind.name for item in change_of(before, after, now=9).outbox]
    ['TABLE_CHANGED', 'COMPUTER_TO_MOVE']
    """
    old = before.game if before else None
    game = after.game
    posts = []
    items = []
    moved = old is not None and _dates_moved(old.clock, game.clock, now)

    def add_item(kind: OutboxKind, post: int, shard_key: int, *, news: bool = True) -> None:
        by = _needed_by(game.clock, now, news=news)
        items.append(OutboxItem(game.id, kind, post, game.version, shard_key, now, by))

    for post in after.posts:
        was = before.post(post.number) if before else None
        post, behind = _followed(post, was, old, game, now)
        posts.append(post)
        kind = OUTBOX_KIND_OF[post.kind]
        shard_key = post.place.server or 0  # direct messages belong to the first shard
        if behind or post.number in redraw:
            add_item(kind, post.number, shard_key)
        elif moved and _names_a_date(was, game):
            add_item(kind, post.number, shard_key, news=False)
    if game.computer_to_move and (
        old is None or old.turn.step != game.turn.step or old.clock.paused
    ):
        add_item(OutboxKind.COMPUTER_TO_MOVE, 0, game.scope.shard_key)
    return Change(before, StoredGame(game, tuple(posts)), tuple(items))


def _followed(
    post: Post, was: Post | None, old: Game | None, game: Game, now: float
) -> tuple[Post, bool]:
    """Return a post as it is after a change to its game, and whether its message is behind."""
    arrived = was is None or was.place != post.place
    just_ended = game.outcome is not None and (old is None or old.outcome is None)
    corrected = old is not None and old.outcome not in (None, game.outcome)
    match post.kind:
        case PostKind.TABLE:
            if just_ended:
                post = replace(post, holds_channel=False)
            if (just_ended and game.started) or (arrived and post.message_id is None):
                # A result is news, and a new message also sheds the preview's reactions.
                post = post.owed(game, now)
            return post, arrived or old is None or table_differs(old, game, post.seat)
        case PostKind.PING:
            ping = game.turn.ping
            if arrived or old is None or (ping, game.turn.step) != (old.turn.ping, old.turn.step):
                return _replaced(post, game, now)
        case PostKind.WARNING:
            if arrived or old is None or _warning_differs(old.clock, game.clock):
                return _replaced(post, game, now)
            if {*post.called(game)} - {*post.called(old)}:
                return _replaced(post, game, now)
        case PostKind.STARTER:
            return post, game.outcome is not None and (just_ended or arrived or corrected)
        case PostKind.RESULT if just_ended and game.winner is not None:
            return post.owed(game, now), True
        case PostKind.RESULT:
            return post, corrected
        case PostKind.CORRECTION if corrected:
            return post.owed(game, now), True
    return post, arrived and post.kind is PostKind.STALE


def _replaced(post: Post, game: Game, now: float) -> tuple[Post, bool]:
    """Have a ping or a warning sent anew, since an edit would notify nobody, or else deleted."""
    if post.called(game):
        return post.owed(game, now), True
    if post.message_id is None and post.nonce is None:
        return post, False
    return replace(post, nonce=None), True


def table_differs(old: Game, new: Game, seat: int | None) -> bool:
    """Tell whether a table must change. One seat's own doesn't show the opponent's preview."""

    def face(game: Game) -> tuple[object, ...]:
        turn = game.turn
        clock = game.clock
        preview = turn.preview if seat in (None, game.position.mover) else None
        time = game.late, clock.pace, clock.paused, clock.stalled, game.absent_seat
        return game.seats, game.outcome, turn.step, preview, turn.request, turn.remark, time

    return face(old) != face(new)


def _warning_differs(old: Clock, new: Clock) -> bool:
    return old.rung != new.rung or (Hold.WARNING in new.holds and Hold.WARNING not in old.holds)


def _dates_moved(old: Clock, new: Clock, now: float) -> bool:
    """Tell whether the dates on show are wrong by enough to be worth requests."""
    names_the_end = new.paused or new.rung is Alarm.IDLE or (new.late and new.strict)
    date = new.date_of(Alarm.CLOSE) if names_the_end else None if new.late else new.deadline
    if date is None or (old.pace, old.paused) != (new.pace, new.paused):
        return False
    drift = abs(new.date_of(Alarm.CLOSE) - old.date_of(Alarm.CLOSE))
    return drift >= (NOTICED if date - now < NEAR else FAR_DRIFT)


def _names_a_date(post: Post | None, game: Game) -> bool:
    """Tell whether a message has to follow the clock. One that is owed will have the new date."""
    if post is None or post.kind is PostKind.TABLE:
        return post is not None
    return post.message_id is not None and post.nonce is None and bool(post.called(game))


def _needed_by(clock: Clock, now: float, *, news: bool) -> float:
    """The nearest deadline goes first, and news goes before a mere correction of a far one."""
    deadline = clock.deadline or now + _NEWS_WITHIN
    return max(now, min(deadline, now + _NEWS_WITHIN) if news else deadline)
