"""Walking through the tutorial by its controls' ids, which are the same in every language."""

from bot.features.tutorial.controls import Lesson, OpenLesson
from bot.front.pages.control import parse
from bot.front.pages.controls import Learn
from tests.support.room import answer, buttons


async def tutorial(room, who, until=Lesson.SCORE):
    """Tap Learn, then the first way on from each lesson. Return the panel as `until` shows it."""
    panel = answer(await room.send_control(who, str(Learn())))
    for lesson in range(Lesson.SEW, until + 1):
        enabled = [parse(b["custom_id"]) for b in buttons(panel).values() if not b.get("disabled")]
        onward = next(c for c in enabled if isinstance(c, OpenLesson) and c.lesson == lesson)
        await who.click(panel, custom_id=str(onward))
    return panel
