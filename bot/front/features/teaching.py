"""/patchwork help and /patchwork tutorial."""

from bot.front import controls
from bot.front.components import PRIMARY, action_row, button
from bot.front.context import Context
from bot.front.controls import Lesson
from bot.front.layouts.tutorial import lesson_page
from bot.front.page import Page
from bot.front.routing import command, on, patchwork

_HELP = """\
## Patchwork
Two players each fill a quilt with patches. Buttons are both money and points.
### Rules
- Whoever is **behind** on the time track moves, so you may move twice. On the same space, \
the token on top moves.
- **Buy** one of the next three patches in the circle: pay its cost, sew it onto free squares \
(turned or flipped as you like), and advance by its time.
- Or **pass**: go just ahead of your opponent, and take a button for each space.
- On reaching an **income** space, take a button for each one shown on your quilt.
- The first to reach a **leather** space sews a free 1×1 patch.
- The first to fill a **7×7** block takes the tile, worth 7.
- When both reach the end: **score = buttons + tile − 2 for each empty square.** A tie goes \
to whoever finished first. The **projected** score adds the income still to come.
- **Express** has a 7×7 quilt, a short track and no tile; eight blue patches join when five \
are left.
### Controls
Tap **Buy**, then **Sew**. To move the patch first, tap **Next fit**, a numbered orientation \
or an arrow, or choose a square for its pin from the menu. Nothing is paid until you sew.
Reactions work too, added or removed: 🔄 rotate, ↔️ flip, ⬅️⬆️⬇️➡️ move, ✅ sew, ❌ back.
By typing: `/buy 2`, then `/place`, `/place c4` or `/place a1 b1 b2`; `/pass`; `/board`.
### `/patchwork` …
- Start: `challenge`, `solo`, `rematch`, `games`
- In a game: `try`, `circle`, `hint`, `undo`, `abort`, `resign`
- Afterwards: `review`, `replay`, `export`, `history`, `stats`, `leaderboard`
- For you: `tutorial`, `settings` (pings, text mode), `forget-me`
-# An unofficial fan project. Patchwork is by Uwe Rosenberg, published by Lookout."""


@on(controls.Help)
async def help_control(ctx: Context, _: controls.Help) -> None:
    learn = button("Learn by playing", controls.OpenLesson(Lesson.GOAL, 0, 0), PRIMARY)
    await ctx.reply(Page(_HELP, action_row(learn)))


@command(patchwork, "help", "The rules and the controls")
async def help_command(ctx: Context) -> None:
    await help_control(ctx, controls.Help())


@command(patchwork, "tutorial", "Learn Patchwork by playing a few moves, in private")
async def tutorial(ctx: Context) -> None:
    await _teach(ctx, Lesson.GOAL, 0, 0)


@on(controls.OpenLesson)
async def lesson(ctx: Context, click: controls.OpenLesson) -> None:
    await _teach(ctx, click.lesson, click.choice, click.ghost)


@on(controls.LessonFit)
async def lesson_fit(ctx: Context, click: controls.LessonFit) -> None:
    await _teach(ctx, click.lesson, click.choice, click.ghost, (click.how.word, click.value))


async def _teach(
    ctx: Context, lesson: Lesson, choice: int, ghost: int, move: tuple[str, int] = ("", 0)
) -> None:
    theme, in_words = (await ctx.services.servers.settings(ctx.server)).theme, await ctx.in_words()
    await ctx.draw(lambda: lesson_page(lesson, choice, ghost, move, theme, in_words))
