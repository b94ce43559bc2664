"""The help: one screen, and the short pages to which it leads."""

import renderers
from bot.features.tutorial.controls import ShowTopic, Topic
from bot.features.tutorial.script import MIDGAME
from bot.front.pages.components import PRIMARY, action_row, button, home_button, learn_button
from bot.front.pages.controls import Help
from bot.front.pages.page import Page
from bot.game.words.text_mode import in_words
from locales import N_, tr, trc

_PITCH = N_(
    "## Patchwork\nTwo players each fill a quilt with patches. Buttons are money and points."
)
_TEXTS = {
    Topic.RULES: N_(
        "### Rules\n"
        "Whoever is **behind** on the time track moves, so you may move twice. On the same "
        "space, the token on top moves.\n"
        "- **Buy** one of the next three patches in the circle: pay its cost, sew it onto any free "
        "squares (turned or flipped as you like), and advance by its time.\n"
        "- Or **pass**: go just ahead of your opponent, and take a button for each space."
    ),
    Topic.SCORING: N_(
        "### Rewards and score\n"
        "- On reaching or passing an **income** space, a payday, take a button for each one on "
        "your quilt.\n"
        "- The first to reach or pass a **leather** space sews a free 1×1 patch.\n"
        "- The first to fill a **7×7** block takes the tile, worth 7.\n"
        "- When both reach the end: **score = buttons + tile − 2 for each empty square.** The "
        "higher score wins. A tie goes to whoever finished first."
    ),
    Topic.PICTURE: N_(
        "### Quilts and track\n"
        "Over each quilt: buttons, income (on green) and empty squares. Under it: the squares "
        "missing from the 7×7. New patches carry a pin.\n"
        "The track starts at the tokens, and the thin line shows all of it."
    ),
    Topic.OFFER: N_(
        "### Spaces and patches\n"
        "A green space is a payday, and a brown one has leather.\n"
        "Three patches are on offer, with cost, time and income. A red sign means too dear (a "
        "button) or no room (a cross). The small patches come next."
    ),
    Topic.CONTROLS: N_(
        "### Controls\n"
        "- Tap **Buy**, then **Sew**. Nothing is paid until you sew.\n"
        "- To move the patch first, tap **Next fit** or an arrow. **Pick spot** asks which way "
        "round, then for the column and row of its pin.\n"
        "- **Try** is your private planning board, and **Log** has every move. Against the "
        "computer, you can ask for a **Hint**.\n"
        "- **More** has the whole circle, undo, pause, abort, resign and your settings."
    ),
    Topic.TYPING: N_(
        "### Reactions and typing\n"
        "- Reactions work too, added or removed: 🔄 rotate, ↔️ flip, ⬅️⬆️⬇️➡️ move, ✅ sew, ❌ back. "
        "`/patchwork settings` has me lay all eight.\n"
        "- By typing: `/buy patch:2`, then `/place`, `/place at:c4` or `/place at:a1 b1 b2`; "
        "`/pass`; `/board`."
    ),
    Topic.COMMANDS: N_(
        "### Commands\n"
        "`/patchwork play` leads to everything. The other `/patchwork` commands are short cuts:\n"
        "- Start: `challenge opponent:@friend`, `solo`, `daily`\n"
        "- In a game: `resign`; also `/buy`, `/place`, `/pass` and `/board`\n"
        "- Afterwards: `review`, `export`, `stats`, `leaderboard`\n"
        "- For you: `settings` (alerts, quiet hours, text mode), `help`, `forget-me`\n"
        "- Admins run leagues and tournaments with `/patchwork-event`. To play in one, tap "
        "**Join**."
    ),
    Topic.VARIANTS: N_(
        "### Variants\n"
        "- **Classic** has a 9×9 quilt and a track of 53 spaces. On the 2014 board, the leather "
        "starts earlier.\n"
        "- **Express** is the short game: a 7×7 quilt, 29 spaces and no tile. Eight blue patches "
        "join when five are left.\n"
        "- **Halloween** is Classic with other prices on 14 patches."
    ),
}
_TEXT_MODE = N_(
    "### Text mode\n"
    "A square is named by its column and row, from a1 at the top left. A shape is the squares "
    "that it would cover in that corner: an L of three is shaped a1 b1 a2. A patch's **pin** is "
    "the square nearest its middle, by which you place it. Patches are numbered in the order in "
    "which they come, and the first three are on offer."
)
# A subject that is too long for one screen goes on to a second.
_SEQUELS = {Topic.RULES: Topic.SCORING, Topic.PICTURE: Topic.OFFER, Topic.CONTROLS: Topic.TYPING}


def help_page() -> Page:
    signs = trc("control", "Text mode") if in_words() else trc("control", "Picture")
    return Page(
        tr(_PITCH),
        tr(
            "On your turn, buy a patch and sew it on, or pass to earn buttons. At the end, each "
            "empty square costs 2 points, and the higher score wins.\n"
            "New to it? **Learn** teaches it in a few moves."
        ),
        action_row(learn_button(PRIMARY), home_button()),
        action_row(
            button(trc("control", "Rules"), ShowTopic(Topic.RULES)),
            button(trc("control", "Variants"), ShowTopic(Topic.VARIANTS)),
            button(signs, ShowTopic(Topic.PICTURE)),
        ),
        action_row(
            button(trc("control", "Controls"), ShowTopic(Topic.CONTROLS)),
            button(trc("control", "Commands"), ShowTopic(Topic.COMMANDS)),
        ),
        tr("-# An unofficial fan project. Patchwork is by Uwe Rosenberg, published by Lookout."),
    )


def topic_page(topic: Topic, theme: str) -> Page:
    ways = [button(trc("control", "Back"), Help()), home_button()]
    is_of_the_picture = topic in (Topic.PICTURE, Topic.OFFER)
    if is_of_the_picture and in_words():
        return Page(tr(_TEXT_MODE), action_row(*ways))
    if topic in _SEQUELS:
        ways.insert(0, button(trc("control", "Next"), ShowTopic(_SEQUELS[topic]), PRIMARY))
    picture = renderers.overview(MIDGAME, theme) if is_of_the_picture else None
    return Page(tr(_TEXTS[topic]), picture, action_row(*ways))
