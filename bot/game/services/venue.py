"""Where a game is asked for, and the rules on who may start one there."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from bot.game.model.intent import Intent
from bot.game.model.pace import SEASON_PACES
from bot.game.model.posts import Place, StoredGame, TableKind
from bot.game.model.seats import Person
from bot.game.model.settings import ServerSettings
from bot.game.services import refusals

MOST_PRIVATE_GAMES = 30  # open at once, for each person


@dataclass(frozen=True)
class Venue:
    """What the front knows of the person and the place."""

    roles: Collection[int] = ()
    parent: int | None = None  # of a thread
    private_thread: bool = False
    can_have_threads: bool = False
    guest: bool = False  # the bot is not there, and can only answer commands and taps
    guest_in: int | None = None  # the server that lacks the bot
    # The names of the permissions that are lacking for a game here, and for one in a new thread.
    # They are the bot's, but a guest has only those of the person.
    lacking: tuple[str, ...] = ()
    lacking_for_thread: tuple[str, ...] = ()
    exists: Callable[[int], bool] = lambda _: True  # whether a role or a channel still does

    def needs_thread(self, settings: ServerSettings) -> bool:
        return settings.threads and self.can_have_threads

    @property
    def can_start_thread(self) -> bool:
        return self.can_have_threads and not self.lacking_for_thread

    def place(self, intent: Intent) -> Place:
        kind = TableKind.GUEST if self.guest else TableKind.POSTED
        return Place(intent.server or self.guest_in, intent.channel, self.parent, kind)

    def check_can_show(self, *, in_new_thread: bool) -> None:
        if lacking := self.lacking_for_thread if in_new_thread else self.lacking:
            raise (refusals.GuestMuted if self.guest else refusals.MissingPermissions)(
                permissions=lacking
            )

    def check_channel(self, intent: Intent, settings: ServerSettings) -> None:
        if settings.channels and not {intent.channel, self.parent} & {*settings.channels}:
            standing = tuple(filter(self.exists, settings.channels))
            raise refusals.WrongChannel(channels=standing) if standing else refusals.ChannelsDeleted

    def check_role(self, intent: Intent, settings: ServerSettings) -> None:
        # The role that everyone has shares the server's id.
        if (role := settings.role) and role not in (*self.roles, intent.server):
            raise refusals.NeedsRole(role=role) if self.exists(role) else refusals.RoleDeleted


def own_games(user: int, server: int | None, games: list[StoredGame]) -> list[StoredGame]:
    """A challenge counts for whoever made it, since it can become a game without them."""
    return [s for s in games if s.game.scope.server == server and Person(user) in s.game.seats]


def check_room(own: list[StoredGame], server: int | None, settings: ServerSettings) -> None:
    """Refuse someone who has as many games as they may have, in this server or outside any."""
    if server is None and len(own) >= MOST_PRIVATE_GAMES:
        raise refusals.TooManyPrivateGames(most=MOST_PRIVATE_GAMES)
    # A season opens up to six games at once, for weeks.
    if 0 < settings.max_games <= sum(each.game.terms.pace not in SEASON_PACES for each in own):
        raise refusals.TooManyGames(most=settings.max_games)
