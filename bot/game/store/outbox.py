"""Queries on the outbox, which holds what is yet to be delivered."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, case, delete, select, true, update

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.db.soundness import FURTHEST, sound
from bot.game.model.outbox import DELIVER_WITHIN, OUTBOX_KIND_OF, OutboxItem, OutboxKind
from bot.game.model.pace import HOUR
from bot.game.model.shards import Shards
from bot.game.store.hooks import Deadline
from bot.game.store.schema import outbox, posts

_FIELDS = tuple(field.name for field in fields(OutboxItem))
# A newer item of the same key is left alone.
_THIS_ITEM = (
    outbox.c.game_id == bindparam("game"),
    outbox.c.kind == bindparam("what"),
    outbox.c.post == bindparam("which"),
    outbox.c.version <= bindparam("up_to"),
)
_DELETE = Prepared(delete(outbox).where(*_THIS_ITEM))
_POSTPONE = Prepared(update(outbox).where(*_THIS_ITEM).values(due_at=bindparam("due_at", None)))
_DEMOTE = Prepared(update(outbox).where(*_THIS_ITEM).values(needed_by=bindparam("needed_by", None)))
_SHOWN = Prepared(
    update(posts)
    .where(posts.c.game_id == bindparam("game"), posts.c.number == bindparam("which"))
    .where(posts.c.shown_version < bindparam("up_to"))
    .values(shown_version=bindparam("up_to"))
)
OUTBOX_DUE = Deadline(outbox.c.due_at, outbox.c.shard_key, few_rows=True)


def on_shards(shards: Shards, shard_key: ColumnElement[int]) -> ColumnElement[bool]:
    if len(shards.ids) == shards.total:
        return true()
    return ((shard_key // 2**22) % shards.total).in_(shards.ids)


def _this(item: OutboxItem) -> dict[str, object]:
    return {"game": item.game_id, "what": item.kind, "which": item.post, "up_to": item.version}


class OutboxQueries:
    def __init__(self, database: Database) -> None:
        self._database = database
        new = database.insert(outbox)
        stands = outbox.c.needed_by.between(-FURTHEST, new.excluded.needed_by)
        replaced = {
            name: new.excluded[name] for name in ("version", "shard_key", "raised_at", "due_at")
        }
        needed_by = case((stands, outbox.c.needed_by), else_=new.excluded.needed_by)
        self._raise = Prepared(
            new.on_conflict_do_update(
                index_elements=["game_id", "kind", "post"], set_=replaced | {"needed_by": needed_by}
            )
        )

    def write(self, game_id: int, item: OutboxItem, due_at: float) -> Write:
        values = {name: getattr(item, name) for name in _FIELDS}
        return Write(self._raise, values | {"game_id": game_id, "due_at": due_at})

    async def _all(self, query: Select[*tuple[Any, ...]]) -> list[OutboxItem]:
        found = await self._database.all(query.where(sound(outbox)))
        return [OutboxItem(game, OutboxKind(kind), *rest) for game, kind, *rest in found]

    async def take_due(self, shards: Shards, now: float, most: int) -> list[OutboxItem]:
        """Return the most urgent. Each comes due again unless it is settled, old ones later."""
        query = select(*outbox.c[_FIELDS]).where(outbox.c.due_at <= now)
        query = query.where(on_shards(shards, outbox.c.shard_key))
        due = await self._all(query.order_by(outbox.c.needed_by).limit(most)) if most else []
        waits = (min(HOUR, max(DELIVER_WITHIN, (now - item.raised_at) / 4)) for item in due)
        await self._postpone(zip(due, (now + wait for wait in waits), strict=True))
        return due

    async def of_game(self, game_id: int) -> list[OutboxItem]:
        return await self._all(select(*outbox.c[_FIELDS]).filter_by(game_id=game_id))

    async def settle(
        self,
        delivered: Iterable[OutboxItem],
        demoted: Iterable[tuple[OutboxItem, float]],
        unshown: Iterable[OutboxItem],
    ) -> None:
        """Drop the `delivered` and the `unshown`, and give the `demoted` a later `needed_by`.

        The posts of the `unshown` are still behind.
        """
        writes = [Write(_DEMOTE, _this(item) | {"needed_by": by}) for item, by in demoted]
        writes += [Write(_DELETE, _this(item)) for item in unshown]
        for item in delivered:
            writes.append(Write(_DELETE, _this(item)))
            if item.kind in OUTBOX_KIND_OF.values():
                key = {"game": item.game_id, "which": item.post, "up_to": item.version}
                writes.append(Write(_SHOWN, key))
        await self._database.commit_each(writes)

    async def set_aside(self, item: OutboxItem) -> None:
        """Give it a date that no query takes up. A newer item of its key replaces it."""
        await self.put_off(item, 2 * FURTHEST)

    async def put_off(self, item: OutboxItem, until: float) -> None:
        await self._postpone([(item, until)])

    async def _postpone(self, retries: Iterable[tuple[OutboxItem, float]]) -> None:
        writes = [Write(_POSTPONE, _this(item) | {"due_at": at}) for item, at in retries]
        await self._database.commit_each(writes)
