"""A person's own affairs: their games, their preferences, and being forgotten."""

from dataclasses import replace
from typing import Any

from bot.sessions.draft import Draft
from bot.sessions.game import Ending, Game, Intent
from bot.sessions.ledger import Ledger
from bot.store.rows import Preferences


class Members:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._store = ledger.store

    async def games(self, intent: Intent) -> list[Game]:
        """A person's open games in this server, those that wait for them first."""
        rows = await self._store.games.open_for(intent.user)
        games = [await self._ledger.with_moves(r) for r in rows if r.guild_id == intent.guild]
        return sorted(games, key=lambda game: (not waits_for(game, intent.user), game.row.turn_at))

    async def prefer(self, user: int, **values: Any) -> tuple[Preferences, list[Game]]:
        """Change preferences. Also returns the games whose message changes with them."""
        before = await self._store.people.preferences(user)
        after = replace(before, **values)
        if after != before:
            await self._store.people.save(user, after)
        changed = []
        if after.text_mode != before.text_mode:
            for row in await self._store.games.open_for(user):
                both = await self._store.people.preferences_of(row.players)
                changed.append(await self._set_text_mode(row.id, any(p.text_mode for p in both)))
        return after, changed

    async def _set_text_mode(self, game_id: int, wanted: bool) -> Game:
        return await self._ledger.change(game_id, lambda draft: draft.set(text_mode=wanted))

    async def forget(self, user: int) -> list[Game]:
        """Remove a person everywhere. Returns the games that this ends."""

        def leave(draft: Draft) -> None:
            # Being forgotten is no way to deny an opponent a win.
            if draft.game.live and draft.game.history.both_moved:
                draft.end(Ending.RESIGNED, 1 - draft.seat(user))
            elif draft.row.open:
                draft.end(Ending.ABORTED)

        async with self._ledger.lock(user):
            rows = await self._store.games.open_for(user)
            ended = [await self._ledger.change(row.id, leave) for row in rows]
            await self._store.people.forget(user)
        return ended


def waits_for(game: Game, user: int) -> bool:
    row = game.row
    if not game.live:
        return row.players[row.challenger] != user
    asked = row.request is not None and row.asker != game.seat_of(user)
    return game.mover == user or asked or game.late
