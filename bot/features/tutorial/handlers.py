"""/patchwork help and /patchwork tutorial."""

from bot.features.tutorial.controls import Lesson, LessonFit, OpenLesson
from bot.features.tutorial.pages import lesson_page
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls
from bot.front.pages.components import PRIMARY, action_row, button
from bot.front.pages.controls import Adjustment
from bot.front.pages.page import Page
from bot.front.routing import command, on, patchwork
from bot.game.words.text_mode import in_words
from locales import N_, tr, trc

_THE_PICTURE = N_(
    "### The picture\n"
    "Over each quilt: buttons, income (on green) and empty squares. Under it: the squares "
    "missing from the 7×7. New patches carry a pin. Then the time track from the tokens on, "
    "with all of it on the thin line. Then the offer, with cost, time and income; a red sign "
    "means too dear (a button) or no room (a cross). The small patches come next."
)
_THE_WORDS = N_(
    "### Text mode\n"
    "A square is named by its column and row, from a1 at the top left. A shape is the squares "
    "that it would cover in that corner: an L of three is shaped a1 b1 a2. A patch's **pin** is "
    "the square nearest its middle, by which you place it. Patches are numbered in the order in "
    "which they come, and the first three are on offer."
)
_HELP = (
    N_("## Patchwork\nTwo players each fill a quilt with patches. Buttons are money and points."),
    N_(
        "### Rules\n"
        "- Whoever is **behind** on the time track moves, so you may move twice. On the same "
        "space, the token on top moves.\n"
        "- **Buy** one of the next three patches in the circle: pay its cost, sew it onto free "
        "squares (turned or flipped as you like), and advance by its time.\n"
        "- Or **pass**: go just ahead of your opponent, and take a button for each space.\n"
        "- On reaching or passing an **income** space, a payday, take a button for each one on "
        "your quilt.\n"
        "- The first to reach or pass a **leather** space sews a free 1×1 patch.\n"
        "- The first to fill a **7×7** block takes the tile, worth 7.\n"
        "- When both reach the end: **score = buttons + tile − 2 for each empty square.** A tie "
        "goes to whoever finished first.\n"
        "- **Express** has a 7×7 quilt, a short track and no tile; eight blue patches join when "
        "five are left. **Halloween** is Classic with other prices on 14 patches."
    ),
    _THE_PICTURE,
    N_(
        "### Controls\n"
        "Tap **Buy**, then **Sew**. Nothing is paid until you sew. To move the patch first, tap "
        "**Next fit** or an arrow. **Pick spot** asks which way round, then for the column and "
        "row of its pin. **Try** is your private planning board, and **Log** has every move. "
        "**More** has undo, pause, resign and your settings.\n"
        "Reactions work too, added or removed: 🔄 rotate, ↔️ flip, ⬅️⬆️⬇️➡️ move, ✅ sew, ❌ back. "
        "`/patchwork settings` has me lay all eight.\n"
        "By typing: `/buy patch:2`, then `/place`, `/place at:c4` or `/place at:a1 b1 b2`; "
        "`/pass`; `/board`."
    ),
    N_(
        "### `/patchwork` …\n"
        "- Start: `challenge opponent:@friend`, `find`, `solo`, `daily`, `rematch`, `games`\n"
        "- In a game: `try`, `circle`, `hint`, `undo`, `pause`, `abort`, `resign`\n"
        "- Afterwards: `review`, `replay`, `export`, `history`, `stats`, `leaderboard`\n"
        "- For you: `tutorial`, `settings` (alerts, quiet hours, text mode), `forget-me`\n"
        "Admins run leagues and tournaments with `/patchwork-event`. To play in one, tap **Join**."
    ),
    N_("-# An unofficial fan project. Patchwork is by Uwe Rosenberg, published by Lookout."),
)
_AS_IT_IS = Adjustment.ARROWS, 0


@on(controls.Help)
async def help_control(ctx: Context, _: controls.Help) -> None:
    await ctx.draw(_help_page)


def _help_page() -> Page:
    learn = button(trc("control", "Learn by playing"), OpenLesson(Lesson.GOAL, 0, 0), PRIMARY)
    signs = _THE_WORDS if in_words() else _THE_PICTURE
    sections = (signs if section is _THE_PICTURE else section for section in _HELP)
    return Page(*map(tr, sections), action_row(learn))


@command(patchwork, "help", N_("The rules and the controls"))
async def help_command(ctx: Context) -> None:
    await ctx.draw(_help_page)


@command(
    patchwork, "tutorial", N_("Learn Patchwork by playing a few moves, in private"), rank=Rank.EXTRA
)
async def tutorial(ctx: Context) -> None:
    await _teach(ctx, Lesson.GOAL, 0, 0)


@on(controls.Learn, rank=Rank.EXTRA)
async def learn(ctx: Context, _: controls.Learn) -> None:
    await _teach(ctx, Lesson.GOAL, 0, 0)


@on(OpenLesson, rank=Rank.EXTRA)
async def lesson(ctx: Context, click: OpenLesson) -> None:
    await _teach(ctx, click.lesson, click.choice, click.ghost)


@on(LessonFit, rank=Rank.EXTRA)
async def lesson_fit(ctx: Context, click: LessonFit) -> None:
    await _teach(ctx, click.lesson, click.choice, click.ghost, (click.how, click.value))


async def _teach(
    ctx: Context, lesson: Lesson, choice: int, ghost: int, move: tuple[Adjustment, int] = _AS_IT_IS
) -> None:
    theme = (await ctx.services.servers.settings(ctx.server)).theme
    await ctx.draw(lambda: lesson_page(lesson, choice, ghost, move, theme))
