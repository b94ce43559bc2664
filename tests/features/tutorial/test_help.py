"""The help's one screen, and the pages behind it."""

import re

from bot.features.tutorial.controls import Topic
from bot.features.tutorial.pages.help import topic_page
from bot.front.pages.controls import ShowHome
from engine import variants
from tests.support.pages import words
from tests.support.room import answer, buttons, text

FACTS = {
    ("Rules",): "the token on top moves",
    ("Rules", "Next"): "A tie goes to whoever finished first",
    ("Variants",): "Eight blue patches",
    ("Picture",): "New patches carry a pin",
    ("Picture", "Next"): "A red sign means too dear",
    ("Controls",): "Nothing is paid until you sew",
    ("Controls", "Next"): "Reactions work too",
    ("Commands",): "`/patchwork play`",
}


async def test_each_page_is_reached_from_the_help_and_leads_back(room):
    panel = answer(await room.slash(room.ann, "patchwork help"))
    first = text(panel)
    for taps, fact in FACTS.items():
        for label in taps:
            await room.click(room.ann, label, panel)
        assert fact in text(panel)
        await room.click(room.ann, "Back", panel)
        assert text(panel) == first


async def test_the_help_leads_on_to_home_and_the_tutorial(room):
    panel = answer(await room.slash(room.ann, "patchwork help"))
    assert buttons(panel)["Home"]["custom_id"] == str(ShowHome())
    assert "Buy a patch" in text(await room.press(room.ann, "Learn", panel))


async def test_text_mode_has_its_words_explained_in_place_of_the_picture(room):
    await room.slash(room.ann, "patchwork settings", text_mode=True)
    panel = answer(await room.slash(room.ann, "patchwork help"))
    assert "Picture" not in buttons(panel)
    await room.click(room.ann, "Text mode", panel)
    assert "shaped a1 b1 a2" in text(panel)
    assert not panel.attachments


async def test_the_commands_that_it_lists_are_those_that_a_member_has(room):
    listed = re.findall(r"`(?:/patchwork |/)?([a-z-]+)", words(topic_page(Topic.COMMANDS, "linen")))
    tree = room.env.bot.tree
    own = [each for each in tree.get_commands() if not each.name.startswith("patchwork")]
    names = {each.name for each in [*own, *tree.get_command("patchwork").commands]}
    assert set(listed) - {"patchwork", "patchwork-event"} == names


def test_the_variants_figures_are_the_engines():
    told = words(topic_page(Topic.VARIANTS, "linen"))
    classic, express, halloween = map(variants.load, ("classic", "express", "halloween"))
    repriced = [patch for patch in classic.patches.values() if patch != halloween.patch(patch.id)]
    assert f"{classic.side}×{classic.side} quilt and a track of {classic.last_space} " in told
    assert f"{express.side}×{express.side} quilt, {express.last_space} spaces" in told
    assert f"other prices on {len(repriced)} patches" in told
    assert variants.load("classic-2014").leather_spaces[0] < classic.leather_spaces[0]
