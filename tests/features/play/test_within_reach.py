"""Try, Circle, Hint, Undo, Pause, Abort and the replay have no command, so each needs a control."""

from dataclasses import replace
from itertools import product

import pytest

import renderers
from bot.features.play.pages import more_panel
from bot.features.ratings.controls import ShowHistory
from bot.front.pages import controls, table
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.pace import Alarm, Pace
from bot.game.model.pad import Pad
from bot.game.model.playable_time import Now
from bot.game.model.posts import Place, Post, PostKind, TableKind
from bot.game.model.seats import Computer, Person
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from bot.game.model.turn import RequestKind
from engine.fitting import Fitting
from engine.moves import Pass
from engine.variants import LEATHER
from tests.support.phone import SCREEN, phone
from tests.support.positions import opening, random_game
from tests.support.room import answer, buttons, menus, text
from tests.support.walking import control

NOW = Now(0, 0)
PEOPLE, SOLO = (Person(1), Person(2)), (Person(1), Computer("1"))
# The seats, the kind of table, and whose own it is. A thread's table is like a channel's.
TABLES = {
    "in a server": (PEOPLE, TableKind.POSTED, None),
    "as a guest": (PEOPLE, TableKind.GUEST, None),
    "the mover's direct messages": (PEOPLE, TableKind.POSTED, 0),
    "the waiter's direct messages": (PEOPLE, TableKind.POSTED, 1),
    "solo in a server": (SOLO, TableKind.POSTED, None),
    "solo in direct messages": (SOLO, TableKind.POSTED, 0),
    "solo in private": (SOLO, TableKind.PRIVATE, None),
}


def begun(seats, kind=OriginKind.CHALLENGE):
    terms, deal = Terms(pace=Pace.TWO_MINUTES), opening(8).deal
    game = Game.new(terms, seats, deal, Origin(kind, 0, 0), Scope.of_server(1))
    return game.played(Pass(), NOW).played(Pass(), NOW)


def hands(game):
    yield game
    for patch, pad in product((game.position.offer[0], LEATHER), Pad):
        if patch.id or pad.plain is not Pad.ORIENTATIONS:
            yield game.previewing(Fitting(game.position, 0, patch, True).opened(), pad)


def interruptions(game):
    yield from (game, game.paused(NOW))
    if not game.level:
        asked = game.asked(RequestKind.ABORT, 1, NOW)
        for each in (game, asked, asked.refused(asked.turn.request)):
            yield from (each, each.with_clock(replace(each.clock, rung=Alarm.LATE)))


def actions(page):
    rows = (row for row in page.body().fields["components"] if "components" in row)
    return [part["custom_id"].split(":")[1] for row in rows for part in row["components"]]


@pytest.fixture
def no_pictures(monkeypatch):
    for name in ("overview", "preview"):
        monkeypatch.setattr(renderers, name, lambda *_, **__: renderers.Picture("a.png", b"", "a"))


@pytest.mark.parametrize("text_mode", [False, True])
@pytest.mark.parametrize("where", TABLES)
def test_a_table_has_more_unless_the_pad_fills_it(no_pictures, where, text_mode):
    seats, kind, seat = TABLES[where]
    post = Post(0, PostKind.TABLE, Place(1, 1, kind=kind), seat=seat)
    for game in (each for held in hands(begun(seats)) for each in interruptions(held)):
        shown = actions(table.page(game, NOW, text_mode, post, Decorations(leads_on=True)))
        assert len(shown) <= table.MOST_CONTROLS, game.turn
        if not {"more", "aside"} & {*shown}:
            # The mover then has Back, and anyone else any key; the test below taps both.
            assert len(shown) == table.MOST_CONTROLS and game.turn.preview, game.turn
            assert "back" in shown or game.turn.preview.pad is not Pad.ARROWS, game.turn


@pytest.mark.parametrize(
    ("seats", "kind", "seat", "offered"),
    [
        (PEOPLE, OriginKind.CHALLENGE, 1, {"try", "undo", "pause", "abort"}),
        (PEOPLE, OriginKind.QUEUE, 0, {"try", "undo", "pause", "abort"}),
        (PEOPLE, OriginKind.TOURNAMENT, 0, {"try"}),
        (PEOPLE, OriginKind.CHALLENGE, None, set()),
        (SOLO, OriginKind.SOLO, 0, {"try", "hint", "undo", "pause", "abort"}),
        (SOLO, OriginKind.DAILY, 0, {"try"}),
    ],
)
def test_more_has_all_that_the_game_allows(no_pictures, seats, kind, seat, offered):
    shown = {*actions(more_panel(begun(seats, kind), seat, Decorations()))}
    assert shown & {"try", "hint", "undo", "pause", "abort"} == offered
    assert shown >= {"circle", "log", "home"}


def test_a_private_table_can_ask_for_the_computers_move(no_pictures):
    post = Post(0, PostKind.TABLE, Place(1, 1, kind=TableKind.PRIVATE))
    page = table.page(begun(SOLO).played(Pass(), NOW), NOW, False, post, Decorations())
    assert "'label': 'Refresh'" in str(page.body().fields)


async def at_the_columns(room):
    await room.start_at(opening(8))
    await room.both_move()
    for label in ("Buy 1", "Pick spot", "1"):
        await room.click(room.ann, label)


async def test_everyone_gets_to_more_from_a_full_keypad(room):
    await at_the_columns(room)
    assert len(buttons(room.table)) == table.MOST_CONTROLS
    for who in (room.bob, room.cat):
        panel = await room.press(who, "More", answer(await room.click(who, "c")))
        assert ("Abort" in buttons(panel)) == (who is room.bob) and "Circle" in buttons(panel)
    await room.click(room.ann, "Back")
    panel = answer(await room.click(room.ann, "More"))
    assert "The circle" in text(await room.press(room.ann, "Circle", panel))


async def test_beside_a_question_the_keypad_is_a_menu(room):
    await at_the_columns(room)
    panel = await room.press(room.bob, "More", answer(await room.click(room.bob, "c")))
    await room.click(room.bob, "Pause", panel)
    assert [*buttons(room.table)] == ["Allow", "Refuse", "Sew", "Back", "More"]
    await room.click(room.ann, "d")
    await room.click(room.ann, "4")
    assert "pinned at d4" in text(room.table) and not menus(room.table)


@pytest.mark.parametrize("where", ["thread", "direct messages", "private table"])
async def test_a_solo_game_has_each_control_wherever_it_is(room, where):
    who = room.ann.user if where == "direct messages" else room.ann
    if where == "direct messages":
        await who.slash("patchwork solo", variant="express")
    else:
        if where == "private table":
            room.channel = room.guild.create_voice_channel("no threads")
        await room.start(first=room.bob, second=room.cat)
        await room.send_control(who, "pw:solo")

    def shown():
        if where == "direct messages":
            history = who.dm_channel.history()
        else:
            channel = room.channel.threads[-1] if where == "thread" else room.channel
            history = channel.history(viewer=who)
        return [m for m in history if control(m, "more|rematch") and "Computer" in text(m)][-1]

    async def moves():
        [stored] = await room.services.games.open_for(who.id)
        return len(stored.game.history.effects)

    assert shown().flags.ephemeral == (where == "private table")
    before = await moves()
    await room.click(who, "Pass.*", shown())
    assert await moves() > before
    await room.more(who, "Undo", shown())
    assert await moves() == before
    await room.more(who, "Pause", shown())
    await room.click(who, "Resume", shown())
    for label, words in {"Try": "Your plan", "Circle": "The circle", "Hint": "💡"}.items():
        panel = answer(await room.click(who, "More", shown()))
        assert words in text(await room.press(who, label, panel))
    await room.more(who, "Abort", shown())
    assert "aborted" in text(shown())


async def test_a_game_from_the_queue_is_paused_and_aborted_in_direct_messages(room):
    def own(who):
        return [m for m in who.dm_channel.history() if m.components and not m.flags.ephemeral][-1]

    for member in (room.ann, room.bob):
        await room.click(member, "Slow", answer(await room.send_control(member, "pw:show-queue")))
    ann, bob = room.ann.user, room.bob.user
    await room.more(ann, "Pause", own(ann))
    await room.click(bob, "Allow", own(bob))
    assert "Resume" in buttons(own(ann)) and "Resume" in buttons(own(bob))
    await room.more(bob, "Abort", own(bob))
    assert "was aborted" in text(own(ann))


async def test_after_the_game_the_replays_end_leads_to_the_circle(room):
    await room.start_at(random_game("express", 1))
    panel = answer(await room.click(room.cat, "Replay"))
    for label in ("End", "More", "Circle"):
        panel = await room.press(room.cat, label, panel)
    assert "The circle" in text(panel)


async def test_a_game_whose_table_is_out_of_reach_is_aborted_through_resign(room):
    await room.start()
    await room.click(room.ann, "Abort", answer(await room.slash(room.ann, "patchwork resign")))
    assert "aborted" in text(room.table)


async def test_a_challenge_is_withdrawn_from_the_list_of_ones_games(room):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    here, room.channel = room.channel, room.guild.create_text_channel("elsewhere")
    await room.click(room.ann, "Game 1", await room.inbox(room.ann))
    assert "was withdrawn" in text(room.posts(here)[-1])


@pytest.mark.slow
async def test_the_tallest_panels_fit_a_phone(room, discord_in):
    opponent = room.member("Wilhelmina von Quiltenburg")
    await room.start_at(random_game("classic", 1))
    for _ in range(5):
        await room.start(second=opponent, variant="classic-2014")
        await room.slash(room.ann, "pass")
        await room.more(room.ann, "Abort")
    await room.start(clock="2m")
    discord_in("de", room.ann)
    tapped = ShowHistory(room.ann.id, 0), controls.Replay(1, 0, 9), controls.More(7)
    panels = [answer(await room.send_control(room.ann, str(each))) for each in tapped]
    async with phone(room) as screen:
        heights = [await screen.height(room.ann, panel) for panel in panels]
    assert min(heights) > 400 and max(heights) <= SCREEN
