"""What a player can do on the board. Each deed calls the service that a tap in Discord calls."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from bot.features.board.rules import Piece
from bot.features.board.service import SignIns
from bot.features.board.web import panels, rich
from bot.features.board.web.sights import NAMES_WITHIN, Sights
from bot.features.board.web.state import Json, Sight
from bot.features.board.web.study.place import Place
from bot.features.board.web.venue import venue_of
from bot.features.challenges.service import Challenges
from bot.features.coach.feature import CoachFeature
from bot.features.inbox.service import Inbox
from bot.features.planning.service import Plans
from bot.features.rivalry.service import Rivalries
from bot.features.tournaments.pages import results
from bot.features.tournaments.refusals import NoSuchTournament
from bot.features.tournaments.service.tournaments import Tournaments
from bot.front.app import App
from bot.front.interactions.ranks import Rank
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.posts import StoredGame
from bot.game.model.terms import OriginKind
from bot.game.model.turn import RequestKind
from bot.game.services.games import readable, seat_at_table
from bot.game.services.venue import Venue
from engine.moves import OffQuilt, Pass
from engine.search.levels import LEVELS
from locales import tr

_MOST_LISTED = 30


class Message(BaseModel):
    """What the page sends. A deed has an id, and is made once however often it is sent."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    do: str
    id: str = Field("", pattern="^[0-9a-f]{0,32}$")
    step: int = -1
    piece: Piece | None = None
    level: int | None = Field(None, ge=LEVELS[0], le=LEVELS[-1])
    about: RequestKind = RequestKind.UNDO  # the request that an answer is to
    place: Place = Place()  # in a study
    visible: bool = False
    renew: bool = False


@dataclass(frozen=True)
class Asked:
    app: App
    sights: Sights
    stored: StoredGame
    intent: Intent
    message: Message

    @property
    def piece(self) -> Piece:
        if self.message.piece is None:
            raise OffQuilt
        return self.message.piece

    @property
    def sight(self) -> Sight:
        return self.sights.bare(self.stored, self.intent.user)

    async def venue(self) -> Venue:
        table = self.stored.table_of(self.stored.game.seat_of(self.intent.user))
        return await venue_of(self.app, self.stored, table.place, self.intent.user)


# A change is delivered to Discord. Anything else goes back to the page.
_Do = Callable[[Asked], Awaitable[Change | Json | None]]


class Deed(NamedTuple):
    do: _Do
    rank: Rank = Rank.OTHER
    cost: int = 1  # against the limits on taps
    plans: bool = False  # it changes the player's plan


async def _sew(asked: Asked) -> Change:
    move = asked.piece.move(asked.stored.game.position.variant)
    return await asked.app.services.turns.play(asked.intent, move)


async def _lay(asked: Asked) -> None:
    squares = asked.piece.squares(asked.stored.game.position.variant)
    await asked.app.services.of(Plans).lay(asked.intent, asked.piece.patch, squares)


async def _lift(asked: Asked) -> None:
    await asked.app.services.of(Plans).remove(asked.intent, asked.piece.patch)


async def _clear(asked: Asked) -> None:
    await asked.app.services.of(Plans).clear(asked.intent)


async def _ask_resign(asked: Asked) -> Json:
    seat_at_table(readable(asked.stored.game), asked.intent.user)
    return {"panel": panels.before_resigning(asked.sight)}


async def _hint(asked: Asked) -> Json:
    game, found = await asked.app.feature(CoachFeature).coach.hint(asked.intent)
    return {"panel": panels.hint(replace(asked.sight, game=game), found)}


async def _rematch(asked: Asked) -> Change | Json:
    game = asked.stored.game
    for other in await asked.app.services.games.open_for(asked.intent.user):
        is_next = other.game.origin.kind is OriginKind.REMATCH and other.game.id > game.id
        if is_next and other.game.live and not game.level and {*other.game.users} == {*game.users}:
            return {"go": asked.app.services.of(SignIns).path_of(other.game.id)}
    level = str(asked.message.level) if asked.message.level else None
    challenges = asked.app.services.of(Challenges)
    return await challenges.rematch(asked.intent, await asked.venue(), level)


async def _accept(asked: Asked) -> Change:
    return await asked.app.services.of(Challenges).accept(asked.intent, await asked.venue())


async def _next(asked: Asked) -> Json:
    services = asked.app.services
    waiting = await services.of(Inbox).waiting_for(asked.intent.user, asked.stored.game.id)
    if waiting:
        return {"go": services.of(SignIns).path_of(waiting[0].game.id)}
    return await _games(asked, tr("**No other game waits for you.**"))


async def _games(asked: Asked, title: str | None = None) -> Json:
    services = asked.app.services
    own = (await services.of(Inbox).of(asked.intent.user))[:_MOST_LISTED]
    for stored in own:
        await asked.sights.learn_names(stored, NAMES_WITHIN / len(own))
    sights = [asked.sights.bare(stored, asked.intent.user) for stored in own]
    title = title or (tr("**Your games**") if own else tr("You have no open game."))
    return {"panel": panels.games(sights, services.of(SignIns).path_of, title)}


async def _rivalry(asked: Asked) -> Json:
    rivalry = await asked.app.services.of(Rivalries).of(asked.intent.user, asked.stored.game.id)
    return {"panel": panels.rivalry(asked.sight, rivalry)}


def _agreeing(*, to_deal: bool) -> Deed:
    async def agree(asked: Asked) -> Json:
        which = asked.intent.user, asked.stored.game.id
        asked.app.deliver(await asked.app.services.of(Rivalries).agree(*which, to_deal=to_deal))
        return await _rivalry(asked)

    return Deed(agree, cost=5)


async def _standings(asked: Asked) -> Json:
    if (origin := asked.stored.game.origin.tournament) is None:
        raise NoSuchTournament
    tournament = await asked.app.services.of(Tournaments).find(asked.intent, origin.id)
    told, people = results.in_words(tournament, asked.intent.user)
    spelt = await asked.app.display_names.spellings(tournament.server, people, NAMES_WITHIN)
    names = {user: name for user, (name, _) in spelt.items()}
    return {"panel": {"lines": rich.lines(told, lambda user: names.get(user, "…")), "buttons": []}}


def _answer(*, allow: bool) -> Deed:
    return Deed(lambda a: a.app.services.requests.answer(a.intent, a.message.about, allow=allow))


def _about_lateness(*, claim: bool) -> Deed:
    return Deed(lambda a: a.app.services.requests.answer_lateness(a.intent, claim=claim))


def _pause(kind: RequestKind) -> Deed:
    return Deed(lambda a: a.app.services.requests.pause(a.intent, kind))


DEEDS = {
    "sew": Deed(_sew, Rank.REST_OF_MOVE),
    "pass": Deed(lambda a: a.app.services.turns.play(a.intent, Pass()), Rank.MOVE),
    "lay": Deed(_lay, plans=True),
    "lift": Deed(_lift, plans=True),
    "clear": Deed(_clear, plans=True),
    "undo": Deed(lambda a: a.app.services.requests.undo(a.intent)),
    "abort": Deed(lambda a: a.app.abort(a.intent)),
    "pause": _pause(RequestKind.PAUSE),
    "resume": _pause(RequestKind.RESUME),
    "allow": _answer(allow=True),
    "refuse": _answer(allow=False),
    "claim": _about_lateness(claim=True),
    "give-time": _about_lateness(claim=False),
    "ask-resign": Deed(_ask_resign),
    "resign": Deed(lambda a: a.app.services.requests.resign(a.intent)),
    "hint": Deed(_hint, Rank.EXTRA, cost=9),
    "rematch": Deed(_rematch, Rank.NEW_GAME, cost=5),
    "accept": Deed(_accept, Rank.NEW_GAME, cost=5),
    "decline": Deed(lambda a: a.app.services.of(Challenges).decline(a.intent)),
    "next": Deed(_next, cost=3),
    "rivalry": Deed(_rivalry, Rank.EXTRA, cost=3),
    "keep-dealing": _agreeing(to_deal=True),
    "stop-dealing": _agreeing(to_deal=False),
    "standings": Deed(_standings, Rank.EXTRA, cost=3),
    "games": Deed(_games, cost=3),
}
