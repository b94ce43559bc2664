"""Queries on the events that are yet to be delivered."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, case, delete, select, true, update

from bot.model.events import EVENT_FOR, Event, EventKind
from bot.model.shards import Shards
from bot.store.database import Database
from bot.store.prepared import Prepared, Write
from bot.store.schema import events, posts
from bot.store.soundness import FURTHEST, sound

_FIELDS = tuple(field.name for field in fields(Event))
# A newer event of the same key is left alone.
_THIS_EVENT = (
    events.c.game_id == bindparam("game"),
    events.c.kind == bindparam("what"),
    events.c.post == bindparam("which"),
    events.c.version <= bindparam("up_to"),
)
_DELETE = Prepared(delete(events).where(*_THIS_EVENT))
_POSTPONE = Prepared(update(events).where(*_THIS_EVENT).values(due_at=bindparam("due_at", None)))
_DEMOTE = Prepared(
    update(events).where(*_THIS_EVENT).values(needed_by=bindparam("needed_by", None))
)
_SHOWN = Prepared(
    update(posts)
    .where(posts.c.game_id == bindparam("game"), posts.c.number == bindparam("which"))
    .where(posts.c.shown_version < bindparam("up_to"))
    .values(shown_version=bindparam("up_to"))
)


def on(shards: Shards, shard_key: ColumnElement[int]) -> ColumnElement[bool]:
    if len(shards.ids) == shards.total:
        return true()
    return ((shard_key // 2**22) % shards.total).in_(shards.ids)


def _this(event: Event) -> dict[str, object]:
    return {"game": event.game_id, "what": event.kind, "which": event.post, "up_to": event.version}


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database
        new = database.insert(events)
        stands = events.c.needed_by.between(-FURTHEST, new.excluded.needed_by)
        replaced = {
            name: new.excluded[name] for name in ("version", "shard_key", "raised_at", "due_at")
        }
        needed_by = case((stands, events.c.needed_by), else_=new.excluded.needed_by)
        self._raise = Prepared(
            new.on_conflict_do_update(
                index_elements=["game_id", "kind", "post"], set_=replaced | {"needed_by": needed_by}
            )
        )

    def write(self, game_id: int, event: Event, due_at: float) -> Write:
        values = {name: getattr(event, name) for name in _FIELDS}
        return Write(self._raise, values | {"game_id": game_id, "due_at": due_at})

    async def _all(self, query: Select[*tuple[Any, ...]]) -> list[Event]:
        async with self._database.reading() as connection:
            found = await connection.execute(query.where(sound(events)))
            return [Event(game, EventKind(kind), *rest) for game, kind, *rest in found]

    async def due(self, shards: Shards, now: float, count: int) -> list[Event]:
        """The most urgent first."""
        query = select(*events.c[_FIELDS]).where(events.c.due_at <= now)
        query = query.where(on(shards, events.c.shard_key))
        return await self._all(query.order_by(events.c.needed_by).limit(count))

    async def of_game(self, game_id: int) -> list[Event]:
        return await self._all(select(*events.c[_FIELDS]).filter_by(game_id=game_id))

    async def settle(
        self,
        delivered: Iterable[Event],
        demoted: Iterable[tuple[Event, float]],
        unshown: Iterable[Event],
    ) -> None:
        """Drop the `delivered` and the `unshown`, and give the `demoted` a later `needed_by`."""
        writes = [Write(_DEMOTE, _this(event) | {"needed_by": by}) for event, by in demoted]
        writes += [Write(_DELETE, _this(event)) for event in unshown]
        for event in delivered:
            writes.append(Write(_DELETE, _this(event)))
            if event.kind in EVENT_FOR.values():
                key = {"game": event.game_id, "which": event.post, "up_to": event.version}
                writes.append(Write(_SHOWN, key))
        await self._database.commit_each(writes)

    async def set_aside(self, event: Event) -> None:
        """With a date that no query takes up. A newer event of its key replaces it."""
        await self.postpone([(event, 2 * FURTHEST)])

    async def postpone(self, retries: Iterable[tuple[Event, float]]) -> None:
        writes = [Write(_POSTPONE, _this(event) | {"due_at": at}) for event, at in retries]
        await self._database.commit_each(writes)
