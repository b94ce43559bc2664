"""Every entrant of an event can be told apart, in its pictures or by the text beside them."""

from dataclasses import replace

import pytest
from PIL import ImageDraw

from bot.features.tournaments.pages import board as event_board
from bot.features.tournaments.pages import pictures, results
from bot.features.tournaments.pages.pictures import View
from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.format import MOST_ENTRANTS, Format
from locales import Voice, speaking
from locales.languages import codes, nearest
from tests.support.room import alt, text
from tests.support.tournament_room import begun, board
from tests.support.tournament_views import event_view

TWINS = [
    ("Christopher Anderson of Kent", "Christopher Andrews of Kent"),
    ("PatchworkEnthusiastNumber_01", "PatchworkEnthusiastNumber_02"),
    ("Wilhelmina Wollweber-Wimmer", "Wilhelmina Wollweber-Wimmer II"),
]
PICTURES = ["cross-table", "bracket", "cup"]


@pytest.fixture
def lettered(monkeypatch):
    """Each text that is drawn from now on."""
    texts = []
    draw = ImageDraw.ImageDraw.text

    def noted(self, xy, text, *more):
        texts.append(text)
        draw(self, xy, text, *more)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", noted)
    return texts


def ended(picture, *spellings):
    """Return an ended event. After its champion, the best have these names and usernames."""
    size = 12 if picture == "cross-table" else 4
    view = event_view(Format.KNOCKOUT if picture == "bracket" else Format.LEAGUE, size, 200)
    users = [view.tournament.user(row.player) for row in view.standings[1:]]
    return replace(view, spellings=view.spellings | dict(zip(users, spellings, strict=False)))


def forgetting(view, rank):
    gone = Entrant(None, gone=Exit.FORGOTTEN)
    return replace(
        view, tournament=view.tournament.with_entrant(view.standings[rank - 1].player, gone)
    )


def draw(picture, view):
    return pictures.cup(view, None) if picture == "cup" else pictures.picture(view)


def words_of(view):
    return "\n".join(event_board.board(view).body().texts())


@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize("twins", TWINS)
def test_long_names_that_begin_alike_are_cut_to_what_differs(lettered, picture, twins):
    draw(picture, ended(picture, *((name, "") for name in twins)))
    assert (
        len({each for each in lettered if each.startswith((twins[0][:3], twins[0][0] + ". "))}) == 2
    )


@pytest.mark.parametrize("picture", PICTURES)
def test_two_who_would_be_drawn_alike_go_by_their_usernames(lettered, picture):
    draw(picture, ended(picture, ("Alex 🌸", "alex_k"), ("Alex 🔥", "alex.m")))
    assert {"alex_k", "alex.m"} <= set(lettered)


@pytest.mark.parametrize("picture", PICTURES)
def test_someone_who_was_forgotten_is_a_former_player(lettered, picture):
    draw(picture, forgetting(ended(picture), 1))
    assert "Former player" in lettered
    assert not any(each.startswith("#") for each in lettered)


@pytest.mark.parametrize("picture", PICTURES)
def test_no_seed_stands_in_for_a_name_that_the_font_lacks(lettered, picture):
    draw(picture, ended(picture, ("さくら", ""), ("Мария", "")))
    assert not any(each.startswith("#") and len(each) > 1 for each in lettered)


def test_a_brackets_key_has_each_name_that_is_not_drawn_whole_by_its_seed():
    view = ended("bracket", ("さくら", "sakura_3"), (TWINS[0][0], ""))
    seeds = sorted(row.player + 1 for row in view.standings[1:3])
    key = " · ".join(f"**{seed}** <@!{view.tournament.user(seed - 1)}>" for seed in seeds)
    assert f"-# In full, by seed: {key}\n" in words_of(view)
    assert "In full" not in words_of(ended("bracket"))


def test_a_board_points_to_names_that_would_push_it_off_the_screen():
    view = ended("bracket")
    long = {user: (f"Александра Константиновна {user}", "") for user in view.spellings}
    view = replace(view, spellings=long)
    assert "**All rounds** has the names in full" in words_of(view)
    assert "In full, by seed" in "".join(results.standings(view).body().texts())


def test_where_the_words_for_a_former_player_cannot_be_drawn_the_text_has_them():
    with speaking(Voice(nearest("ja"))):
        bracket = forgetting(ended("bracket"), 1)
        assert f"**{bracket.standings[0].player + 1}** 元プレイヤー" in words_of(bracket)
        assert "**1** 元プレイヤー" in words_of(forgetting(ended("cross-table"), 1))
        assert "元プレイヤー" in draw("cup", forgetting(ended("cup"), 1)).alt


@pytest.mark.usefixtures("few_heartbeats")
async def test_a_posted_bracket_names_people_in_their_own_scripts(room):
    await begun(room, room.member("さくら"), room.member("Мария"), format="knockout")
    [key] = [line for line in text(board(room)).splitlines() if "In full" in line]
    for name in ("さくら", "Мария"):
        assert f"** {name}" in key
        assert name in alt(board(room))


@pytest.mark.parametrize("kind", Format)
def test_every_page_of_the_largest_event_keeps_within_discords_limit(kind):
    event = event_view(kind, MOST_ENTRANTS, MOST_ENTRANTS).tournament
    entrants = tuple(Entrant(10**18 + number) for number in range(MOST_ENTRANTS))
    matches = tuple(
        replace(match, legs=tuple(replace(leg, game_id=10**7) for leg in match.legs))
        for match in event.matches
    )
    event = replace(event, server=10**18, channel=10**18, entrants=entrants, matches=matches)
    first = View.of(event, 1)
    for code in ("en-US", *codes()):
        with speaking(Voice(nearest(code))):
            for page in (0, first.pages - 1):
                view = replace(first, page=page)
                assert results.standings(view).body().fits and results.round_page(view).body().fits
