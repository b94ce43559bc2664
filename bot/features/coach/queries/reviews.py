"""Queries on reviews, on the points lost that they found, and on attached records."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import write_each
from bot.db.ranges import real
from bot.db.soundness import SPOILT, fault, report, salvaged, sound
from bot.features.coach.rules import Source, SourceKind
from bot.features.coach.schema import puzzles, reviews, sent_reviews, uploads
from bot.features.ratings.rules.standings import Losses
from bot.features.ratings.schema import results
from bot.game.store.actions import Actions
from bot.game.store.schema import games, seats
from engine.reasons import Cause, Reason
from engine.records import parse_move, read_one
from engine.search.answers import Assessment, Explanation, Option

KEPT_UPLOADS = 10  # for each person
_FIGURE = real(-10_000, 10_000)
_FIGURES = "margin", "loss", "placing", "lead"


def _stored(found: Assessment) -> dict[str, Any]:
    return {name: getattr(found, name) for name in (*_FIGURES, "solved")} | {
        "best": str(found.best),
        "why": [(reason.cause, reason.patch) for reason in found.why.reasons],
        "options": [(str(move), margin) for move, margin in found.options],
        "lure": found.lure and str(found.lure),
    }


def _assessment(fields: dict[str, Any]) -> Assessment:
    """Release 1.1.0 stored no options, and `reasons` of a kind that could be false."""
    reasons = tuple(Reason(Cause(cause), patch) for cause, patch in fields.get("why", ()))
    found = Assessment(
        parse_move(fields["best"]),
        solved=bool(fields["solved"]),
        why=Explanation(reasons),
        options=tuple(Option(parse_move(move), to) for move, to in fields.get("options", ())),
        lure=parse_move(fields["lure"]) if fields.get("lure") else None,
        **{name: fields[name] for name in _FIGURES if name in fields},
    )
    figures = [getattr(found, name) for name in _FIGURES]
    figures += [*(why.patch for why in reasons), *(option.margin for option in found.options)]
    if not all(map(_FIGURE.holds, figures)):
        raise ValueError("a figure is out of range")
    return found


def assessments_from(text: Any) -> list[Assessment]:
    """Raises one of `SPOILT`. The first release's, in winning chances, count as none."""
    stored = [] if text is None else json.loads(text)
    if not isinstance(stored, list) or not all(isinstance(each, dict) for each in stored):
        raise TypeError("it is no list of verdicts")
    if not all("margin" in each for each in stored):
        return []
    return [*map(_assessment, stored)]


class ReviewQueries:
    def __init__(self, database: Database, actions: Actions) -> None:
        self._database = database
        self._actions = actions

    async def load(self, source: Source) -> list[Assessment]:
        """Empty if there is none, or if it can't be read, so that it is made again."""
        table = reviews if source.kind is SourceKind.PLAYED else uploads
        [key] = table.primary_key
        text = await self._database.scalar(select(table.c.verdicts).where(key == source.number))
        try:
            return assessments_from(text)
        except SPOILT:
            report(fault(table, {"game_id": source.number}, ["verdicts"]))
            return []

    async def save(
        self,
        source: Source,
        assessments: Sequence[Assessment],
        losses: Mapping[int, Losses],
        to_practise: Mapping[int, Sequence[int]],
    ) -> None:
        """The mappings are by seat. Nothing is stored for a game that was deleted meanwhile."""
        text = json.dumps([*map(_stored, assessments)])
        kind, number = source

        async def keep(connection: AsyncConnection) -> None:
            if kind is SourceKind.UPLOADED:
                await connection.execute(update(uploads).filter_by(id=number).values(verdicts=text))
                return
            game = select(games.c.id).filter_by(id=number).with_for_update()
            if not await connection.scalar(game):
                return
            new = self._database.insert(reviews).values(game_id=number, verdicts=text)
            await connection.execute(
                new.on_conflict_do_update(index_elements=["game_id"], set_={"verdicts": text})
            )
            for seat, (decisions, choosing, placing) in losses.items():
                result = update(results).filter_by(game_id=number, seat=seat)
                await connection.execute(
                    result.values(decisions=decisions, lost_choosing=choosing, lost_placing=placing)
                )
            # Asked now, since a player may have been forgotten while the review was made.
            people = select(*seats.c["seat", "user_id"]).filter_by(game_id=number, kind="person")
            rows = [
                {"game_id": number, "move": i + 1, "user_id": user, "loss": assessments[i].loss}
                for seat, user in await connection.execute(people.where(sound(seats)))
                for i in to_practise.get(seat, ())
            ]
            if rows:
                new = self._database.insert(puzzles).values(due_at=0)
                await connection.execute(new.on_conflict_do_nothing(), rows)

        await self._database.transact(keep)

    async def latest_games(self, user_id: int, count: int, *, reviewed: bool) -> list[int]:
        """Return a person's ended games, wherever they were played, the newest first."""
        query = select(results.c.game_id).filter_by(user_id=user_id).where(sound(results))
        query = query.where(results.c.decisions.is_not(None)) if reviewed else query
        newest = results.c.ended_at.desc(), results.c.game_id.desc()
        return await self._database.scalars(query.order_by(*newest).limit(count))

    async def note_sent(self, game_id: int, seat: int) -> bool:
        """Return whether this is the first time."""
        new = self._database.insert(sent_reviews).values(game_id=game_id, seat=seat)
        noting = new.on_conflict_do_nothing().returning(sent_reviews.c.seat)
        return await self._database.transact(lambda c: c.scalar(noting)) is not None

    async def note_unsent(self, game_id: int, seat: int) -> None:
        await self._database.execute(delete(sent_reviews).filter_by(game_id=game_id, seat=seat))

    async def add_upload(
        self, user_id: int, seat: int | None, record: str, now: float, action: str | None
    ) -> int:
        """Returns its number, which is the old one if this person has attached it before."""
        own = select(uploads.c.id).filter_by(user_id=user_id)
        async with self._database.writing() as connection:
            await write_each(connection, self._actions.writes(action, now))
            number: int | None = await connection.scalar(own.filter_by(record=record, seat=seat))
            if number is not None:
                return number
            values = {"user_id": user_id, "seat": seat, "record": record}
            made = await connection.execute(insert(uploads).returning(uploads.c.id), values)
            number = int(made.scalar_one())
            kept = own.order_by(uploads.c.id.desc()).limit(KEPT_UPLOADS)
            older = delete(uploads).filter_by(user_id=user_id).where(uploads.c.id.not_in(kept))
            await connection.execute(older)
            return number

    async def upload(self, user_id: int, number: int) -> tuple[int | None, str] | None:
        """The person's seat in a record of theirs, and its text."""
        query = select(*uploads.c["seat", "record"]).filter_by(id=number, user_id=user_id)
        for seat, record in await self._database.all(query):
            try:
                read_one(record)
            except SPOILT:
                report(fault(uploads, {}, ["record"]))
            else:
                return salvaged(uploads, {"seat": seat})["seat"], record
        return None
