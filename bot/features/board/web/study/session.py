"""One open study: going to a place, analysing it ever deeper, and what leads on from it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from bot.db.errors import Unavailable
from bot.features.board.service import SignIns
from bot.features.board.web import limits, panels, rich
from bot.features.board.web.audience import turn_away
from bot.features.board.web.files import Files, kit_name
from bot.features.board.web.limits import Limits
from bot.features.board.web.scope import Scope
from bot.features.board.web.sights import NAMES_WITHIN, may_see
from bot.features.board.web.state import Json
from bot.features.board.web.study.place import Node, Place
from bot.features.board.web.study.state import Findings, findings_part, position_part
from bot.features.board.web.venue import direct_messages_of, venue_of
from bot.features.board.web.viewer import Viewer
from bot.features.challenges.service import Challenges
from bot.features.coach.feature import CoachFeature
from bot.features.coach.pages import lesson
from bot.features.coach.refusals import RecordGone
from bot.features.coach.rules import ReviewedGame, Source, SourceKind
from bot.features.coach.service.analyst import STAGES
from bot.features.coach.service.practice import Practice
from bot.features.coach.service.reviews import Reviews
from bot.features.coach.service.sparring import sparring
from bot.front.app import App
from bot.game.model.game import Status
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.posts import StoredGame
from bot.game.model.seats import user_of
from bot.game.services.games import readable
from bot.game.services.refusals import GameGone, NotAPlayer, StillPlaying, TooFast
from bot.game.services.venue import Venue
from bot.game.words import names
from bot.game.words.refusals import REFUSED, worded
from engine.search.answers import Option, Ranking
from locales import speaking, tr
from renderers.words import seat_name

_ANYONE = 0  # all who aren't signed in have one share of the search between them


class Study:
    def __init__(
        self,
        app: App,
        viewer: Viewer,
        source: Source,
        query: Mapping[str, str],
        files: Files,
        allowed: Limits,
        scope: Scope,
    ) -> None:
        self._app = app
        self._services = app.services
        self._viewer = viewer
        self._person = viewer.user or _ANYONE
        self._source = source
        self._query = query
        self._files = files
        self._limits = allowed
        self._scope = scope
        self._reviews = app.services.of(Reviews)
        self._analyst = app.feature(CoachFeature).analyst
        self._stored: StoredGame | None = None  # None for an attached record
        self._node: Node | None = None
        self._shown: Json = {}
        self._found = Findings()
        self._thinking: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """A link whose line makes no sense, or must not be analysed, opens at the game's start."""
        with speaking(self._viewer.voice):
            try:
                try:
                    await self.go(
                        Place.model_validate(
                            {
                                key: self._query[key]
                                for key in Place.model_fields
                                if key in self._query
                            }
                        )
                    )
                except (ValidationError, *REFUSED) as error:
                    await self.go(Place())
                    told = tr("That link names no position of this game.")
                    told = worded(error, escape=str) if isinstance(error, REFUSED) else told
                    await self._viewer.tell(refused=rich.lines([told], str))
            except (GameGone, RecordGone):
                await turn_away(self._viewer, panels.no_study())
            except REFUSED as refusal:
                await turn_away(self._viewer, panels.notice(worded(refusal, escape=str)))

    def close(self) -> None:
        if self._thinking:
            self._thinking.cancel()

    def look(self) -> None:
        """While somebody looks, the next answer need not wait for a worker to start."""
        if self._node:
            self._analyst.get_ready()

    async def go(self, place: Place, *, is_deed: bool = False) -> None:
        """An answer counts for practice if it is a deed, and not once more on a reload."""
        if not self._limits.admit(self._viewer.address, limits.STUDY):
            raise TooFast
        reviewed = await self._subject()
        node = Node.of(reviewed, place)
        await self._check(node)
        if self._node is None:
            users = filter(None, map(user_of, reviewed.seats))
            await self._app.display_names.spellings(self._server, users, NAMES_WITHIN)
        review = self._found.review or await self._reviews.explained(reviewed)
        self.close()
        self._node = node
        self._found = Findings(
            review and replace(review, reviewed=reviewed), self._found.reviewed_moves
        )
        self._begin(node)
        namer = self._namer(reviewed)
        self._shown = position_part(node, self._found.review, self._viewer.user, namer)
        await self._show(node)
        self._thinking = self._scope.spawn("a study", self._analyse(node, counts=is_deed))

    @property
    def _server(self) -> int | None:
        return self._stored.tables[0].place.server if self._stored else None

    def _namer(self, reviewed: ReviewedGame) -> Callable[[int], str]:
        def name_of(user: int) -> str:
            known = self._app.display_names.as_typed(self._server, user)
            return known or seat_name(reviewed.seat_of(user) or 0)

        return name_of

    async def _subject(self) -> ReviewedGame:
        if self._source.kind is SourceKind.UPLOADED:
            return await self._reviews.upload(self._person, self._source)
        stored = await self._services.games.load(self._source.number)
        if not may_see(stored, self._viewer.user):
            raise GameGone
        if stored.game.status is not Status.OVER:
            raise StillPlaying
        self._stored = stored
        return ReviewedGame.of_game(readable(stored.game))

    async def _check(self, node: Node) -> None:
        await self._reviews.check(self._person, node.reviewed)
        if node.line:
            await self._reviews.check_not_in_play(self._person, node.record, steered=True)

    def _begin(self, node: Node) -> None:
        """In the game itself, the review has a first answer, which needs no search."""
        found = self._found
        if found.review and node.then and node.judges_the_game:
            found.verdict = found.review.as_taught(node.at, found.review.assessments[node.at])
            tried = Option(node.then, found.verdict.margin - found.verdict.loss)
            found.ranking = Ranking(found.verdict.options[:3], found.verdict.solved, tried)
        elif self._has_choices(node):
            found.ranking = self._analyst.known(node.position, node.then)[1]

    def _stages(self, node: Node) -> int:
        """Return how many lie behind the ranking that is on show."""
        stages, ranking = self._analyst.known(node.position, node.then)
        return stages if ranking is self._found.ranking else 0

    async def _show(self, node: Node) -> None:
        found = self._found
        found.is_final = not self._has_choices(node) or self._stages(node) == len(STAGES)
        viewer = self._viewer
        code = viewer.voice.language.code
        about: Json = {"files": self._files.folder, "language": code, "signedIn": bool(viewer.user)}
        if (stored := self._stored) and not stored.is_private:
            about["table"] = names.link(stored.table_of(node.reviewed.seat_of(self._person)))
        told = findings_part(node, found, viewer.user, self._namer(node.reviewed))
        more = {"kit": kit_name(node.position.variant, code), "study": self._shown["study"] | told}
        await viewer.tell(about=about, state=self._shown | more)

    @staticmethod
    def _has_choices(node: Node) -> bool:
        return not (node.position.finished or node.solving)

    async def _analyse(self, node: Node, *, counts: bool) -> None:
        with speaking(self._viewer.voice), suppress(Unavailable):
            try:
                await (self._mark(node, counts) if node.solving else self._first_looks(node))
                await self._review(node)
                await self._deepen(node, len(STAGES))
            except REFUSED as refusal:
                await self._viewer.tell(refused=rich.lines([worded(refusal, escape=str)], str))

    async def _first_looks(self, node: Node) -> None:
        if self._found.ranking is None:
            await self._deepen(node, 1)
        if self._found.verdict is None:
            await self._weigh(node, quickly=True)
            await self._news(node)
        await self._deepen(node, 2)
        if not node.then:
            await self._weigh(node, quickly=False)
            await self._news(node)

    async def _deepen(self, node: Node, stages: int) -> None:
        """The verdict on the move that follows changes with the figures, so that they agree."""
        if not self._has_choices(node) or self._stages(node) >= stages:
            return
        if self._analyst.known(node.position, node.then)[0] < stages:
            await self._analyst.deepen(self._person, node.position, node.then, stages)
        ranking = self._analyst.known(node.position, node.then)[1]
        if node.then and stages > 1:
            await self._weigh(node, quickly=False)
        self._found.ranking = ranking or self._found.ranking
        await self._news(node)

    async def _weigh(self, node: Node, *, quickly: bool) -> None:
        if (judged := node.judged) is None:
            return
        verdict = await self._analyst.weigh(self._person, *judged, quickly=quickly)
        if (review := self._found.review) and node.judges_the_game:
            then = review.assessments[node.at]
            verdict = review.as_taught(node.at, verdict) if verdict.loss or then.loss else then
        self._found.verdict = verdict

    async def _mark(self, node: Node, counts: bool) -> None:
        """An answer is judged as it is in Discord, and counts for the person's practice."""
        if judged := node.judged:
            review = self._found.review
            verdict = review and review.price_known(node.at, judged[1])
            verdict = verdict or await self._analyst.assess(self._person, *judged)
            if counts:
                practice = self._services.of(Practice)
                await asyncio.shield(
                    practice.note(self._person, self._source, node.at + 1, verdict)
                )
            self._found.verdict = verdict
            await self._news(node)

    async def _review(self, node: Node) -> None:
        async def progress(done: int) -> None:
            self._found.reviewed_moves = done
            await self._news(node)

        if self._found.review is None:
            self._found.review = await self._analyst.review(self._person, node.reviewed, progress)
            await self._news(node)

    async def _news(self, node: Node) -> None:
        """A game may have reached the position while the search ran."""
        await asyncio.shield(self._check(node))  # a query that is cancelled costs its connection
        await self._show(node)

    def lesson(self) -> Json:
        if (review := self._found.review) is None:
            return panels.notice(tr("The lesson comes when the review is done."))
        user = self._viewer.user
        own = review.reviewed.seat_of(self._person) is not None
        told = lesson.told(review, review.lesson(review.seats_for(self._person)[0]), own=own)
        lines = rich.lines([*told, *lesson.advice(review, user)], self._namer(review.reviewed))
        return {"lines": lines, "buttons": []}

    async def play_on(self, action: str) -> Change:
        """The table goes where the game's was, and for an attached record, to a direct message."""
        node = self._node
        user = await self._services.of(SignIns).owner(self._viewer.key)
        if user is None or node is None or node.position.finished:
            raise NotAPlayer
        await self._check(node)
        seat = node.reviewed.seat_of(user)
        if stored := self._stored:
            place = stored.table_of(seat).place
            venue = await venue_of(self._app, stored, place, user)
            intent = Intent(user, stored.game.scope.server, place.channel, action=action)
        else:
            venue = Venue()
            intent = Intent(user, None, await direct_messages_of(self._app, user), action=action)
        proposal = sparring(node.reviewed, node.record, seat)
        return await self._services.of(Challenges).challenge(intent, venue, proposal)
