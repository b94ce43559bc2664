"""Starting games: challenges, solo games and rematches, under the server's settings."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from random import Random

from bot.model.clock import Pace
from bot.model.events import Change
from bot.model.game import Game, Status
from bot.model.intent import Intent
from bot.model.outcome import Ending
from bot.model.posts import Place, posts_for
from bot.model.refusals import Refusal, Unavailable, Why
from bot.model.seats import Computer, Forgotten, Open, Person, Seats
from bot.model.settings import ServerSettings
from bot.model.terms import Origin, OriginKind, Scope, Terms
from bot.services.games import Games
from bot.services.writer import ATTEMPTS, Writer
from bot.store import Store
from bot.store.errors import ChannelTaken, Conflict
from engine import variants
from engine.position import Deal
from engine.records import Record


@dataclass(frozen=True)
class Venue:
    """What the front knows of the person and the place."""

    roles: Collection[int] = ()
    parent: int | None = None  # of a thread
    can_have_threads: bool = False
    # The names of the permissions that the bot lacks for a game here, and for one in a new thread.
    lacking: tuple[str, ...] = ()
    lacking_for_thread: tuple[str, ...] = ()

    def needs_thread(self, settings: ServerSettings) -> bool:
        return settings.threads and self.can_have_threads


@dataclass(frozen=True)
class Proposal:
    """What a challenger asks for. None takes the server's default."""

    opponent: Open | Computer
    variant: str | None = None
    pace: Pace | None = None
    rated: bool | None = None
    suggestions: bool | None = None
    seat: int | None = None  # the challenger's; drawn if None
    start: Deal | Record | None = None  # a fresh deal of the variant if None


class Lobby:
    def __init__(
        self, store: Store, games: Games, writer: Writer, now: Callable[[], float], random: Random
    ) -> None:
        self._store = store
        self._games = games
        self._writer = writer
        self._now = now
        self.random = random

    async def challenge(self, intent: Intent, venue: Venue, proposal: Proposal) -> Change:
        """Post a challenge; against the computer, start at once."""
        async with self._writer.as_person(intent.user, intent.action):
            return await self._propose(intent, venue, proposal)

    async def _propose(
        self, intent: Intent, venue: Venue, proposal: Proposal, rematch_of: Game | None = None
    ) -> Change:
        settings = await self._settings(intent, venue)
        if proposal.opponent == Open(intent.user):
            raise Refusal(Why.SELF_CHALLENGE)
        if settings.channels and not {intent.channel, venue.parent} & {*settings.channels}:
            raise Refusal(Why.WRONG_CHANNEL, ids=settings.channels)
        if proposal.rated and not settings.ratings:
            raise Refusal(Why.RATINGS_OFF)
        await self._admit(intent, venue, settings)
        variant, solo = variants.load(proposal.variant or settings.variant), _is_solo(proposal)
        start = proposal.start or Deal.shuffled(variant, self.random)
        seat = self.random.randrange(2) if proposal.seat is None else proposal.seat
        me = Person(intent.user)
        seats: Seats = (me, proposal.opponent) if seat == 0 else (proposal.opponent, me)
        kind = OriginKind.SOLO if solo else OriginKind.CHALLENGE
        origin = Origin(
            OriginKind.REMATCH if rematch_of else kind, seat, self._now(), proposal.seat is None
        )
        game = Game.new(
            _terms(proposal, settings), seats, start, origin, Scope.of_server(intent.server)
        )
        posts = posts_for(
            Place(intent.server, intent.channel, venue.parent),
            in_new_thread=venue.needs_thread(settings),
            results=None if solo else settings.results_channel,
        )
        try:
            return await self._writer.create(game, posts, intent.action, rematch_of)
        except ChannelTaken:
            raise Refusal(Why.CHANNEL_BUSY) from None

    async def _settings(self, intent: Intent, venue: Venue) -> ServerSettings:
        """The server's, once it is sure that a game could be shown here."""
        settings = await self._store.servers.settings(intent.server)
        if lacking := venue.lacking_for_thread if venue.needs_thread(settings) else venue.lacking:
            raise Refusal(Why.MISSING_PERMISSIONS, names=lacking)
        return settings

    async def _admit(self, intent: Intent, venue: Venue, settings: ServerSettings) -> None:
        # The role that everyone has shares the server's id.
        if settings.role and settings.role not in (*venue.roles, intent.server):
            raise Refusal(Why.NEEDS_ROLE, ids=(settings.role,))
        if settings.max_games:
            games = (stored.game for stored in await self._games.open_for(intent.user))
            # A challenge counts for whoever made it, since it can become a game without them.
            own = [
                g
                for g in games
                if g.scope.server == intent.server and Person(intent.user) in g.seats
            ]
            if len(own) >= settings.max_games:
                raise Refusal(Why.TOO_MANY_GAMES, number=settings.max_games)

    async def accept(self, intent: Intent, venue: Venue) -> Change:
        async with self._writer.as_person(intent.user, intent.action):
            return await self._accept(intent, venue)

    async def _accept(self, intent: Intent, venue: Venue) -> Change:
        def edit(game: Game, now: float) -> Game:
            _invitation(game, intent.user)
            return game.accepted(intent.user, now)

        settings = await self._settings(intent, venue)
        _invitation(await self._games.find(intent), intent.user)
        await self._admit(intent, venue, settings)
        return await self._writer.change(intent, edit)

    async def decline(self, intent: Intent) -> Change:
        def edit(game: Game, now: float) -> Game:
            if _invitation(game, intent.user).invited is None:
                raise Refusal(Why.NOT_THE_CHALLENGER)
            return game.ended(Ending.DECLINED, now)

        return await self._writer.change(intent, edit)

    async def withdraw(self, intent: Intent) -> Change:
        def edit(game: Game, now: float) -> Game:
            if game.status is not Status.CHALLENGE:
                raise Refusal(Why.CHALLENGE_CLOSED)
            if Person(intent.user) not in game.seats:
                raise Refusal(Why.NOT_THE_CHALLENGER)
            return game.ended(Ending.WITHDRAWN, now)

        return await self._writer.change(intent, edit)

    async def rematch(self, intent: Intent, venue: Venue) -> Change:
        """The same terms with seats swapped. When both players ask, the second accepts."""
        async with self._writer.as_person(intent.user, intent.action):
            intent = replace(intent, game=(await self._games.find_over(intent)).id)
            for _ in range(ATTEMPTS):
                try:
                    return await self._rematch(intent, venue)
                except Conflict:
                    # The opponent has just asked too, or has just been forgotten.
                    continue
        raise Unavailable("the game kept changing under this write")

    async def _rematch(self, intent: Intent, venue: Venue) -> Change:
        assert intent.game is not None
        old = (await self._games.reload(intent.game)).game
        seat = old.seat_of(intent.user)
        if seat is None:
            raise Refusal(Why.NOT_A_PLAYER)
        other = old.seats[1 - seat]
        if isinstance(other, Forgotten):
            raise Refusal(Why.OPPONENT_FORGOTTEN)
        proposal = Proposal(
            Open(other.id) if isinstance(other, Person) else other,
            old.position.variant.name,
            old.terms.pace,
            None if old.terms.rated else False,
            old.terms.suggestions,
            seat=1 - seat,
        )
        terms = _terms(proposal, await self._settings(intent, venue))
        for stored in await self._games.open_for(intent.user):
            asked = stored.game
            here = any(post.place.channel == intent.channel for post in stored.tables)
            alike = asked.position.variant.name == proposal.variant and _same(asked.terms, terms)
            if here and alike and not asked.started and asked.users == old.users[::-1]:
                if asked.origin.seat != seat:
                    raise Refusal(Why.CHANNEL_BUSY)
                return await self._accept(replace(intent, game=asked.id), venue)
        return await self._propose(intent, venue, proposal, old)


def _is_solo(proposal: Proposal) -> bool:
    return isinstance(proposal.opponent, Computer)


def _terms(proposal: Proposal, settings: ServerSettings) -> Terms:
    solo, suggestions = _is_solo(proposal), proposal.suggestions
    return Terms(
        pace=Pace.NONE if solo else proposal.pace or Pace(settings.clock),
        rated=not solo and settings.ratings and proposal.rated is not False,
        suggestions=settings.suggestions if suggestions is None else suggestions,
        takebacks=solo or settings.takebacks,
        theme=settings.theme,
    )


def _same(one: Terms, other: Terms) -> bool:
    """In all that a challenger chooses."""
    return replace(one, takebacks=other.takebacks, theme=other.theme) == other


def _invitation(game: Game, user: int) -> Open:
    """The open seat of a challenge, if this person may take it."""
    seat = game.seats[1 - game.origin.seat]
    if game.outcome or not isinstance(seat, Open) or Forgotten() in game.seats:
        raise Refusal(Why.CHALLENGE_CLOSED)
    if Person(user) in game.seats:
        raise Refusal(Why.SELF_CHALLENGE)
    if seat.invited not in (None, user):
        raise Refusal(Why.NOT_YOUR_CHALLENGE, who=seat)
    return seat
