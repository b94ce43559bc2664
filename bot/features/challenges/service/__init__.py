"""Starting games: challenges, solo games and rematches, under the server's settings."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.db.errors import ChannelTaken, Conflict, Unavailable
from bot.db.prepared import Write
from bot.features.challenges import refusals
from bot.features.challenges.service.handicaps import Handicaps
from bot.features.challenges.service.proposals import (
    Proposal,
    check_proposal,
    origin_of,
    same_terms,
    terms_of,
)
from bot.game.model.game import Game, Status
from bot.game.model.history import History
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.pace import MINUTE, SEASON_PACES, Pace
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post, PostKind, StoredGame, personal_posts, posts_for
from bot.game.model.seats import Computer, Forgotten, Open, Person, Seats
from bot.game.model.settings import ServerSettings
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from bot.game.services import Services
from bot.game.services.games import aided, readable
from bot.game.services.refusals import GameGone, NotAPlayer, OpponentForgotten, RatingsOff
from bot.game.services.venue import Venue, check_room, own_games
from bot.game.services.writer import ATTEMPTS
from engine import variants
from engine.position import Deal
from engine.records import Record

__all__ = [
    "SEASON_PACES",
    "Challenges",
    "OpponentForgotten",
    "Pace",
    "Proposal",
    "RatingsOff",
    "Record",
    "Terms",
]

RolesOf = Callable[[int, int], Awaitable[Collection[int]]]  # by server and user

MOST_CHALLENGES = 3  # open at once from one person, in each server and outside any
ROLE_CALLED_EVERY = 30 * MINUTE
MOST_SOLO_THREADS = 3  # so that one person can't fill a channel with them


class Challenges:
    def __init__(self, services: Services) -> None:
        self._servers = services.store.servers
        self._settings = services.servers.settings
        self._games = services.games
        self._writer = services.writer
        self._repost = services.posts.repost
        self._now = services.now
        self._handicaps = services.of(Handicaps)
        self.random = services.random

    async def challenge(self, intent: Intent, venue: Venue, proposal: Proposal) -> Change:
        """Post a challenge; against the computer, start at once."""
        async with self._writer.as_person(intent.user, intent.action):
            return await self._propose(intent, venue, proposal)

    async def _propose(
        self, intent: Intent, venue: Venue, proposal: Proposal, rematch_of: Game | None = None
    ) -> Change:
        settings = await self._settings(intent.server)
        venue.check_can_show(in_new_thread=venue.needs_thread(settings) and not proposal.is_solo)
        check_proposal(intent, venue, settings, proposal)
        own = await self._admit(intent, venue, intent.server, settings)
        if intent.server is None:
            scope = Scope.of_players(guest_in=venue.guest_in)
        else:
            scope = Scope.of_server(intent.server)
        game = await self._game(intent.user, proposal, settings, scope, rematch_of)
        if not proposal.is_solo:
            _check_challenges(game, intent, [each for each in own if not each.game.started])
        create = partial(self._writer.create, game, action=intent.action, after=rematch_of)
        try:
            return await create(await self._posts(game, intent, venue, settings))
        except ChannelTaken:
            # Only a game against the computer gets here, since a challenge holds no channel.
            threads = sum(bool(each.game.level and each.names_its_thread) for each in own)
            return await create(_aside(intent, venue, in_thread=threads < MOST_SOLO_THREADS))

    async def _game(
        self,
        user: int,
        proposal: Proposal,
        settings: ServerSettings,
        scope: Scope,
        rematch_of: Game | None,
    ) -> Game:
        start = proposal.start or self._deal(proposal, settings)
        seat = self.random.randrange(2) if proposal.seat is None else proposal.seat
        other = proposal.opponent
        handicap = proposal.handicap
        if isinstance(start, Deal):
            if proposal.evened and isinstance(other, Computer):
                level, handicap = await self._handicaps.against_computer(user, start.variant, seat)
                other = Computer(str(level))
            elif proposal.evened and isinstance(other, Open) and other.invited:
                pair = user, other.invited
                handicap = await self._handicaps.between(pair, start.variant, seat, scope.server)
            start = replace(start, handicap=-handicap if seat else handicap)
        seats: Seats = (Person(user), other) if seat == 0 else (other, Person(user))
        origin = Origin(origin_of(proposal, rematch_of), seat, self._now(), proposal.seat is None)
        return Game.new(terms_of(proposal, settings), seats, start, origin, scope)

    async def deal_after(
        self, stored: StoredGame, conditions: Sequence[Write], roles_of: RolesOf
    ) -> Change | None:
        """Begin the rematch to which two people have agreed beforehand, where the last game was.

        It is left out if they have begun another themselves, or if the server would refuse it.
        """
        old = stored.game
        server = old.scope.server
        settings = await self._settings(server)
        first, second = old.users
        place = stored.tables[0].place
        if first is None or second is None:
            return None
        for user in (first, second):
            own = own_games(user, server, await self._games.open_for(user))
            if any(
                {*each.game.users} == {first, second} and not each.game.is_arranged for each in own
            ):
                return None
            check_room(own, server, settings)
            if server and settings.role:
                venue = Venue(roles=await roles_of(server, user))
                venue.check_role(Intent(user, server, place.channel), settings)
        Venue(parent=place.parent).check_channel(Intent(first, server, place.channel), settings)
        asked = await self._game(first, Proposal.after(old, 0), settings, old.scope, old)
        # Nobody has tapped, so the first to move is not taken to be present.
        game = Game.new(
            asked.terms,
            (Person(second), Person(first)),
            asked.history.deal,
            asked.origin,
            old.scope,
        )
        tells = any(post.kind is PostKind.RESULT for post in stored.posts)
        posts = partial(posts_for, place, results=settings.results_channel if tells else None)
        create = partial(self._writer.create, game, conditions=conditions)
        try:
            return await create(posts(holds_channel=server is not None))
        except ChannelTaken:
            return await create(posts())

    def _deal(self, proposal: Proposal, settings: ServerSettings) -> Deal:
        variant = variants.load(proposal.variant or settings.variant)
        while True:
            deal = Deal.shuffled(variant, self.random)
            if not (proposal.opens_with_a_choice and History.starting(deal).position.must_pass):
                return deal

    async def _posts(
        self, game: Game, intent: Intent, venue: Venue, settings: ServerSettings
    ) -> tuple[Post, ...]:
        if intent.server is None:
            own = personal_posts(game.origin.seat, intent.channel)
            return posts_for(venue.place(intent)) if venue.guest else own
        # A ping would let the whole role into a private thread, and a result would tell of it.
        public = not venue.private_thread
        in_thread = venue.needs_thread(settings)
        if game.level and in_thread:
            return _aside(intent, venue, in_thread=True)
        role = settings.challenge_role
        calls = public and role and venue.exists(role) and Open() in game.seats
        calls = calls and await self._servers.claim_role_call(
            intent.server, self._now(), ROLE_CALLED_EVERY
        )
        return posts_for(
            venue.place(intent),
            holds_channel=game.started,
            in_new_thread=in_thread,
            results=settings.results_channel if public and not game.level else None,
            calls_role=role if calls else None,
        )

    async def _admit(
        self, intent: Intent, venue: Venue, server: int | None, settings: ServerSettings
    ) -> list[StoredGame]:
        """Returns the games that the person has there already."""
        venue.check_role(intent, settings)
        own = own_games(intent.user, server, await self._games.open_for(intent.user))
        check_room(own, server, settings)
        return own

    async def accept(self, intent: Intent, venue: Venue) -> Change:
        async with self._writer.as_person(intent.user, intent.action):
            try:
                return await self._accept(intent, venue)
            except GameGone:
                # A private game is hidden from someone who was a moment too late to accept it.
                if intent.server is None:
                    raise refusals.ChallengeClosed from None
                raise

    async def _accept(self, intent: Intent, venue: Venue) -> Change:
        """The game takes the challenge's channel. If that is held, it gets a thread, or shares."""

        def edit(stored: StoredGame, now: Now, *, in_thread: bool, holds: bool) -> StoredGame:
            _invitation(stored.game, intent.user)
            table = replace(stored.tables[0], wants_thread=in_thread, holds_channel=holds)
            game = stored.game if handicap is None else stored.game.with_handicap(handicap)
            return stored.with_game(game.accepted(intent.user, now)).with_posts(table)

        stored = await self._games.find_stored(intent)
        _invitation(readable(stored.game), intent.user)
        if (table := stored.table_in(intent.channel)) is None:
            raise refusals.ChallengeClosed  # no real control for it stands anywhere else
        intent = replace(intent, game=stored.game.id)
        server = stored.game.scope.server
        venue.check_can_show(in_new_thread=table.wants_thread)
        await self._admit(intent, venue, server, await self._settings(server))
        handicap = await self._handicap_for(stored.game, intent.user)
        change = partial(self._writer.change_with_posts, intent)
        holds = server is not None and not table.wants_thread
        try:
            return await change(partial(edit, in_thread=table.wants_thread, holds=holds))
        except ChannelTaken:
            return await change(partial(edit, in_thread=venue.can_start_thread, holds=False))

    async def _handicap_for(self, challenge: Game, user: int) -> int | None:
        """A challenge to anyone can be evened out only once it is known who accepts."""
        if not (challenge.terms.evened and Open() in challenge.seats):
            return None
        first, second = (each or user for each in challenge.users)
        variant = challenge.position.variant
        return await self._handicaps.between((first, second), variant, 0, challenge.scope.server)

    async def decline(self, intent: Intent) -> Change:
        """By the challenger, this withdraws it."""

        def edit(game: Game, now: Now) -> Game:
            if game.status is Status.CHALLENGE and Person(intent.user) in game.seats:
                return game.ended(Ending.WITHDRAWN, now)
            if _invitation(game, intent.user).invited is None:
                raise refusals.NotTheChallenger
            return game.ended(Ending.DECLINED, now)

        return await self._writer.change(intent, edit)

    async def withdraw(self, intent: Intent) -> Change:
        def edit(game: Game, now: Now) -> Game:
            if game.status is not Status.CHALLENGE:
                raise refusals.ChallengeClosed
            if Person(intent.user) not in game.seats:
                raise refusals.NotTheChallenger
            return game.ended(Ending.WITHDRAWN, now)

        return await self._writer.change(intent, edit)

    async def rematch(self, intent: Intent, venue: Venue, level: str | None = None) -> Change:
        """The same terms with seats swapped. When both players ask, the second accepts.

        Against the computer, it can be at another `level`.
        """
        async with self._writer.as_person(intent.user, intent.action):
            intent = replace(intent, game=(await self._games.find_over(intent)).id)
            for _ in range(ATTEMPTS):
                try:
                    return await self._rematch(intent, venue, level)
                except Conflict:
                    # The opponent has just asked too, or has just been forgotten.
                    continue
        raise Unavailable("the game kept changing under this write")

    async def _rematch(self, intent: Intent, venue: Venue, level: str | None) -> Change:
        assert intent.game is not None
        old = aided((await self._games.reload(intent.game)).game)
        seat = old.seat_of(intent.user)
        if seat is None:
            raise NotAPlayer
        if old.from_queue:
            raise refusals.RematchByQueue
        proposal = Proposal.after(old, seat)
        if level and proposal.is_solo:
            proposal = replace(proposal, opponent=Computer(level), evened=False)
        terms = terms_of(proposal, await self._settings(intent.server))
        own = await self._games.open_for(intent.user)
        for stored in own:
            if _is_live_rematch(stored, old, {intent.channel, venue.parent}):
                if stored.is_private or (stored.is_guest and not stored.tables[0].message_id):
                    return await self._repost(replace(intent, game=stored.game.id))
                raise refusals.RematchIsLive(table=stored.tables[0])
        for stored in own:
            asked = stored.game
            here = stored.table_in(intent.channel) is not None
            alike = asked.position.variant.name == proposal.variant and same_terms(
                asked.terms, terms
            )
            alike &= terms.evened or asked.history.deal.handicap == -old.history.deal.handicap
            if here and alike and not asked.started and asked.users == old.users[::-1]:
                if asked.origin.seat != seat:
                    raise refusals.AlreadyChallenging
                return await self._accept(replace(intent, game=asked.id), venue)
        return await self._propose(intent, venue, proposal, old)


def _aside(intent: Intent, venue: Venue, *, in_thread: bool) -> tuple[Post, ...]:
    """Return the posts of a game against the computer that can't have the channel."""
    place = venue.place(intent)
    if in_thread and venue.can_start_thread:
        return posts_for(place, in_new_thread=True)
    return posts_for(place.in_private())


def _is_live_rematch(stored: StoredGame, old: Game, channels: set[int | None]) -> bool:
    """Whether it follows on an ended game, however many later, in a channel or its threads."""
    game = stored.game
    place = stored.tables[0].place
    follows = game.origin.kind is OriginKind.REMATCH and game.id > old.id
    same_variant = game.position.variant.name == old.position.variant.name
    here = bool({place.channel, place.parent} & channels - {None})
    return game.live and follows and here and same_variant and {*game.users} == {*old.users}


def _check_challenges(new: Game, intent: Intent, own: list[StoredGame]) -> None:
    for stored in own:
        old = stored.game
        alike = old.position.variant.name == new.position.variant.name
        alike &= same_terms(old.terms, new.terms)
        if alike and {*old.seats} == {*new.seats} and stored.table_in(intent.channel):
            raise refusals.AlreadyChallenging
    if len(own) >= MOST_CHALLENGES:
        raise refusals.TooManyChallenges(most=MOST_CHALLENGES)


def _invitation(game: Game, user: int) -> Open:
    """The open seat of a challenge, if this person may take it."""
    seat = game.seats[1 - game.origin.seat]
    if game.outcome or not isinstance(seat, Open) or Forgotten() in game.seats:
        raise refusals.ChallengeClosed
    if Person(user) in game.seats:
        raise refusals.SelfChallenge
    if seat.invited not in (None, user):
        raise refusals.NotYourChallenge(invited=seat)
    return seat
