"""Each state in which the release can leave people, and how they go on from it.

A story runs on the release up to its `yield`, and on today's code after it.
"""

import re

from benchmarks.match import PASS, SEW, step_of
from engine.moves import Pass
from tests.upgrade.host import deadline_of, number_of

HOUR = 3600
LAST_NUMBER = 5000  # that the release gave to a game
EXPRESS = {"variant": "express"}
VARIANTS = "Classic", "Express"
STORIES = []


def story(function):
    STORIES.append(function)
    return function


@story
async def an_open_preview_is_sewn_where_it_was_moved_to(host):
    game = await host.game()
    await game.press(game.affordable)
    first_spot = game.previewed
    await game.press("Next fit")
    assert game.previewed != first_spot
    yield
    await game.press(SEW)
    await game.finish()


@story
async def a_reaction_moves_and_sews_the_open_preview(host):
    game, other = await host.game(suggestions=False), await host.game()
    await game.press(game.affordable)
    first_spot = game.previewed
    await host.unshown(other.channel, lambda: other.ann.click(other.table, PASS))
    yield
    # A process heeds reactions once it has taken charge, which catching up shows.
    await other.shows("passed")
    await game.react("➡️")
    assert game.previewed.squares == first_spot.squares << 1
    game.moves.append(game.previewed)
    await game.react("✅")
    await game.finish_early()


@story
async def owed_leather_is_sewn(host):
    game = await host.game(passes=7)
    assert "sews the leather" in (await game.press("Next fit")).text
    yield
    await game.redrawn(game.bob)
    await game.finish()


@story
async def a_takeback_request_is_allowed(host):
    game = await host.game(passes=3)
    await game.let_pass(HOUR)
    game.ann.slash(game.channel, "patchwork undo")
    ping = await game.shows("asks to take back a move")
    await game.shows(control="Allow")
    yield
    await game.redrawn(game.ann)
    assert not ping.deleted
    assert "ann took back" in (await game.press("Allow", game.bob)).text
    await game.until(lambda: ping.deleted)
    game.moves.pop()
    await game.finish_early()
    assert len(game.posts_of("asks to take back a move")) == 1


@story
async def a_control_from_before_a_takeback_stays_stale(host):
    game = await host.game()
    stale = game.table.copy()
    await game.press(PASS)
    game.ann.slash(game.channel, "patchwork undo")
    await game.shows(control="Allow")
    await game.press("Allow", game.bob)
    yield
    await game.answer(game.ann.click(stale, PASS), "already played")
    await game.redrawn(game.bob)
    assert (await game.exported()).moves == ()


@story
async def an_abort_request_is_allowed(host):
    game = await host.game(passes=2)
    game.bob.slash(game.channel, "patchwork abort")
    question = await game.shows(control="Allow")
    yield
    await game.answer(game.bob.click(question, "Allow"), "to decide")
    game.ann.click(question, "Allow")
    assert "rating" not in (await game.result("The game was aborted")).text


@story
async def a_refused_request_cannot_be_made_again_before_the_next_move(host):
    game = await host.game(passes=3)
    game.ann.slash(game.channel, "patchwork undo")
    await game.shows(control="Refuse")
    assert "refused the takeback" in (await game.press("Refuse", game.bob)).text
    yield
    await game.ask(game.ann, "patchwork undo", "was just refused")
    await game.redrawn(game.ann)
    await game.finish_early()


@story
async def a_turn_ping_stands_until_it_is_answered(host):
    game = await host.game()
    await game.ask(game.bob, "patchwork settings", pings="always")
    await game.press(PASS)
    ping = await game.shows("it's your turn")
    yield
    await game.redrawn(game.ann)
    assert not ping.deleted
    await game.press(PASS)
    await game.until(lambda: ping.deleted)
    assert len(game.posts_of("it's your turn")) == 1
    await game.press(PASS)
    assert (await game.shows("it's your turn")).pinged == {game.bob.id}
    await game.finish_early()
    assert all(each.pinged == {game.bob.id} for each in game.posts_of("it's your turn"))


@story
async def a_reminder_stands_until_the_move(host):
    game = await host.game(passes=2, clock="24h")
    await game.let_pass(21 * HOUR)
    reminder = await game.shows("your time runs out")
    yield
    await game.redrawn(game.bob)
    assert not reminder.deleted
    assert 0 <= deadline_of(game.table) - deadline_of(reminder) < HOUR
    await game.press(PASS)
    await game.until(lambda: reminder.deleted)
    await game.finish_early()
    assert len(game.posts_of("your time runs out")) == 1


async def _ann_is_late(host):
    game = await host.game(passes=2, clock="24h")
    await game.let_pass(25 * HOUR)
    await game.shows(control="Claim win")
    return game, await game.shows("your time is up")


@story
async def the_win_is_claimed_from_a_late_player(host):
    game, _ = await _ann_is_late(host)
    yield
    game.bob.click(game.table, "Claim win")
    final = await game.result("ann ran out of time")
    assert "bob: rating 1500 → 1579" in final.text
    assert len(game.posts_of("your time is up")) == 1


@story
async def a_late_player_still_moves(host):
    game, warning = await _ann_is_late(host)
    yield
    await game.redrawn(game.bob)
    assert not warning.deleted
    assert not (await game.press(PASS)).control("Claim win")
    await game.until(lambda: warning.deleted)
    await game.finish_early()
    assert len(game.posts_of("your time is up")) == 1


@story
async def an_open_challenge_is_accepted_on_its_terms(host):
    game = await host.players()
    terms = {"clock": "3d", "rated": False, "suggestions": False, "first": "opponent"}
    challenge = await game.challenge(**terms)
    yield
    table = await game.accept(challenge)
    assert "Express · unrated · 3 days a turn · no suggestions" in table.text
    assert game.mover(table) is game.bob
    await game.finish()


@story
async def a_directed_challenge_is_only_for_the_invited(host):
    game = await host.players()
    challenge = await game.challenge(opponent=game.bob)
    stranger = game.channel.guild.add_member("cat")
    yield
    await game.answer(stranger.click(challenge, "Accept"), "is for bob")
    assert game.mover(await game.accept(challenge)) is game.ann
    await game.finish_early()
    assert len(game.posts_of("challenges")) == 1


@story
async def a_rematch_begins_when_the_other_player_asks_too(host):
    game = await host.game(passes=2)
    final = await game.resign(game.ann)
    game.ann.click(final, "Rematch")
    await game.shows(control="Accept")
    yield
    game.bob.click(final, "Rematch")
    table = await game.until(lambda: game.table)
    assert game.mover(table) is game.bob and number_of(table) > number_of(final)
    await game.press(PASS)
    assert (await game.exported()).moves == (Pass(),)


async def _challenge_with_threads(host):
    players = await host.players()
    await players.ask(players.ann, "patchwork-admin set", threads=True)
    return players, await players.challenge(opponent=players.bob)


@story
async def a_game_goes_on_in_its_thread(host):
    outside, challenge = await _challenge_with_threads(host)
    game = await outside.accept_into_thread(challenge)
    await game.move()
    yield
    await outside.ask(game.ann, "board", f"Go to <#{game.channel.id}>")
    await game.finish()
    assert outside.channel.threads == [game.channel] and outside.channel.messages == [challenge]


@story
async def a_challenge_takes_its_thread_when_accepted(host):
    outside, challenge = await _challenge_with_threads(host)
    yield
    game = await outside.accept_into_thread(challenge)
    assert game.channel.id == challenge.id and "in the thread below" in challenge.text
    await game.finish_early()


@story
async def the_computer_plays_on(host):
    game = await host.players()
    game.ann.slash(game.channel, "patchwork solo", level="beginner", variant="express")
    await game.until(lambda: game.table)
    await game.move()
    before = await game.exported()
    yield
    assert "Express · Beginner" in (await game.play_out()).text
    after = await game.exported()
    assert after.deal.circle == before.deal.circle
    assert after.moves[: len(before.moves)] == before.moves
    assert after.positions()[-1].finished
    await game.ask(game.ann, "patchwork stats", "Beginner (level 1): ")


@story
async def a_saved_move_is_shown_unasked(host):
    game = await host.game()
    step = step_of(game.table)
    await host.unshown(game.channel, lambda: game.ann.click(game.table, PASS))
    game.moves.append(Pass())
    yield
    await game.until(lambda: [step_of(each) for each in game.channel.messages] == [step + 1])
    await game.finish_early()


async def _game_with_results_channel(host):
    game = await host.players()
    results = game.elsewhere()
    await game.ask(game.ann, "patchwork-admin set", results_channel=results.channel)
    await game.begin()
    await game.move()
    return game, results


async def _resign_unshown(host, game, channel):
    question = await game.ask(game.ann, "patchwork resign")
    await host.unshown(channel, lambda: game.ann.click(question, "Yes, resign"))


@story
async def a_saved_result_is_posted_unasked_and_rated_once(host):
    game, results = await _game_with_results_channel(host)
    await _resign_unshown(host, game, game.channel)
    yield
    assert "rating 1500 → 1579" in (await game.result("resigned")).text
    await results.shows("resigned")
    await game.ask(game.ann, "patchwork leaderboard", "1579** (provisional) · 1 game", **EXPRESS)
    assert len(game.posts_of("resigned")) == len(results.posts_of("resigned")) == 1


@story
async def a_result_that_the_results_channel_lacks_is_posted_there(host):
    game, results = await _game_with_results_channel(host)
    await _resign_unshown(host, game, results.channel)
    yield
    await results.shows("resigned")
    await game.result("resigned")
    assert len(results.posts_of("resigned")) == 1


@story
async def the_results_channel_gets_new_results_and_no_old_ones(host):
    ended, results = await _game_with_results_channel(host)
    await ended.resign(ended.ann)
    await results.shows("resigned")
    game = ended.elsewhere()
    await game.begin()
    yield
    await game.finish_early()
    await results.shows(f"Played in <#{game.channel.id}>")
    assert len(results.posts_of("wins")) == 2 and len(ended.posts_of("wins")) == 1


@story
async def standings_read_the_same_and_ratings_go_on(host):
    played = await host.game()
    await played.play_out()
    resigned, aborted = played.elsewhere(), played.elsewhere()
    await resigned.begin(variant="classic")
    await resigned.resign(played.ann)
    await aborted.begin()
    await aborted.move()
    aborted.ann.slash(aborted.channel, "patchwork abort")
    await aborted.result("aborted")

    async def standings():
        asked = [("leaderboard", {}), ("leaderboard", EXPRESS), ("stats", {}), ("history", {})]
        replies = [
            await played.ask(member, f"patchwork {command}", **options)
            for member in played.members
            for command, options in asked
        ]
        exports = [await game.exported() for game in (played, resigned, aborted)]
        # Only today's plot has a caption, and only today's history says what was rated.
        lines = [[each for each in played.lines(r) if "game by game" not in each] for r in replies]
        lines = [[re.sub(" · (un)?rated[^·]*(?= ·)", "", each) for each in page] for page in lines]
        # Only today's leaderboard leads to the other variant's.
        controls = [[c for c in r.controls if c.label not in VARIANTS] for r in replies]
        return lines, controls, exports

    before = await standings()
    yield
    assert await standings() == before
    again = played.elsewhere()
    await again.begin(variant="classic")
    for _ in range(2):
        await again.press(PASS)
    final = await again.resign(again.bob)
    assert re.findall(r"rating (\d+ → \d+)", final.text) == ["1421 → 1512", "1579 → 1488"]
    await again.ask(again.ann, "patchwork leaderboard", "**1512** (provisional) · 2 games")


@story
async def a_review_in_winning_chances_is_made_again_in_points(host):
    game = await host.game(passes=3)
    final = await game.resign(game.ann)
    await game.answer(game.ann.click(final, "Review"), "costliest")
    yield
    await game.answer(game.bob.click(final, "Review"), "final margin to expect")


@story
async def a_servers_settings_hold(host):
    game = await host.players()
    admin, barred, second = game.ann, game.elsewhere(), game.elsewhere()
    for allowed in (game, second):
        await game.ask(admin, "patchwork-admin allow-channel", channel=allowed.channel)
    settings = {"clock": "3d", "suggestions": False, "ratings": False, "takebacks": False}
    await game.ask(admin, "patchwork-admin set", theme="midnight", max_games=1, **EXPRESS)
    await game.ask(admin, "patchwork-admin set", **settings)
    shown = await game.ask(admin, "patchwork-admin show")
    yield
    today = await game.ask(admin, "patchwork-admin show")
    newer = "Role that ", "Channel for the daily", "Time of that ranking", "Language of"
    known = [line for line in game.lines(today) if not line.startswith(newer)]
    assert [line.replace("> and <", "> <") for line in known] == game.lines(shown)
    await barred.ask(admin, "patchwork challenge", "Games can't start here")
    admin.slash(game.channel, "patchwork challenge")
    table = await game.accept(await game.shows(control="Accept"))
    assert "Express · unrated · 3 days a turn · no suggestions" in table.text
    await game.ask(admin, "patchwork undo", "Takebacks were off")
    await second.ask(admin, "patchwork challenge", "allows 1 game at a time")


@story
async def personal_settings_hold(host):
    game = await host.game()
    await game.ask(game.bob, "patchwork settings", text_mode=True, pings="always", auto_pass=True)
    await game.shows("Free squares")

    async def settings():
        pages = [await game.ask(member, "patchwork settings") for member in game.members]
        in_the_release = ("Turn pings", "Automatic pass", "Text mode")
        return [line for p in pages for line in game.lines(p) if line.startswith(in_the_release)]

    before = await settings()
    yield
    assert await settings() == before and len(before) == 6
    assert "Free squares" in (await game.press(PASS)).text
    assert "1. " in (await game.ask(game.bob, "patchwork circle")).text


@story
async def new_games_get_higher_numbers(host):
    players = await host.players()
    yield
    assert number_of(await players.begin()) > LAST_NUMBER
