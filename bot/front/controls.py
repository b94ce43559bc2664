"""Every control that the bot posts, as a type, and the id that carries it.

An id is `pw:ACTION` and then the control's fields in order, as hexadecimal numbers:
`Buy(game=18, step=3, slot=2)` is `pw:buy:12:3:2`. A menu's choice replaces the last number.

Posted controls must work in every later release. So an action never changes its name or its
fields, and an enum here never changes a number. To change a control, add a new one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import ClassVar, dataclass_transform, get_type_hints

from bot.front.gestures import Gesture
from bot.model.review import Shelf

_ID = re.compile(r"pw:([a-z-]{1,20})((?::[0-9a-f]{1,23}){0,8})")

ACTIONS: dict[str, type["Control"]] = {}


@dataclass_transform(frozen_default=True)
class Control:
    """A subclass names its action, and declares fields that are `int`, `bool` or an `IntEnum`.

    It names a `gesture` if a double tap could do it twice, or could land on its confirmation.
    """

    action: ClassVar[str]
    gesture: ClassVar[Gesture]
    _template: ClassVar[str]
    _fields: ClassVar[dict[str, Callable[[int], int]]]

    def __init_subclass__(cls, action: str, gesture: Gesture = Gesture.NONE) -> None:
        assert action not in ACTIONS, f"two controls are named {action}"
        dataclass(frozen=True)(cls)
        hints = get_type_hints(cls)
        cls.action = action
        cls.gesture = gesture
        cls._fields = {name: hints[name] for name in hints if name not in Control.__annotations__}
        cls._template = f"pw:{action}" + ":%x" * len(cls._fields)
        ACTIONS[action] = cls

    def __str__(self) -> str:
        return self._template % tuple(vars(self).values())


@lru_cache(maxsize=256)  # a tap's id is read for its rank, and again for its handler
def parse(custom_id: str, choice: str | None = None) -> Control | None:
    """The control behind a click, or None for an id that this release never posts."""
    if choice is not None:
        if ":" in choice:
            return None
        custom_id = f"{custom_id.rpartition(':')[0]}:{choice}"
    found = _ID.fullmatch(custom_id)
    if found is None or (kind := ACTIONS.get(found[1])) is None:
        return None
    pairs = zip(kind._fields.values(), found[2].split(":")[1:], strict=True)
    try:
        return kind(*[convert(int(number, 16)) for convert, number in pairs])
    except ValueError:
        return None


class Adjustment(IntEnum):
    """A way to move a patch over a quilt. `engine.fitting` knows each by its name."""

    LEFT = 0
    UP = 1
    DOWN = 2
    RIGHT = 3
    ROTATE = 4  # on a private panel, its value and that of FLIP number the pivot
    FLIP = 5
    PREVIOUS = 6
    NEXT = 7
    FACE = 8  # its value is the number of an orientation
    SPOT = 9  # its value is the squares to cover
    AIM = 10  # asks for an orientation, a column and a row
    COLUMN = 11
    ROW = 12
    ARROWS = 13  # stops asking
    OPENING_AIM = 14  # as AIM, FACE and COLUMN, for a player who has not seen the arrows
    OPENING_FACE = 15
    OPENING_COLUMN = 16

    @property
    def word(self) -> str:
        return self.name.lower()


class AsideView(IntEnum):
    """The private views that a preview has no room for as buttons."""

    TRY = 0
    LOG = 1
    MORE = 2


class Box(IntEnum):
    CLASSIC = 0
    EXPRESS = 1


class Lesson(IntEnum):
    GOAL = 0
    CHOOSE = 1
    FIT = 2
    TIME = 3
    INCOME = 4
    LEATHER = 5
    TILE = 6
    SCORE = 7


class PingChoice(IntEnum):
    AWAY = 0
    ALWAYS = 1
    NEVER = 2


class AlertChoice(IntEnum):
    NEEDED = 0
    ALWAYS = 1
    NEVER = 2


class QueueVariant(IntEnum):
    CLASSIC = 0
    EXPRESS = 1
    HALLOWEEN = 2


class QueuePace(IntEnum):
    """Each has the name of a `Pace`."""

    BLITZ = 0
    RAPID = 1
    ONE_DAY = 2
    FIVE_DAYS = 3


class ResetChoice(IntEnum):
    SETTINGS = 0
    RATINGS = 1


# Starting a game


class Accept(Control, action="accept"):
    game: int


class Decline(Control, action="decline"):
    game: int


class Withdraw(Control, action="withdraw"):
    game: int


class Rematch(Control, action="rematch", gesture=Gesture.NEW_GAME):
    game: int


class RematchAtLevel(Control, action="rematch-level", gesture=Gesture.NEW_GAME):
    game: int
    level: int


class FirstSoloGame(Control, action="solo", gesture=Gesture.NEW_GAME):
    pass


# Finding an opponent, and one's games


class JoinQueue(Control, action="queue", gesture=Gesture.NEW_GAME):
    variant: QueueVariant
    pace: QueuePace


class LeaveQueue(Control, action="unqueue"):
    pass


class Avoid(Control, action="avoid"):
    game: int


class AvoidNobody(Control, action="avoid-nobody"):
    pass


class Inbox(Control, action="inbox"):
    start: int


class NextGame(Control, action="next-game"):
    game: int  # the one that is left


# Taking a turn. `step` names the position that the control was drawn for.


class Buy(Control, action="buy"):
    game: int
    step: int
    slot: int


class BuyHinted(Control, action="hinted"):
    game: int
    step: int
    slot: int
    ghost: int


class Fit(Control, action="fit"):
    game: int
    step: int
    patch: int
    how: Adjustment
    value: int


class Sew(Control, action="sew", gesture=Gesture.SEW):
    game: int
    step: int
    patch: int
    ghost: int


class Back(Control, action="back"):
    game: int
    step: int


class Pass(Control, action="pass", gesture=Gesture.PASS):
    game: int
    step: int


class Repost(Control, action="board"):
    game: int


class ShowUp(Control, action="here"):
    game: int


class Aside(Control, action="aside"):
    game: int
    view: AsideView


class Refresh(Control, action="refresh"):
    game: int
    step: int


# Between the players


class Undo(Control, action="undo", gesture=Gesture.UNDO):
    game: int
    step: int


class AnswerUndo(Control, action="undo-answer"):
    game: int
    step: int
    allow: bool


class Abort(Control, action="abort"):
    game: int


class AnswerAbort(Control, action="abort-answer"):
    game: int
    step: int
    allow: bool


class Pause(Control, action="pause"):
    game: int
    resume: bool


class AnswerPause(Control, action="pause-answer"):
    game: int
    step: int
    allow: bool


class AnswerResume(Control, action="resume-answer"):
    game: int
    step: int
    allow: bool


class AnswerLate(Control, action="late"):
    game: int
    step: int
    claim: bool  # or else give more time


class Resign(Control, action="resign", gesture=Gesture.PANEL):
    game: int


class ConfirmResign(Control, action="resigned"):
    game: int


# Private views of a game


class More(Control, action="more"):
    game: int


class Close(Control, action="close"):
    pass


class Circle(Control, action="circle"):
    game: int


class Hint(Control, action="hint"):
    game: int


class Try(Control, action="try"):
    game: int
    patch: int  # 0 for the first on offer


class TryPick(Control, action="try-pick"):
    game: int
    menu: int  # keeps the ids of two menus apart
    patch: int


class TryFit(Control, action="try-fit"):
    game: int
    patch: int
    ghost: int
    how: Adjustment
    value: int


class ShowPlan(Control, action="plan"):
    game: int
    first: int  # how many coming patches its sheet skips


class PlanKeep(Control, action="plan-keep"):
    game: int
    patch: int
    ghost: int


class PlanRemove(Control, action="plan-remove"):
    game: int
    patch: int


class PlanClear(Control, action="plan-clear"):
    game: int


class PlanPlay(Control, action="plan-play", gesture=Gesture.SEW):
    game: int
    step: int
    patch: int
    ghost: int


class Log(Control, action="log"):
    game: int
    page: int  # from 1; 0 for the last


class Export(Control, action="export"):
    game: int


class Replay(Control, action="replay"):
    game: int
    button: int  # keeps the ids apart when two buttons lead to the same move
    moves: int


class Animation(Control, action="animation"):
    game: int


class Review(Control, action="review"):
    game: int


# A review. `shelf` and `number` name its game, and `move` counts from 1.


class ReviewSummary(Control, action="review-summary"):
    shelf: Shelf
    number: int


class ReviewMove(Control, action="review-move"):
    shelf: Shelf
    number: int
    button: int  # keeps the ids apart when two controls lead to the same move
    move: int


class PlayFrom(Control, action="play-from", gesture=Gesture.NEW_GAME):
    shelf: Shelf
    number: int
    move: int


class Puzzle(Control, action="puzzle"):
    shelf: Shelf
    number: int
    move: int


class PuzzleFit(Control, action="puzzle-fit"):
    shelf: Shelf
    number: int
    move: int
    slot: int  # 0 for leather
    ghost: int  # 0 when it has just been chosen
    how: Adjustment
    value: int


class PuzzleAnswer(Control, action="puzzle-answer"):
    shelf: Shelf
    number: int
    move: int
    slot: int  # 0 for leather, or a pass
    ghost: int  # 0 for a pass


# The daily deal


class PlayDaily(Control, action="daily"):
    pass


class ShareDaily(Control, action="daily-share"):
    game: int


class ReviewDaily(Control, action="daily-review"):
    day: int


# Tournaments


class JoinEvent(Control, action="event-join"):
    event: int


class CheckIn(Control, action="event-check-in"):
    event: int


class LeaveEvent(Control, action="event-leave", gesture=Gesture.PANEL):
    event: int
    sure: bool


class OwnMatch(Control, action="event-match"):
    event: int


class EventPage(Control, action="event"):
    event: int
    button: int  # keeps the ids apart when two buttons lead to the same page
    round: int  # 0 for the latest
    page: int


class ConfirmCancelEvent(Control, action="event-cancel"):
    event: int


# Standings


class Leaderboard(Control, action="leaderboard"):
    box: Box
    page: int


class QueueLeaderboard(Control, action="queue-leaderboard"):
    box: Box
    page: int


class History(Control, action="history"):
    user: int
    page: int


# A person's own affairs


class Settings(Control, action="settings"):
    pass


class SetPings(Control, action="pings"):
    choice: PingChoice


class SetLanguage(Control, action="language"):
    code: int  # its letters as bytes, or 0 to follow Discord


class SetAutoPass(Control, action="auto-pass", gesture=Gesture.PANEL):
    on: bool


class SetTextMode(Control, action="text-mode", gesture=Gesture.PANEL):
    on: bool


class SetAllReactions(Control, action="all-reactions", gesture=Gesture.PANEL):
    on: bool


class SetDirectAlerts(Control, action="alerts"):
    choice: AlertChoice


class EndQuietHours(Control, action="no-quiet-hours"):
    pass


class Forget(Control, action="forget", gesture=Gesture.PANEL):
    pass


class ConfirmForget(Control, action="forgotten"):
    pass


class Dismiss(Control, action="dismiss"):
    pass


class Help(Control, action="help"):
    pass


class OpenLesson(Control, action="lesson"):
    lesson: Lesson
    choice: int
    ghost: int


class LessonFit(Control, action="lesson-fit"):
    lesson: Lesson
    choice: int
    ghost: int
    how: Adjustment
    value: int


# Admins


class AdminGames(Control, action="admin-games"):
    start: int


class ConfirmReset(Control, action="reset"):
    what: ResetChoice


class ConfirmCorrection(Control, action="correct"):
    proposal: int
