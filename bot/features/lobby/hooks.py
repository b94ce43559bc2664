"""A game that is made, starts, moves or ends tells its server's lobby, in the same commit.

A lobby names only the players of open games, and those end before a player is forgotten.
"""

from bot.db.prepared import Write
from bot.features.lobby.queries import note_change
from bot.features.lobby.rules import GATHER_FOR, listed_as
from bot.features.lobby.schema import changes, lobbies
from bot.game.model.outbox import Change
from bot.game.store.hooks import Deadline, Hooks


class LobbyHooks(Hooks):
    deadlines = (
        Deadline(lobbies.c.due_at, lobbies.c.guild_id),
        Deadline(changes.c.due_at, changes.c.guild_id, few_rows=True),
    )

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        server = change.game.scope.server
        if server is None or listed_as(change.before) == listed_as(change.after):
            return []
        return [note_change(server, now + GATHER_FOR)]
