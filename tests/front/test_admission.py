"""The line in which actions wait, on a clock that each action moves on by its cost."""

import asyncio
import time
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from bot.features.replay.controls import ShowAnimation
from bot.front import routing
from bot.front.gateway.overload import Overload
from bot.front.gateway.parsers import read_lightly
from bot.front.interactions import admission
from bot.front.interactions.admission import Action, Admission, arrival
from bot.front.interactions.ranks import Rank
from bot.front.pages import controls
from bot.hosting import features
from tests.support.room import said

COST = 0.01


class Door:
    def __init__(self):
        self.time = 1000.0
        self.under_way = 0
        self.line = Admission(lambda: self.under_way)
        self.begun = []  # each with its wait
        self.shed = []

    def offer(self, person, rank=Rank.MOVE, *, unhurried=False):
        arrived = self.time

        def begin():
            assert arrival() == arrived
            self.begun.append((person, rank, self.time - arrived))
            self.time += COST

        def shed():
            self.shed.append((person, rank, self.time - arrived))

        self.line.offer(Action(person, rank, begin, shed, unhurried, arrived))

    @property
    def people(self):
        return [person for person, *_ in self.begun]

    async def drain(self):
        while self.line:
            await asyncio.sleep(0)
        await asyncio.sleep(0)

    async def pause(self, seconds):
        self.time += seconds
        await asyncio.sleep(0.01)


@pytest.fixture
def door(monkeypatch):
    """It makes no allowance for a burst."""
    door = Door()
    monkeypatch.setattr(admission, "_BURST", 0)
    monkeypatch.setattr(admission, "time", SimpleNamespace(perf_counter=lambda: door.time))
    return door


async def test_a_burst_that_can_be_served_in_time_is_served_whole_and_in_order(door):
    for person in range(100):
        door.offer(person)
    await door.drain()
    assert door.people == list(range(100)) and not door.shed


async def test_a_growing_line_sheds_extras_then_new_games_and_moves_last(door):
    first_shed = {}
    for length in range(400):
        door.offer(length, Rank.REST_OF_MOVE)
        door.time = 1000
        for rank in Rank:
            before = len(door.shed)
            door.offer(-1, rank)
            door.line._waiting.pop(-1, None)
            if len(door.shed) > before:
                first_shed.setdefault(rank, length)
    assert list(first_shed) == list(Rank) and len(set(first_shed.values())) == len(Rank)


async def test_four_times_too_much_keeps_the_process_busy_and_every_answer_quick(door):
    random, began, offered = Random(1), door.time, 0
    while door.time < began + 20:
        while offered < (door.time - began) * 4 / COST + 1:
            door.offer(offered := offered + 1, random.choice([Rank.EXTRA, Rank.MOVE]))
        await asyncio.sleep(0)
    assert door.line.behind
    await door.drain()
    assert len(door.begun) + len(door.shed) == offered and door.time < began + 21.5
    assert max(wait for *_, wait in door.begun) <= 1.5
    assert sum(wait > 0 for *_, wait in door.shed) < len(door.shed) / 100
    ranks = Counter(rank for _, rank, _ in door.begun)
    assert ranks[Rank.EXTRA] < 30 and ranks[Rank.MOVE] > 2000
    await door.pause(1)
    door.offer(0, Rank.EXTRA)
    assert door.people[-1] == 0 and not door.line.behind


async def test_one_persons_flood_takes_one_place_and_keeps_its_order(door):
    door.offer(0)
    for rank in [Rank.MOVE, Rank.REST_OF_MOVE] * 25:
        door.offer(1, rank)
    door.offer(2, Rank.EXTRA)
    assert len(door.line) == 2
    await door.drain()
    assert [rank for _, rank, _ in door.begun[1:-1]] == [Rank.MOVE, Rank.REST_OF_MOVE] * 25
    assert door.people[-1] == 2


async def test_nothing_begins_behind_a_backlog_and_nobody_waits_past_the_limit(door):
    door.under_way = 8
    door.offer(1)
    await door.pause(0.9)
    door.offer(2, Rank.NEW_GAME)
    door.offer(3, Rank.REST_OF_MOVE)
    await door.pause(0.7)
    assert not door.begun and [person for person, *_ in door.shed] == [2, 1]
    door.under_way = 7
    await door.drain()
    assert door.people == [3]


async def test_a_short_burst_is_served_late_but_only_once_until_all_is_calm(door, monkeypatch):
    monkeypatch.setattr(admission, "_BURST", 3)
    door.under_way = 8

    async def burst(people):
        for person in people:
            door.offer(person, Rank.NEW_GAME)
        await door.pause(1.6)

    await burst([1, 2])
    await burst([3, 4])
    await door.pause(3)
    await burst([5])
    assert door.people == [1, 2, 3] and [person for person, *_ in door.shed] == [4, 5]
    await door.pause(4)
    await burst([6])
    assert door.people == [1, 2, 3, 6]


async def test_daily_taps_yield_to_other_games_but_only_for_a_second(door):
    door.under_way = 1
    door.offer(1, unhurried=True)
    door.offer(2)
    await door.pause(0.3)
    door.offer(3, Rank.DAILY_DEAL, unhurried=True)
    door.offer(4, Rank.NEW_GAME)
    await door.pause(0)
    assert door.people == [2, 4] and [person for person, *_ in door.shed] == [3]
    await door.pause(0.8)
    assert door.people == [2, 4, 1]


async def test_a_daily_tap_waits_a_moment_for_an_action_that_has_just_begun(door):
    door.offer(1)
    await door.pause(0)
    door.offer(2, unhurried=True)
    await door.pause(0)
    assert door.people == [1]
    await door.pause(0.01)
    assert door.people == [1, 2]


async def test_an_action_that_fails_to_begin_holds_up_no_other(door):
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
    door.offer(1)
    door.line.offer(Action(2, Rank.MOVE, lambda: 1 / 0, print, arrived=door.time))
    door.offer(3)
    await door.drain()
    assert door.people == [1, 3] and len(errors) == 1


def test_commands_and_controls_are_ranked_from_the_gateways_data():
    features.load()

    def typed(name, below=None):
        return routing.rank_of(
            {"name": name, "options": [{"type": 1, "name": below}] * bool(below)}
        )

    def tapped(control):
        return routing.rank_of({"custom_id": str(control)})

    assert typed("patchwork", "review") is tapped(ShowAnimation(1)) is Rank.EXTRA
    assert typed("patchwork", "solo") is typed("patchwork", "challenge") is Rank.NEW_GAME
    assert typed("pass") is tapped(controls.Pass(1, 2)) is Rank.MOVE
    assert typed("place") is tapped(controls.Sew(1, 2, 3, 4)) is Rank.REST_OF_MOVE
    assert typed("patchwork", "resign") is typed("gone") is tapped("nonsense") is Rank.OTHER


@pytest.mark.parametrize(("command", "charged"), [("pass", 0), ("patchwork stats", 40)])
async def test_time_stands_still_while_moves_are_shed_but_not_for_extras(room, command, charged):
    await room.start(clock="5m+10s")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(room.app.admission, "offer", lambda action: action.shed())
        for _ in range(20):
            assert "too busy" in said(await room.slash(room.ann, command))
            await room.env.advance_time(2)
    await room.env.advance_time(20)
    await room.slash(room.ann, "pass")
    bank = (await room.game()).clock.banks[0]
    assert 300 + 10 - 20 - charged - 1 <= bank <= 300 + 10 - 20 - charged + 6


@pytest.mark.parametrize("busy", [False, True])
@pytest.mark.parametrize("order", [("table", "tap"), ("tap", "table")])
async def test_an_action_and_the_tables_echo_keep_the_gateways_order(busy, order):
    """A reaction counts only for a position that was shown before it came."""
    times = {}
    line = Admission(lambda: 0)

    def handle(_):
        asyncio.get_running_loop().call_soon(lambda: times.update(tap=arrival()))

    parsers = {"MESSAGE_REACTION_ADD": handle}
    client = SimpleNamespace(
        _connection=SimpleNamespace(parsers=parsers), user=SimpleNamespace(id=1)
    )
    overload = Overload(SimpleNamespace(admission=line), None)
    read_lightly(client, overload, lambda _: times.update(table=time.perf_counter()), None)
    events = {
        "table": lambda: parsers["MESSAGE_UPDATE"]({"author": {"id": "1"}}),
        "tap": lambda: parsers["MESSAGE_REACTION_ADD"]({"user_id": "2", "emoji": {"name": "✅"}}),
    }
    if busy:
        line.offer(Action(3, Rank.MOVE, lambda: None, None))
    for name in order:
        events[name]()
    while len(times) < 2:
        await asyncio.sleep(0)
    assert times[order[0]] < times[order[1]]
