"""A pair's page, and their agreement that each game's end deals the next."""

import asyncio

import pytest

from bot.features.rivalry import pages
from bot.features.rivalry.rules import Rivalry
from bot.features.rivalry.service import Rivalries
from bot.game.model.pace import DAY
from bot.game.words import names
from tests.support.club import ANN, BOB, at
from tests.support.idle_games import GAME
from tests.support.phone import SCREEN, phone
from tests.support.room import alt, answer, buttons, said, text
from tests.support.tournament_room import begun


async def lost_by_ann(room):
    await room.both_move()
    await room.press(room.ann, "Yes.*", answer(await room.slash(room.ann, "patchwork resign")))


async def test_the_page_has_the_score_the_handicaps_course_and_the_latest_quilts(room):
    await room.start_at(GAME)
    assert "for its two players" in said(await room.click(room.cat, "Rivalry"))
    for stranger in (0, room.cat.id, 2**80):
        assert "two players" in said(await room.send_control(room.ann, f"pw:rival:{stranger:x}"))
    for points in (30, 21):
        await room.start(variant="express", handicap="me", points=points)
        await lost_by_ann(room)
    page = answer(await room.click(room.bob, "Rivalry"))
    assert "bob **3 – 0** ann" in text(
        page
    ) and "ann's head start, game by game:\n**+30 → +21**" in text(page)
    assert "would next give ann +" in text(page) and "The final quilts" in alt(page)
    profile = answer(await room.slash(room.ann, "patchwork stats", player=room.bob))
    assert "ann **0 – 3** bob" in text(await room.press(room.ann, "Rivalry", profile))


@pytest.mark.parametrize(
    ("given", "who", "told"),
    [
        ([2, -30, -41, -35], 2, "−2 → +30 → +41 → +35"),
        ([9, 40, 33, 30, 28, 21, 15], 1, "+40 → … → +28 → +21 → +15"),
    ],
)
def test_the_course_is_the_weaker_players_and_starts_at_its_peak(given, who, told):
    scores = {"wins": 0, "losses": 0, "next_head_start": 0, "consents": frozenset()}
    lines = pages.handicap(Rivalry(user=1, rival=2, latest=None, head_starts=given, **scores))
    assert lines[:2] == [f"{names.readable(who)}'s head start, game by game:", f"**{told}**"]


async def test_once_both_agree_a_games_end_deals_the_next_until_one_stops_it(room):
    await room.start_at(GAME)
    mine = await room.press(room.ann, "Keep dealing", answer(await room.click(room.ann, "Rivalry")))
    assert "once bob agrees" in text(mine) and "🔶 wants to keep dealing" in text(room.table)
    await room.start(handicap="even")
    await lost_by_ann(room)
    await room.env.advance_time(5)
    assert (await room.game()).outcome
    await room.press(room.bob, "Keep dealing", answer(await room.click(room.bob, "Rivalry")))
    await room.start(handicap="even")
    last = await room.game()
    await lost_by_ann(room)
    await room.env.advance_time(5)
    game = await room.game()
    assert game.live and game.id == last.id + 1 and game.users == last.users[::-1]
    assert game.terms.evened and game.position.head_start(1) > last.position.head_start(0)
    assert "to move" in text(room.table) and "Pass" in str(buttons(room.table))
    await room.press(room.ann, "Stop dealing", mine)
    await lost_by_ann(room)
    await room.env.advance_time(5)
    assert (await room.game()).id == game.id


async def test_a_seasons_match_stops_no_deal_but_the_loss_of_the_servers_role_does(room):
    role = room.guild.create_role("players")
    room.ann, room.bob = (room.member(name, roles=[role]) for name in ("dan", "eve"))
    await room.slash(room.admin, "patchwork-admin set", role=role, max_games=1)
    await begun(room, room.ann, room.bob)
    await room.start()
    await lost_by_ann(room)
    for who in (room.ann, room.bob):
        await room.send_control(who, "pw:keep-dealing:2:1")
    await room.start()
    await lost_by_ann(room)
    await room.env.advance_time(5)
    assert (await room.game()).id == 4
    room.env.backend.guilds[room.guild.id].members[room.bob.id].role_ids.remove(role.id)
    await lost_by_ann(room)
    await room.env.advance_time(5)
    assert (await room.game()).id == 4 and (await room.game()).outcome


async def agreed(club):
    game = await club.both_move(await club.start())
    await club.do(club.services.requests.resign(at(game, ANN)))
    for user in (ANN, BOB):
        await club.services.of(Rivalries).agree(user, game.id, to_deal=True)
    game = await club.both_move(await club.start())
    await club.services.requests.resign(at(game, ANN))
    return game


async def test_the_next_game_is_dealt_once_after_a_crash_and_stops_when_one_stays_away(
    club, few_heartbeats
):
    game = await agreed(club)
    await club.restart(0)
    rivalries = club.services.of(Rivalries)
    dealt = await asyncio.gather(
        rivalries.deal_after(game.id, None), rivalries.deal_after(game.id, None)
    )
    await club.run_for(30)
    [after] = await club.services.games.open_for(ANN)
    assert [bool(each) for each in dealt].count(True) == 1 and after.game.id == game.id + 1
    await club.do(asyncio.sleep(0, next(filter(None, dealt))))
    await club.run_for(10 * DAY)
    assert (await club.stored(after.game.id)).outcome
    assert not await club.services.games.open_for(ANN)
    assert not await rivalries.queries.consents((ANN, BOB))


async def test_someone_who_is_forgotten_leaves_no_agreement_and_gets_no_game(club):
    game = await agreed(club)
    await club.services.forgetting.forget(BOB)
    assert await club.services.of(Rivalries).deal_after(game.id, None) is None
    assert not await club.services.of(Rivalries).queries.consents((ANN, BOB))


@pytest.mark.slow
async def test_a_rivalry_and_its_result_fit_a_phone(room):
    room.ann, room.bob = (room.member(f"Maximiliane Quiltmann {number}") for number in (1, 2))
    await room.start_at(GAME, handicap="me", points=120)
    await room.slash(room.admin, "patchwork-admin set", language="fr")
    await room.services.members.prefer(room.ann.id, language="fr")
    page = answer(await room.send_control(room.ann, "pw:keep-dealing:1:1"))
    async with phone(room) as screen:
        heights = [await screen.height(room.ann, shown) for shown in (page, room.table)]
    assert min(heights) > 400 and max(heights) <= SCREEN, heights
