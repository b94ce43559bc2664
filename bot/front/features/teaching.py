"""/patchwork help and /patchwork tutorial."""

from bot.front import controls
from bot.front.controls import PRIMARY, control
from bot.front.exchange import Exchange
from bot.front.layouts import placing
from bot.front.layouts.tutorial import Lesson, lesson_page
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


@on("help")
async def help_control(ask: Exchange) -> None:
    learn = controls.button("Learn by playing", control("lesson", Lesson.GOAL, 0, 0), PRIMARY)
    await ask.reply(Page(_HELP, controls.row(learn)))


@command(patchwork, "help", "The rules and the controls")
async def help_command(ask: Exchange) -> None:
    await help_control(ask)


@command(patchwork, "tutorial", "Learn Patchwork by playing a few moves, in private")
async def tutorial(ask: Exchange) -> None:
    await lesson(ask, Lesson.GOAL, 0, 0)


@on("lesson")
async def lesson(ask: Exchange, number: int, choice: int, ghost: int) -> None:
    await lesson_fit(ask, number, choice, ghost, len(placing.ADJUSTMENTS), 0)


@on("lesson-fit")
async def lesson_fit(
    ask: Exchange, number: int, choice: int, ghost: int, how: int, value: int
) -> None:
    theme, in_words = (await ask.club.store.servers.settings(ask.guild)).theme, await ask.in_words()
    move = placing.adjustment(how), value
    await ask.draw(lambda: lesson_page(number, choice, ghost, move, theme, in_words))
