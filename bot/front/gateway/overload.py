"""Taking the gateway's actions through `Admission`, and telling people of those that are shed.

A busy process sheds several actions for each that it makes, so shedding reads the gateway's own
data, and costs one request and no query.
"""

from collections.abc import Callable
from functools import partial

import discord

from bot import metrics
from bot.front import routing
from bot.front.app import App
from bot.front.gateway.reactions import Reactions
from bot.front.interactions import apologies
from bot.front.interactions.admission import Action
from bot.front.interactions.ranks import Rank
from bot.front.pages.page import plain, private_table_mark
from bot.front.posting.languages import voice_of
from bot.front.posting.reaction_bar import meaning
from bot.front.transport.failures import Json
from locales import speaking, tr

_AUTOCOMPLETE = discord.InteractionType.autocomplete.value
_NO_SUGGESTIONS: Json = {"type": 8, "data": {"choices": []}}
_TIME_TO_TRY_AGAIN = 3.0  # seconds


class Overload:
    def __init__(self, app: App, reactions: Reactions) -> None:
        self._app = app
        self._reactions = reactions

    def interaction(self, data: Json, begin: Callable[[], None]) -> None:
        person = int((data.get("member") or data)["user"]["id"])
        rank = Rank.EXTRA if data["type"] == _AUTOCOMPLETE else routing.rank_of(data["data"])
        private = rank is Rank.DAILY_DEAL or bool(private_table_mark(data.get("message") or {}))
        shed = partial(self._shed_interaction, data, person, rank, timed=not private)
        self._app.admission.offer(Action(person, rank, begin, shed, unhurried=private))

    def reaction(self, data: Json, begin: Callable[[], None]) -> None:
        if meaning(data["emoji"].get("name") or "") is None:
            begin()
            return
        person = int(data["user_id"])
        shed = partial(self._shed_reaction, data, person)
        self._app.admission.offer(Action(person, Rank.REST_OF_MOVE, begin, shed))

    def _shed_interaction(self, data: Json, person: int, rank: Rank, *, timed: bool) -> None:
        self._note(rank, timed=timed)
        answer = _NO_SUGGESTIONS
        if data["type"] != _AUTOCOMPLETE:
            preferences = self._app.services.members.at_hand(person)
            chosen = preferences.language if preferences else None
            with speaking(voice_of(chosen, data.get("locale"))):
                answer = {"type": 4, "data": plain(tr(apologies.BUSY)).private().payload()}
            if "message" not in data:
                self._app.refused[person, int(data["channel_id"])] = True
        self._app.api.answer_unawaited(data["id"], data["token"], answer)

    def _shed_reaction(self, data: Json, person: int) -> None:
        self._note(Rank.REST_OF_MOVE, timed=True)
        self._reactions.shed(person, int(data["channel_id"]), int(data["message_id"]))

    def _note(self, rank: Rank, *, timed: bool) -> None:
        metrics.SHED.labels(rank.name.lower()).inc()
        if timed and rank.is_timed:
            # While moves are turned away the bot is not playable, just as in an outage.
            self._app.services.time.suspend(_TIME_TO_TRY_AGAIN)
            self._app.runtime.timer.look_again()
