"""Every sentence passes through the catalogue: in a made-up language, no English is left."""

import re
from gettext import NullTranslations
from random import Random
from string import ascii_letters

import pytest
from babel import Locale

import bot
from bot.features.tutorial.controls import ShowTopic, Topic
from locales.__main__ import TEMPLATE
from locales.languages import Language, codes, name_of, read
from tests.support.tutorial_walk import tutorial
from tests.support.walking import all_shown, control, enabled, play_out, use, wander

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_heartbeats")]

GREEK = str.maketrans(ascii_letters, "".join(chr(0x3B1 + n % 24) for n in range(52)))
PLACEHOLDER = r"\{[^}]*\}"
# What is the same in every language: commands, mentions, links, squares, and the people's names.
NEUTRAL = re.compile(
    r"`[^`]*`|<[@#t][^>]*>|https://\S+|\b[a-i][1-9]?\b|\b(ann|bob|cat|admin|UTC)\b"
)
ENDONYMS = set(map(name_of, codes()))


class Greek(NullTranslations):
    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return re.sub(
            rf"({PLACEHOLDER}|`[^`]*`)|[A-Za-z]+", lambda m: m[1] or m[0].translate(GREEK), message
        )

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return message if context == "option" else self.gettext(message)


@pytest.fixture(scope="module")
def in_template():
    return {(message.context, message.id) for message in read(TEMPLATE) if message.id}


def forms(in_template):
    return {form for _, each in in_template for form in ([each] if isinstance(each, str) else each)}


@pytest.fixture
def greek(monkeypatch):
    """Everyone's language, so a message for which no reader was chosen stays English."""
    language = Language("el", Greek(), Locale("el"))
    monkeypatch.setattr("bot.front.posting.languages.nearest", lambda _: language)
    return language.catalogue


async def from_more(room, who, action, random):
    panel = (await use(who, room.table, control(room.table, "more"), random)).response
    await use(who, panel, control(panel, action), random)


def english(room):
    # The menu of languages has a label before each one's own name. The label is still checked.
    own_name = re.compile(f"^(🌐 .*?)(?:{'|'.join(map(re.escape, ENDONYMS))})$")
    texts = {own_name.sub(r"\1", each) for each in all_shown(room) - ENDONYMS}
    assert len(texts) > 100
    return sorted(each for each in texts if re.search("[A-Za-z]", NEUTRAL.sub("", each)))


@pytest.mark.parametrize(
    ("variant", "clock", "text_mode"), [("classic", "10m", False), ("express", "5m+10s", True)]
)
async def test_a_whole_game_and_all_around_it_has_no_english(
    greek, room, in_template, variant, clock, text_mode
):
    random, ann, bob = Random(5), room.ann, room.bob
    await room.slash(ann, "patchwork settings", text_mode=text_mode, pings="always")
    await room.slash(ann, "patchwork challenge", opponent=bob, variant=variant, clock=clock)
    await use(bob, room.table, control(room.table, "accept"), random)
    for _ in range(2):
        await room.slash(await room.waiter(), "pass")
        await room.slash(await room.mover(), "pass")
    await ann.autocomplete(room.channel, "buy", "patch", "")
    for request in ("undo", "abort"):
        await from_more(room, ann, request, random)
        await use(bob, room.table, enabled(room.table)[1], random)
    await from_more(room, ann, "pause", random)
    await use(bob, room.table, control(room.table, "pause-answer"), random)
    await use(ann, room.table, control(room.table, "pause:"), random)
    await use(bob, room.table, control(room.table, "resume-answer"), random)
    await room.slash(ann, "patchwork resign")
    await room.env.advance_time(601)
    await room.slash(ann, "patchwork play")
    await room.inbox(ann)
    await room.slash(room.admin, "patchwork-admin games")
    await play_out(room, random)
    for custom_id in ("replay:1:0:0", f"history:{ann.id:x}:0", "home", "show-queue"):
        await room.send_control(ann, f"pw:{custom_id}")
    for name in ("stats", "leaderboard", "export", "help", "forget-me"):
        await wander(room, ann, await room.slash(ann, f"patchwork {name}"), random, taps=3)
    await room.slash(room.admin, "patchwork-admin set", theme="midnight", max_games=3)
    await room.slash(room.admin, "patchwork-admin show")
    assert (await room.game()).position.finished and english(room) == []
    assert greek.asked <= forms(in_template)


async def test_the_tutorial_and_a_game_against_the_computer_have_no_english(greek, room):
    random, ann = Random(6), room.ann
    await tutorial(room, ann)
    for topic in Topic:
        await room.send_control(ann, str(ShowTopic(topic)))
    await room.slash(ann, "patchwork solo", level="1", variant="express")
    await use(ann, room.table, control(room.table, "hint"), random)
    await play_out(room, random)
    panel = (await room.slash(ann, "patchwork review")).response
    for wanted in (
        "review-move",
        "puzzle:",
        "puzzle-fit|puzzle-answer",
        "puzzle-answer|review-move",
        "review-summary",
        "share-review",
        "review-summary",
        "review-details",
        "review-summary",
        "practise",
    ):
        await use(ann, panel, control(panel, wanted), random)
    await room.slash(ann, "patchwork stats")
    assert english(room) == []


async def test_the_daily_deal_has_no_english(greek, room):
    random, ann = Random(8), room.ann
    await room.slash(room.admin, "patchwork-admin set", daily_channel=room.channel)
    table = (await room.slash(ann, "patchwork daily")).response
    await room.slash(ann, "patchwork play")
    await room.inbox(ann)
    while wanted := control(table, "sew|buy|pass"):
        await use(ann, table, wanted, random)
    for wanted in ("daily-share", "replay"):
        await use(ann, table, control(table, wanted), random)
    await room.env.advance_time(34 * 3600)
    await use(ann, room.table, control(room.table, "daily-review"), random)
    assert english(room) == []


async def test_a_game_from_the_queue_has_no_english(greek, room):
    random, players = Random(7), [room.ann.user, room.bob.user]
    await room.slash(room.ann, "patchwork settings", quiet_hours="22-7", time_zone="UTC")
    for member in (room.ann, room.bob):
        panel = (await room.send_control(member, "pw:show-queue")).response
        await use(member, panel, control(panel, "queue:0:1"), random)

    def tables():
        return [(who, each) for who in players for each in who.dm_channel.history()]

    while found := [(w, m, c) for w, m in tables() if (c := control(m, "sew|buy|pass"))]:
        await room.env.advance_time(1)
        await use(*found[0], random)
    who, final = tables()[0]
    await use(who, final, control(final, "avoid"), random)
    for name in ("play", "stats", "leaderboard"):
        await who.slash(f"patchwork {name}")
    assert english(room) == []


def test_every_description_of_a_command_is_in_the_template(in_template, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    described = set()
    for command in bot.create_bot().tree.walk_commands():
        described.add(command.description)
        for option in getattr(command, "parameters", ()):
            assert ("option", option.name) in in_template
            described |= {option.description, *(choice.name for choice in option.choices)}
    assert described - forms(in_template) == ENDONYMS


async def test_an_event_and_a_correction_have_no_english(greek, room):
    random, admin, hall = Random(1), room.admin, room.channel
    for number, kind in enumerate(("swiss", "knockout", "league"), 1):
        options = {"clock": "2m", "starts": "in 1 min", "repeat": "weekly", "variant": "express"}
        await room.slash(admin, "patchwork-event create", name=str(number), format=kind, **options)
        board = room.table
        for member in (room.ann, room.bob, room.cat):
            await use(member, board, control(board, "event-join"), random)
        await room.env.advance_time(65)
        which = {"event": str(2 * number - 1)}
        await room.slash(admin, "patchwork-event extend", time="5s", **which)
        for member in (room.ann, room.bob, room.cat) if number == 1 else ():
            await room.send_control(member, "pw:here:1")
        await room.env.advance_time(165)
        await wander(
            room,
            room.cat,
            await room.send_control(room.cat, f"pw:event:{2 * number - 1}:0:0:0"),
            random,
        )
        await room.send_control(room.ann, f"pw:event-match:{2 * number - 1}")
        await room.slash(admin, "patchwork-event result", player=room.ann, result="win", **which)
        await room.slash(admin, "patchwork-event remove", player=room.bob, **which)
        await room.env.advance_time(400)
        await room.slash(admin, "patchwork-event export")
    asked = await room.slash(admin, "patchwork-admin correct", game=1, action="reverse", reason="1")
    await use(admin, asked.response, control(asked.response, "correct"), random)
    await room.slash(admin, "patchwork-event cancel")
    await wander(room, admin, await room.slash(admin, "patchwork-event cancel", event="6"), random)
    await room.env.advance_time(40)
    await room.slash(admin, "patchwork-admin show")
    assert len(hall.threads) >= 6 and english(room) == []


async def test_home_the_admins_panels_and_their_forms_have_no_english(greek, room):
    random, admin = Random(2), room.admin

    async def submit(panel, action, **answers):
        shown = await use(admin, panel, control(panel, action), random)
        return (await room.submit(admin, shown, **answers)).response

    async def opened(action):
        return (await room.send_control(admin, f"pw:{action}")).response

    await room.invite()
    await submit(room.table, "set-up")
    for action in (
        "home",
        "friend",
        "home-open:0",
        "test-alerts",
        *map("admin-go:{}".format, range(5)),
    ):
        await opened(action)
    for group in range(4):
        await submit(await opened("admin"), f"admin-edit:{group}")
    await submit(await opened("home-whole"), "ask-terms")
    draft = await submit(await opened("home-whole"), "event-new", name="1")
    await submit(draft, "event-options")
    await use(admin, draft, control(draft, "event-post"), random)
    await room.slash(room.ann, "patchwork challenge")
    await room.env.advance_time(40)
    for action in ("home-whole", "home-open:0", "events", "event-manage:1", "event-ask-cancel:1"):
        await opened(action)
    assert english(room) == []
