"""The short messages that tell a player that the game needs them."""

from collections.abc import Sequence

from bot.game.model.game import Game
from bot.game.model.pace import Alarm, Pace
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post, PostKind
from bot.game.model.turn import Ping, PingReason
from bot.game.words import names
from locales import N_, Voice, listed, speaking, tr

_REASONS = {
    PingReason.TURN: N_("{who}, it's your turn in Patchwork."),
    PingReason.UNDO: N_("{who}, your opponent asks to take back a move."),
    PingReason.ABORT: N_("{who}, your opponent asks to abort the game."),
    PingReason.PAUSE: N_("{who}, your opponent asks to pause the game."),
    PingReason.RESUME: N_("{who}, your opponent asks to resume the game."),
}
_SHOW_UP = N_("{who}, tap **I'm here** on the table, or you can't win on time.")


def call(game: Game, post: Post, table: Post, now: Now, voices: Sequence[Voice]) -> str:
    """The text of a ping or a warning. Each seat is addressed in its own voice."""
    mover = game.position.mover
    clock = game.clock.running(now)
    with speaking(voices[post.called(game)[0]]):
        if post.kind is PostKind.PING and game.turn.ping:
            return _with_link(_ping(game, game.turn.ping, now), game, post, table)
        if post.seat in (None, mover):
            news = [_warning(game, now, shared=post.seat is None)]
        else:
            news = [_about_the_mover(game, now)]
        late = clock.rung not in (Alarm.RESUMED, Alarm.REMINDER)
        if late and post.seat != mover and clock.timed and not clock.strict:
            with speaking(voices[1 - mover]):
                who = names.person(game.seats[1 - mover])
                news.append(tr("{who}, you can claim the win or give more time.", who=who))
        if game.absent_seat is not None and post.seat != mover:
            with speaking(voices[1 - mover]):
                news.append(tr(_SHOW_UP, who=names.person(game.seats[1 - mover])))
        return _with_link(news, game, post, table)


def _with_link(news: list[str], game: Game, post: Post, table: Post) -> str:
    """A direct message also says which game is meant. No link leads to a private table."""
    link = (
        None if table.place.is_private else tr("[Go to the table]({link})", link=names.link(table))
    )
    lines = [" ".join(filter(None, [*news, link]))]
    if post.seat is not None:
        other = names.readable(game.seats[1 - post.seat])
        which = [tr("Game {number}, against {who}", number=game.id, who=other)]
        if table.seat is None:
            which.append(tr("To stop these messages, tap More and then Settings there."))
        lines.append(f"-# {' · '.join(which)}")
    return "\n".join(lines)


def table_here(users: list[int]) -> str:
    # Translators: {who} is one person, or both.
    return tr("🧵 {who}, your game of Patchwork is here.", who=listed(map(names.person, users)))


def paired(game: Game, seat: int) -> str:
    other = names.readable(game.seats[1 - seat])
    return tr("🧵 Your game of Patchwork against {who} begins.", who=other)


def reason(game: Game, ping: Ping) -> str:
    return tr(_REASONS[ping.reason], who=names.person(game.seats[ping.seat]))


def _ping(game: Game, ping: Ping, now: Now) -> list[str]:
    news = [reason(game, ping)]
    if ping.reason is PingReason.RESUME:
        at = game.clock.date_of(Alarm.CLOSE)
        return [*news, tr("It resumes by itself {when}.", when=names.when(at))]
    deadline = game.clock.running(now).deadline
    if deadline is None or ping.reason is not PingReason.TURN:
        return news
    if game.clock.pace is Pace.ARRIVAL:
        return [*news, tr("Without you, it is called off {when}.", when=names.when(deadline))]
    return [*news, tr("Your time runs out {when}.", when=names.when(deadline))]


def _warning(game: Game, now: Now, *, shared: bool) -> str:
    seat = game.position.mover
    clock = game.clock.running(now)
    mover = names.person(game.seats[seat])
    other = (names.person if shared else names.readable)(game.seats[1 - seat])
    if clock.rung in (Alarm.RESUMED, Alarm.REMINDER):
        late = names.when(clock.date_of(Alarm.LATE))
        return tr("{who}, your time runs out {when}.", who=mover, when=late)
    if clock.rung is Alarm.LATE and not clock.strict:
        return tr("{who}, your time is up, but you can still move.", who=mover)
    if clock.strict:
        warning = N_("{who}, unless you move, you forfeit the match {when}.")
    elif game.can_be_forfeited:
        warning = N_("{who}, {other} is still waiting. Without a move, you lose the game {when}.")
    else:
        warning = N_("{who}, {other} is still waiting. Without a move, the game ends {when}.")
    return tr(warning, who=mover, other=other, when=names.when(clock.date_of(Alarm.CLOSE)))


def _about_the_mover(game: Game, now: Now) -> str:
    mover = names.readable(game.seats[game.position.mover])
    clock = game.clock.running(now)
    ends = names.when(clock.date_of(Alarm.CLOSE))
    if clock.strict:
        return tr("Unless {who} moves, they forfeit the match {when}.", who=mover, when=ends)
    if clock.rung is Alarm.LATE:
        return tr("{who} is out of time.", who=mover)
    if game.can_be_forfeited:
        return tr("Unless {who} moves, they lose the game {when}.", who=mover, when=ends)
    return tr("Unless {who} moves, the game ends {when}.", who=mover, when=ends)
