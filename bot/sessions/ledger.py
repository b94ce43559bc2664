"""The one way in which a game changes: lock, read, decide, commit."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.recent import Recent
from bot.sessions.draft import Draft
from bot.sessions.game import Game, History, Intent
from bot.sessions.refusals import Refusal, Why
from bot.store import Store
from bot.store.errors import Conflict, Unavailable
from bot.store.rows import GameRow, Status

# A change that has not been shown this long after its commit is shown by the timekeeper.
SHOW_WITHIN = 4.0
_ATTEMPTS = 8

Edit = Callable[[Draft], None]


class Ledger:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self.store = store
        self.now = now
        self.on_commit: Callable[[Draft], None] = lambda _: None
        self.histories: Recent[int, tuple[int, History]] = Recent(1500)
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: int) -> asyncio.Lock:
        """Locks keep actions in order and save retries; the database decides every race."""
        return self.locks.setdefault(key, asyncio.Lock())

    async def load(self, game_id: int) -> Game:
        row = await self.store.games.get(game_id)
        if row is None:
            raise Refusal(Why.GONE)
        return await self.with_moves(row)

    async def find(self, intent: Intent, *, or_latest: bool = False) -> Game:
        """The game that an intent means. Another server's game is as good as missing."""
        if intent.game is not None:
            row = await self.store.games.get(intent.game)
        else:
            row = await self.store.games.holding(intent.channel)
            if row is None and (threads := await self._threads_of(intent)):
                raise Refusal(Why.IN_THREADS, ids=threads)
            if row is None and or_latest:
                row = await self.store.games.latest(intent.channel, Status.OVER)
        if row is None or row.guild_id != intent.guild:
            raise Refusal(Why.NO_GAME if intent.game is None else Why.GONE)
        return await self.with_moves(row)

    async def _threads_of(self, intent: Intent) -> tuple[int, ...]:
        rows = await self.store.games.open_in(intent.guild, parent_id=intent.channel)
        own_first = sorted(rows, key=lambda row: intent.user not in row.players)
        return tuple(row.channel_id for row in own_first)

    async def find_started(self, intent: Intent) -> Game:
        """The game that a control names, or else the channel's current or latest one."""
        if intent.game is None:
            row = await self.store.games.latest(intent.channel, Status.LIVE, Status.OVER)
            if row is None:
                raise Refusal(Why.NO_GAME)
            intent = replace(intent, game=row.id)
        game = await self.find(intent)
        if game.row.status not in (Status.LIVE, Status.OVER):
            raise Refusal(Why.NOT_STARTED)
        return game

    async def find_over(self, intent: Intent) -> Game:
        """The ended game that a control names, or else the channel's latest."""
        if intent.game is None:
            row = await self.store.games.latest(intent.channel, Status.OVER)
            if row is None:
                raise Refusal(Why.NO_FINISHED_GAME)
            intent = replace(intent, game=row.id)
        game = await self.find(intent)
        if game.row.status != Status.OVER:
            raise Refusal(Why.STILL_PLAYING)
        return game

    async def with_moves(self, row: GameRow) -> Game:
        while (known := self.histories.get(row.id)) is None or known[0] != row.step:
            moves = await self.store.games.moves(row.id)
            # The two reads belong together only if no move came between them.
            again = await self.store.games.get(row.id)
            if again is None:
                raise Refusal(Why.GONE)
            if again.step == row.step:
                self.histories[row.id] = row.step, History.replayed(row, moves)
            row = again
        return Game(row, known[1])

    async def change(self, target: Intent | int, edit: Edit) -> Game:
        """Apply an edit to the game as it is stored now. If the edit raises, nothing changes."""
        async with self.lock(target if isinstance(target, int) else target.channel):
            for _ in range(_ATTEMPTS):
                game = await (self.load(target) if isinstance(target, int) else self.find(target))
                draft = Draft(game, self.now())
                edit(draft)
                await self._complete(draft)
                try:
                    await self.store.games.save(
                        game.row,
                        draft.row,
                        kept=draft.kept,
                        played=draft.game.history.rows(draft.kept),
                        take_back=draft.kept < len(game.history.effects),
                        ended=draft.results(),
                    )
                except Conflict:
                    continue
                return self._committed(draft)
        raise Unavailable("the game kept changing under this write")

    async def create(self, row: GameRow, edit: Edit) -> Game:
        """Store a new game. Raises `Conflict` when its channel is held."""
        draft = Draft(Game(row, History.replayed(row)), self.now())
        edit(draft)
        await self._complete(draft)
        stored = await self.store.games.create(draft.row, draft.game.history.rows())
        draft.set(id=stored.id)
        return self._committed(draft)

    async def _complete(self, draft: Draft) -> None:
        if draft.new_turn:
            draft.start_turn(await self.store.people.preferences_of(draft.row.players))
        if draft.game is not draft.before:
            draft.set(show_at=draft.now + SHOW_WITHIN)
        draft.set(version=draft.row.version + 1)
        draft.set_alarm()

    def _committed(self, draft: Draft) -> Game:
        self.histories[draft.row.id] = draft.row.step, draft.game.history
        self.on_commit(draft)
        return draft.game
