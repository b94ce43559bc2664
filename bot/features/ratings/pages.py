"""The leaderboard, a player's stats, and their past games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import renderers
from bot.features.ratings.controls import (
    Box,
    ReplayByNumber,
    ShowHistory,
    ShowPrivateLeaderboard,
    ShowStats,
)
from bot.features.ratings.rules.standings import (
    PEOPLE,
    PROVISIONAL_BELOW,
    Losses,
    PastGame,
    Rating,
    Rival,
    Stats,
    Tally,
)
from bot.features.ratings.sheets import Section, sheets
from bot.front.pages import controls
from bot.front.pages.components import Item, action_row, button, home_button
from bot.front.pages.control import Control
from bot.front.pages.forms import form, text_field
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.model.seats import Computer
from bot.game.words import names
from bot.game.words.text_mode import in_words
from engine import variants
from engine.search.levels import LEVELS, NAMED
from locales import N_, in_a_row, labelled, percent, tenths, tr, trc, trn

BoardTarget = Callable[[Box, int], Control]  # makes the control for a box and a page

BOARD_PAGE = 10
_RECENT = 5  # games
# By how the game ended: for one that was won, and one that was lost.
_DECIDED = {
    Ending.PLAYED: (
        N_("**Won {score} to {theirs}** against {who}"),
        N_("**Lost {score} to {theirs}** against {who}"),
    ),
    Ending.RESIGNED: (
        N_("**Won by resignation** against {who}"),
        N_("**Lost by resignation** against {who}"),
    ),
    Ending.TIME: (N_("**Won on time** against {who}"), N_("**Lost on time** against {who}")),
}
_DECIDED[Ending.SEASON_OVER] = _DECIDED[Ending.TIME]


def pager(target: Callable[[int], Control], page: int, more: bool) -> Item | None:
    if not page and not more:
        return None
    return action_row(
        button(trc("control", "Previous"), target(max(0, page - 1)), enabled=page > 0),
        button(trc("control", "Next"), target(page + 1), enabled=more),
    )


def _rating(rating: Rating) -> str:
    if rating.provisional:
        return tr("**{rating}** (provisional)", rating=rating.rating)
    return f"**{rating.rating}**"


def leaderboard(
    found: list[Rating],
    server: int | None,
    which: Box,
    page: int,
    others: list[str],
    target: BoardTarget,
) -> Page:
    """Return a page of one box's ratings, with a control for the `others` that have any."""
    variant = tr(names.VARIANTS[which.name.lower()])
    start = page * BOARD_PAGE
    lines = [
        f"**{rank}.** {names.readable(rating.user_id)} {_rating(rating)} · "
        + trn("{count} game", "{count} games", rating.games)
        for rank, rating in enumerate(found[:BOARD_PAGE], start + 1)
    ]
    if server:
        title = N_("## Leaderboard: {variant}")
        empty = N_(
            "No rated games yet. Start one with `/patchwork challenge`. Classic and Express are "
            "rated apart, and `variant:` picks between them."
        )
    else:
        title = N_("## The queue's leaderboard: {variant}")
        empty = N_("No rated games yet. Join the queue with `/patchwork play`.")
    if others:
        empty = N_("Nobody has a rating in {variant} yet. Classic and Express are rated apart.")
    switches = [button(tr(names.VARIANTS[box]), target(Box[box.upper()], 0)) for box in others]
    return Page(
        tr(title, variant=variant),
        *(lines or [tr(empty, variant=variant)]),
        trn(
            "-# A rating is provisional for its first game.",
            "-# A rating is provisional for its first {count} games.",
            PROVISIONAL_BELOW,
        ),
        pager(partial(target, which), page, len(found) > BOARD_PAGE),
        action_row(*switches) if switches else None,
    )


def stats(
    title: str | None, sections: list[Section], added: list[Listing], shown: ShowStats, box: Box
) -> Page:
    """Return one sheet of a profile. `box` is the one at which the leaderboard opens."""
    filled = sheets([[each.text for each in added if each.text], *sections])
    page = min(shown.page, len(filled) - 1)
    onward = action_row(
        button(trc("control", "Past games"), ShowHistory(shown.user, 0)),
        button(trc("control", "Leaderboard"), ShowPrivateLeaderboard(box, 0)),
        home_button(),
    )
    turners = pager(partial(ShowStats, shown.user), page, page + 1 < len(filled))
    row = [*(turners["components"] if turners else ()), *(e.control for e in added if e.control)]
    return Page(title, *filled[page], action_row(*row) if row else None, onward)


def way_back(user: int, *others: Item) -> Item:
    return action_row(*others, button(trc("control", "Profile"), ShowStats(user)), home_button())


def game_number_form() -> Item:
    return form(
        tr("Replay a game"),
        ReplayByNumber(),
        text_field(tr("The game's number"), "game", longest=18),
        text_field(tr("The move to begin at"), "move", longest=3, required=False),
    )


def not_counted() -> str:
    return "-# " + tr(
        "Daily deals, games with no winner and games begun with **Play from here** don't count."
    )


def boxes(found: Stats, theme: str, title: str = N_("### {variant}")) -> Iterator[Section]:
    for tally in sorted((t for t in found.tallies if t.against == PEOPLE), key=lambda t: t.box):
        heading = tr(title, variant=tr(names.VARIANTS[tally.box]))
        section: Section = [heading, *_box_lines(tally, found.ratings.get(tally.box))]
        if course := found.courses.get(tally.box):
            plot = renderers.rating_plot(course, theme)
            section.append(renderers.Picture(f"{tally.box}-rating.png", plot.data, plot.alt))
            caption = "-# " + tr("The rating, game by game. The star marks the best.")
            section.append(plot.alt if in_words() else caption)
        yield section


def rivals(meetings: list[Rival], title: str) -> Section:
    lines = [_against(*rival) for rival in meetings if rival.games]
    return [tr(title), *lines] if lines else []


def against_the_computer(tallies: list[Tally]) -> Section:
    spelt = ([str(n), *(name for name in NAMED if NAMED[name] == n)] for n in LEVELS)
    levels = [(spellings[-1], *record(tallies, *spellings)) for spellings in spelt]
    lines = [
        labelled(names.level(level), _won(wins, games)) for level, wins, games in levels if games
    ]
    return [tr("### Against the computer"), *lines] if lines else []


def points_lost(found: Stats, title: str = N_("### Points lost")) -> Section:
    lines = [line for box, games in found.losses.items() for line in losses_over_time(box, games)]
    return [tr(title), *lines] if lines else []


def record(tallies: list[Tally], *opponents: str) -> tuple[int, int]:
    own = [tally for tally in tallies if tally.against in opponents]
    return sum(tally.wins for tally in own), sum(tally.games for tally in own)


def _won(wins: int, games: int) -> str:
    won = trn("{count} won", "{count} won", wins)
    lost = trn("{count} lost", "{count} lost", games - wins)
    return in_a_row([won, lost])


def _against(user: int, wins: int, games: int) -> str:
    return tr("Against {who}: {record}", who=names.readable(user), record=_won(wins, games))


def _box_lines(tally: Tally, rating: Rating | None) -> list[str]:
    totals = [_won(tally.wins, tally.games)]
    if rating:
        totals.append(tr("rating {rating}", rating=_rating(rating)))
    lines = [" · ".join(totals)]
    if games := tally.played_out:
        average = tenths(tally.score_sum / games)
        best = tally.best or 0
        facts = [
            tr("Average score {average}, best {best}", average=average, best=names.number(best)),
            tr("{average} empty squares a game", average=tenths(tally.empty_sum / games)),
        ]
        if variants.load(tally.box).bonus_side:
            facts.append(tr("7×7 tile in {share}", share=percent(tally.tiles / games)))
        lines.append(" · ".join(facts))
    return lines


def past_controls(game_id: int, *, exportable: bool) -> Item:
    start = controls.Replay(game_id, 0, 0)
    replay = button(trc("control", "Replay {number}", number=game_id), start)
    export = button(trc("control", "Export {number}", number=game_id), controls.Export(game_id))
    return action_row(replay, export) if exportable else action_row(replay)


def past_result(past: PastGame) -> str:
    who = names.readable(past.opponent)
    if isinstance(past.opponent, Computer):
        who = f"{who} ({names.level(past.opponent.level)})"
    if past.winner is None or past.ending not in _DECIDED:
        return tr("**No result** against {who}", who=who)
    won = past.winner == past.seat
    if past.corrected:
        return tr(N_("**Won** against {who}") if won else N_("**Lost** against {who}"), who=who)
    score = names.number(past.score)
    theirs = names.number(past.opponent_score)
    return tr(_DECIDED[past.ending][not won], score=score, theirs=theirs, who=who)


def past_game(past: PastGame) -> str:
    variant = tr(names.VARIANTS.get(past.variant, N_("damaged")))
    rated = tr("unrated")
    if past.rating_before is not None and past.rating_after is not None:
        rated = tr("rated, {change}", change=names.signed(past.rating_after - past.rating_before))
    elif past.rated:
        rated = tr("rated")
    facts = tr("Game {number}", number=past.game_id), variant, rated, names.when(past.ended_at, "D")
    corrected = [tr("corrected by an admin")] if past.corrected else []
    return f"{past_result(past)}\n-# {' · '.join([*facts, *corrected])}"


def losses_over_time(box: str, games: Sequence[Losses]) -> list[str]:
    """The points lost over a player's reviewed games, which come newest first, and their trend."""
    if not games:
        return []
    lost = Losses.summed(games)
    lines = [
        trn(
            "{variant}: **{each}** a decision in {count} reviewed game; {choosing} in choosing, "
            "{placing} in placing",
            "{variant}: **{each}** a decision in {count} reviewed games; {choosing} in choosing, "
            "{placing} in placing",
            len(games),
            variant=tr(names.VARIANTS[box]),
            each=_rate(lost, lost.points),
            # The rounded parts must add up to the rounded whole.
            choosing=tenths(round(lost.each(lost.points), 1) - round(lost.each(lost.placing), 1)),
            placing=_rate(lost, lost.placing),
        )
    ]
    if recent := min(len(games) // 2, _RECENT):
        new = Losses.summed(games[:recent])
        old = Losses.summed(games[recent:])
        now = _rate(new, new.points)
        before = _rate(old, old.points)
        fell = new.each(new.points) < old.each(old.points)
        sign = "→" if now == before else "↘" if fell else "↗"
        trend = trn(
            "Trend: {before} {sign} **{now}** in the latest game",
            "Trend: {before} {sign} **{now}** in the latest {count} games",
            recent,
            before=before,
            sign=sign,
            now=now,
        )
        lines.append(f"-# {trend}")
    return lines


def _rate(lost: Losses, amount: float) -> str:
    return tenths(lost.each(amount))


def running_score(game: Game, of_first_seat: Rival) -> str:
    first, second = names.players(game)
    wins = of_first_seat.wins
    return tr(
        "Running score: {first} **{wins} – {losses}** {second}",
        first=first,
        wins=wins,
        losses=of_first_seat.games - wins,
        second=second,
    )
