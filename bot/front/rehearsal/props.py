"""The rehearsal's messages: real tables, of a game that is stored nowhere."""

from dataclasses import replace
from random import Random

from bot.front.pages import controls, forms, table
from bot.front.pages.components import Item, Pick, action_row, button, picker
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Attachment, Body, Page, plain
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
_PICKING = "**Host: pick anyone below.** They are not told."
_OPTIONS = {"one": "One", "two": "Two"}
FORM = "rehearsal-form"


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

    def form(self, channel_type: int) -> Item:
        """One field of each kind, and none that the host has to touch."""
        is_listed = channel_type in Pick.GAME_CHANNEL.channel_types
        here = [self._post.place.channel] if is_listed else []
        made = forms.form(
            "Rehearsal: submit this as it is",
            controls.Dismiss(),
            forms.text_field("Text", "text", "Patchwork", longest=20, note="Nothing is stored"),
            forms.choice_field("A choice", "choice", _OPTIONS, "one"),
            forms.ticks_field("Ticks", "ticks", _OPTIONS, ["two"]),
            forms.pick_field("Channels", "channels", Pick.GAME_CHANNEL, here, most=2),
            forms.pick_field("A role", "role", Pick.ROLE),
        )
        return made | {"custom_id": FORM}

    @staticmethod
    def is_filled_in(answers: forms.Answers) -> bool:
        """Whether the form's required fields can be read."""
        return bool(answers.text("text") and answers.choice("choice", _OPTIONS))

    @staticmethod
    def person_picker(*, asking: bool = False) -> Body:
        menu = picker("Pick a person…", controls.Dismiss(), Pick.PERSON)
        return Page(_PICKING if asking else _NOTICE, _harmless(menu, asking)).body()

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
