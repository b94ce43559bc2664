"""The queue's deadlines, and who goes on avoiding someone who is forgotten."""

from sqlalchemy import delete, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.queue.schema import avoided, queue_entries
from bot.game.store.hooks import Deadline, Hooks


class QueueHooks(Hooks):
    deadlines = (Deadline(queue_entries.c.due_at, None, few_rows=True),)

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        # This comes early, so that a pairing is either seen by the forgetting or decided again.
        await connection.execute(delete(queue_entries).filter_by(user_id=user))
        await connection.execute(update(avoided).filter_by(other_id=user).values(other_id=mark))
