"""The rehearsal's messages: real tables, of a game that is stored nowhere."""

from dataclasses import replace
from random import Random

from bot.front.pages import controls, table
from bot.front.pages.components import Item, action_row, button
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Attachment, Body, plain
from bot.game.model.game import Game
from bot.game.model.playable_time import Now
from bot.game.model.posts import Place, Post, PostKind
from bot.game.model.seats import Computer, Person
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from engine import variants
from engine.fitting import Fitting
from engine.position import Deal

_NOTICE = "**This is a rehearsal by the bot's host, and is deleted in a moment.**"
_ASKING = "**Host: tap any button below.** This is tap {number} of {total}."


class Props:
    def __init__(self, place: Place, bot: int) -> None:
        self._post = Post(0, PostKind.TABLE, place)
        deal = Deal.shuffled(variants.load("classic"), Random(0))
        seats = (Person(bot), Computer("1"))
        origin = Origin(OriginKind.SOLO, 0, 0)
        self._game = Game.new(Terms(), seats, deal, origin, Scope.of_players())

    @staticmethod
    def asking(number: int, total: int) -> str:
        return _ASKING.format(number=number, total=total)

    def challenge(self, asking: str | None = None) -> Body:
        """A plain message with a control, as a challenge is."""
        row = action_row(button("Try", controls.Try(0)))
        return plain(asking or _NOTICE).with_fields(components=[_harmless(row, bool(asking))])

    def record(self) -> Body:
        text = str(self._game.history.record)
        return plain(_NOTICE, Attachment("patchwork-rehearsal.txt", text.encode()))

    def table(self, asking: str | None = None) -> Body:
        return self._body(self._game, asking)

    def preview(self) -> Body:
        position = self._game.position
        patch = next(each for each in position.offer if position.obstacle(each) is None)
        fitting = Fitting(position, position.mover, patch, ranked=True).opened()
        return self._body(self._game.previewing(fitting), None)

    def _body(self, game: Game, asking: str | None) -> Body:
        notice = asking or _NOTICE
        body = table.page(game, Now(0, 0), False, self._post, Decorations(notice=notice)).body()
        parts = [_harmless(part, bool(asking)) for part in body.fields["components"]]
        return replace(body, fields=body.fields | {"components": parts})


def _harmless(part: Item, enabled: bool) -> Item:
    """With ids that no bot acts on, should the message be left behind."""
    if "custom_id" in part:
        return part | {"custom_id": f"rehearsal-{part['custom_id']}", "disabled": not enabled}
    if "components" in part:
        return part | {"components": [_harmless(each, enabled) for each in part["components"]]}
    return part
