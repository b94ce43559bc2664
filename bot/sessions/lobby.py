"""Starting games: challenges, solo games and rematches, under the server's settings."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from bot.sessions.draft import Draft
from bot.sessions.game import Ending, Game, Intent
from bot.sessions.ledger import Ledger
from bot.sessions.refusals import Refusal, Why
from bot.store.errors import Conflict
from bot.store.rows import COMPUTER, NOBODY, GameRow, ServerSettings, Status
from engine import variants
from engine.position import Deal


@dataclass(frozen=True)
class Venue:
    """What the front knows of the person and the place."""

    roles: Collection[int] = ()
    parent: int | None = None  # of a thread
    can_have_threads: bool = False

    def needs_thread(self, settings: ServerSettings) -> bool:
        return settings.threads and self.can_have_threads


@dataclass(frozen=True)
class Terms:
    """What a challenger asks for. None takes the server's default."""

    opponent: int = NOBODY
    variant: str | None = None
    clock: str | None = None
    rated: bool | None = None
    suggestions: bool | None = None
    seat: int | None = None  # the challenger's; drawn if None
    level: str | None = None


class Lobby:
    def __init__(self, ledger: Ledger, random: Random) -> None:
        self._ledger = ledger
        self._store = ledger.store
        self.random = random

    async def challenge(self, intent: Intent, venue: Venue, terms: Terms) -> Game:
        """Post a challenge; against the computer, start at once."""
        if terms.opponent == intent.user:
            raise Refusal(Why.SELF_CHALLENGE)
        async with self._ledger.lock(intent.user):
            settings = await self._store.servers.settings(intent.guild)
            if settings.channels and not {intent.channel, venue.parent} & {*settings.channels}:
                raise Refusal(Why.WRONG_CHANNEL, ids=settings.channels)
            if terms.rated and not settings.ratings:
                raise Refusal(Why.RATINGS_OFF)
            await self._admit(intent, venue, settings)
            row = self._new_row(intent, venue, terms, settings)

            def edit(draft: Draft) -> None:
                draft.set(created_at=draft.now, turn_at=draft.now)
                draft.seen(row.challenger)
                if row.level:
                    draft.begin()

            try:
                return await self._ledger.create(row, edit)
            except Conflict:
                raise Refusal(Why.CHANNEL_BUSY) from None

    def _new_row(
        self, intent: Intent, venue: Venue, terms: Terms, settings: ServerSettings
    ) -> GameRow:
        deal = Deal.shuffled(variants.load(terms.variant or settings.variant), self.random)
        seat = self.random.randrange(2) if terms.seat is None else terms.seat
        players = (intent.user, terms.opponent) if seat == 0 else (terms.opponent, intent.user)
        solo = terms.opponent == COMPUTER
        return GameRow(
            guild_id=intent.guild,
            channel_id=intent.channel,
            parent_id=venue.parent,
            held_channel=None if venue.needs_thread(settings) else intent.channel,
            wants_thread=venue.needs_thread(settings),
            variant=deal.variant.name,
            revision=deal.variant.revision,
            circle=" ".join(map(str, deal.circle)),
            reserve=" ".join(map(str, deal.reserve)),
            player0=players[0],
            player1=players[1],
            challenger=seat,
            drawn_seats=terms.seat is None,
            level=terms.level if solo else None,
            clock="none" if solo else terms.clock or settings.clock,
            rated=not solo and settings.ratings and terms.rated is not False,
            suggestions=settings.suggestions if terms.suggestions is None else terms.suggestions,
            takebacks=solo or settings.takebacks,
            theme=settings.theme,
            results_channel=None if solo else settings.results_channel,
        )

    async def _admit(self, intent: Intent, venue: Venue, settings: ServerSettings) -> None:
        # The role that everyone has shares the server's id.
        if settings.role and settings.role not in (*venue.roles, intent.guild):
            raise Refusal(Why.NEEDS_ROLE, ids=(settings.role,))
        if settings.max_games:
            # A challenge counts for whoever made it, since it can become a game without them.
            own = [
                row
                for row in await self._store.games.open_for(intent.user)
                if row.guild_id == intent.guild
                and (row.status == Status.LIVE or row.players[row.challenger] == intent.user)
            ]
            if len(own) >= settings.max_games:
                raise Refusal(Why.TOO_MANY_GAMES, number=settings.max_games)

    async def accept(self, intent: Intent, venue: Venue) -> Game:
        def edit(draft: Draft) -> None:
            seat = _invited_seat(draft, intent.user)
            draft.set(**{f"player{seat}": intent.user})
            draft.seen(seat)
            draft.begin()

        async with self._ledger.lock(intent.user):
            _invited_seat(Draft(await self._ledger.find(intent), 0), intent.user)
            await self._admit(intent, venue, await self._store.servers.settings(intent.guild))
            return await self._ledger.change(intent, edit)

    async def decline(self, intent: Intent) -> Game:
        def edit(draft: Draft) -> None:
            if draft.row.players[_invited_seat(draft, intent.user)] == NOBODY:
                raise Refusal(Why.NOT_THE_CHALLENGER)
            draft.end(Ending.DECLINED)

        return await self._ledger.change(intent, edit)

    async def withdraw(self, intent: Intent) -> Game:
        def edit(draft: Draft) -> None:
            if draft.row.status != Status.CHALLENGE:
                raise Refusal(Why.CHALLENGE_CLOSED)
            if draft.row.players[draft.row.challenger] != intent.user:
                raise Refusal(Why.NOT_THE_CHALLENGER)
            draft.end(Ending.WITHDRAWN)

        return await self._ledger.change(intent, edit)

    async def rematch(self, intent: Intent, venue: Venue) -> Game:
        """The same terms with seats swapped. When both players ask, the second accepts."""
        old = await self._ledger.find_over(intent)
        seat = old.seat_of(intent.user)
        if seat is None:
            raise Refusal(Why.NOT_A_PLAYER)
        row = old.row
        if row.players[1 - seat] == NOBODY:
            raise Refusal(Why.OPPONENT_FORGOTTEN)
        asked = await self._store.games.holding(intent.channel)
        swapped = asked is not None and asked.players == row.players[::-1]
        if asked and swapped and asked.status == Status.CHALLENGE and asked.challenger == seat:
            return await self.accept(replace(intent, game=asked.id), venue)
        terms = Terms(
            opponent=row.players[1 - seat],
            variant=row.variant,
            clock=row.clock,
            rated=None if row.rated else False,
            suggestions=row.suggestions,
            seat=1 - seat,
            level=row.level,
        )
        return await self.challenge(intent, venue, terms)

    async def relocate(self, game_id: int, channel: int, parent: int | None) -> Game:
        """Move a game into its new thread, or out of a locked one. Ends it if that is taken."""
        holder = await self._store.games.holding(channel)

        def edit(draft: Draft) -> None:
            values: dict[str, Any] = dict.fromkeys(("message_id", "ping_id", "pinged", "litter_id"))
            if draft.row.channel_id == channel and not draft.row.wants_thread:
                return
            draft.set(channel_id=channel, parent_id=parent, wants_thread=False, **values)
            if draft.row.open and holder is not None:
                draft.end(Ending.NO_CHANNEL)
            elif draft.row.open:
                draft.set(held_channel=channel)

        return await self._ledger.change(game_id, edit)


def _invited_seat(draft: Draft, user: int) -> int:
    row = draft.row
    if row.status != Status.CHALLENGE:
        raise Refusal(Why.CHALLENGE_CLOSED)
    seat = 1 - row.challenger
    if user == row.players[row.challenger]:
        raise Refusal(Why.SELF_CHALLENGE)
    if row.players[seat] not in (NOBODY, user):
        raise Refusal(Why.NOT_YOUR_CHALLENGE, user=row.players[seat])
    return seat
