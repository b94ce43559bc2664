"""The leaderboard, a player's stats, and their history."""

from collections.abc import Callable, Iterator
from functools import partial

import discord
from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import Item, action_row, button
from bot.front.context import Context
from bot.front.controls import Box, Control
from bot.front.inert import typed_text
from bot.front.page import Page, Part
from bot.front.ranks import Rank
from bot.front.routing import choices, command, on, patchwork
from bot.model import daily
from bot.model.outcome import Ending
from bot.model.seats import Computer
from bot.model.standings import PEOPLE, PROVISIONAL_BELOW, PastGame, Rating, Rival, Stats, Tally
from bot.model.terms import PRIVATE_POOL, QUEUE_POOL
from bot.words import coaching, names
from engine import variants
from engine.search.levels import LEVELS, NAMED
from locales import N_, in_a_row, labelled, percent, speaking, tenths, tr, trc, trn

_BOARD_PAGE, _HISTORY_PAGE, _LAST_PAGE = 10, 5, 100_000
_TITLES = 3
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


def _pager(target: Callable[[int], Control], page: int, more: bool) -> Item | None:
    if not page and not more:
        return None
    return action_row(
        button(trc("control", "Previous"), target(max(0, page - 1)), enabled=page > 0),
        button(trc("control", "Next"), target(page + 1), enabled=more),
    )


def _rating(entry: Rating) -> str:
    if entry.provisional:
        return tr("**{rating}** (provisional)", rating=entry.rating)
    return f"**{entry.rating}**"


@command(
    patchwork,
    "leaderboard",
    N_("Show this server's ratings, or the queue's"),
    public=True,
    rank=Rank.EXTRA,
)
@app_commands.describe(
    variant=N_("Express is rated apart; Halloween counts as Classic"),
    queue=N_("Show the ratings of the queue across servers"),
)
@app_commands.choices(variant=choices(names.VARIANTS))
async def leaderboard(ctx: Context, variant: str | None = None, queue: bool = False) -> None:
    server = None if queue else ctx.server
    box = variants.load(variant).box if variant else await _usual_box(ctx, server)
    await _leaderboard(ctx, server, Box[box.upper()], 0)


async def _usual_box(ctx: Context, server: int | None) -> str:
    """Return the box of the server's variant, unless only the other one has ratings."""
    usual = variants.load((await ctx.services.servers.settings(ctx.server)).variant).box
    rated = await ctx.services.standings.rated_boxes(server or QUEUE_POOL)
    return rated[0] if rated and usual not in rated else usual


@on(controls.Leaderboard, public=True, rank=Rank.EXTRA)
async def leaderboard_page(ctx: Context, click: controls.Leaderboard) -> None:
    await _leaderboard(ctx, ctx.server, click.box, click.page)


@on(controls.QueueLeaderboard, public=True, rank=Rank.EXTRA)
async def queue_leaderboard_page(ctx: Context, click: controls.QueueLeaderboard) -> None:
    await _leaderboard(ctx, None, click.box, click.page)


async def _leaderboard(ctx: Context, server: int | None, which: Box, page: int) -> None:
    """Without a server, the queue's."""
    page = min(page, _LAST_PAGE)
    pool = server or QUEUE_POOL
    box = which.name.lower()
    standings = ctx.services.standings
    found = await standings.leaderboard(pool, box, page * _BOARD_PAGE, _BOARD_PAGE + 1)
    if page and not found:
        # The board has shrunk since this control was posted.
        await _leaderboard(ctx, server, which, 0)
        return
    others = [other for other in await standings.rated_boxes(pool) if other != box]
    with speaking(await ctx.public_voice()):
        await ctx.reply(_ranks(found, server, which, page, others), nicknames=server is not None)


def _ranks(
    found: list[Rating], server: int | None, which: Box, page: int, others: list[str]
) -> Page:
    """Return a page of one box's ratings, with a control for the `others` that have any."""
    variant = tr(names.VARIANTS[which.name.lower()])
    start = page * _BOARD_PAGE
    lines = [
        f"**{rank}.** {names.readable(entry.user_id)} {_rating(entry)} · "
        + trn("{count} game", "{count} games", entry.games)
        for rank, entry in enumerate(found[:_BOARD_PAGE], start + 1)
    ]
    if server:
        title = N_("## Leaderboard: {variant}")
        empty = N_(
            "No rated games yet. Start one with `/patchwork challenge`. Classic and Express are "
            "rated apart, and `variant:` picks between them."
        )
    else:
        title = N_("## The queue's leaderboard: {variant}")
        empty = N_("No rated games yet. Join the queue with `/patchwork find`.")
    if others:
        empty = N_("Nobody has a rating in {variant} yet. Classic and Express are rated apart.")
    target = controls.Leaderboard if server else controls.QueueLeaderboard
    switches = [button(tr(names.VARIANTS[box]), target(Box[box.upper()], 0)) for box in others]
    return Page(
        tr(title, variant=variant),
        *(lines or [tr(empty, variant=variant)]),
        trn(
            "-# A rating is provisional for its first game.",
            "-# A rating is provisional for its first {count} games.",
            PROVISIONAL_BELOW,
        ),
        _pager(partial(target, which), page, len(found) > _BOARD_PAGE),
        action_row(*switches) if switches else None,
    )


@command(patchwork, "stats", N_("Show a player's record, scores and rating"), rank=Rank.EXTRA)
@app_commands.describe(player=N_("You, if left out"))
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    if ctx.server is None:
        await _private_stats(ctx, user)
        return
    found = await ctx.services.standings.stats(ctx.server, user, asker=ctx.user)
    theme = (await ctx.services.servers.settings(ctx.server)).theme
    in_words = await ctx.in_words()

    def lay_out() -> Page:
        page = Page(tr("## Stats for {who}", who=names.readable(user)), *_events_won(found))
        page.extend(_boxes(found, theme, in_words))
        meetings = found.rivals or [Rival(ctx.user, *_record(found.tallies, str(ctx.user)))]
        if lines := [_against(*rival) for rival in meetings if rival.games]:
            page.add(tr("### Head to head"), *lines)
        page.extend(_against_the_computer(found.tallies)).extend(_points_lost(found))
        played = found.tallies or found.titles or any(found.losses.values())
        if not played:
            page.add(tr("No finished games in this server yet."), _not_counted())
        return page

    await ctx.draw(lay_out)


async def _private_stats(ctx: Context, user: int) -> None:
    """Outside a server, all that one may know of someone else is the score between the two."""
    standings, own = ctx.services.standings, user == ctx.user
    scores = await standings.running_scores(ctx.user, None if own else user)
    lines = [_against(*rival) for rival in scores]
    running = [tr("### Your running scores, wherever you met"), *lines] if lines else []
    if not own:
        await ctx.reply(Page(*running or [tr("You two have finished no game yet.")]))
        return
    private, queue = [
        await standings.stats(pool, user, user) for pool in (PRIVATE_POOL, QUEUE_POOL)
    ]
    theme = (await ctx.services.servers.settings(None)).theme
    in_words = await ctx.in_words()

    def lay_out() -> Page:
        parts = [
            *_boxes(queue, theme, in_words, N_("### {variant}, in the queue")),
            *_boxes(private, theme, in_words, N_("### {variant}, with friends")),
            *running,
            *_against_the_computer(private.tallies),
            *_points_lost(queue, N_("### Points lost, in the queue")),
            *_points_lost(private),
        ]
        parts = parts or [tr("No finished games yet."), _not_counted()]
        return Page(tr("## Your stats outside servers"), *parts)

    await ctx.draw(lay_out)


def _not_counted() -> str:
    return "-# " + tr(
        "Daily deals, games with no winner and games begun with **Play from here** don't count."
    )


def _boxes(
    found: Stats, theme: str, in_words: bool, title: str = N_("### {variant}")
) -> Iterator[Part]:
    for tally in sorted((t for t in found.tallies if t.against == PEOPLE), key=lambda t: t.box):
        yield tr(title, variant=tr(names.VARIANTS[tally.box]))
        yield from _box_lines(tally, found.ratings.get(tally.box))
        if course := found.courses.get(tally.box):
            plot = renderers.rating_plot(course, theme)
            yield renderers.Picture(f"{tally.box}-rating.png", plot.data, plot.alt)
            caption = "-# " + tr("The rating, game by game. The star marks the best.")
            yield plot.alt if in_words else caption


def _events_won(found: Stats) -> list[str]:
    if not found.titles:
        return []
    won = trn("🏆 **{count} event won**", "🏆 **{count} events won**", len(found.titles))
    latest = [*map(typed_text, found.titles[:_TITLES]), *["…"] * (len(found.titles) > _TITLES)]
    return [" · ".join([won, *latest])]


def _against_the_computer(tallies: list[Tally]) -> list[str]:
    spelt = ([str(n), *(name for name in NAMED if NAMED[name] == n)] for n in LEVELS)
    levels = [(spellings[-1], *_record(tallies, *spellings)) for spellings in spelt]
    lines = [
        labelled(names.level(level), _won(wins, games)) for level, wins, games in levels if games
    ]
    return [tr("### Against the computer"), *lines] if lines else []


def _points_lost(found: Stats, title: str = N_("### Points lost")) -> list[str]:
    lines = [line for box, games in found.losses.items() for line in coaching.course(box, games)]
    return [tr(title), *lines] if lines else []


def _record(tallies: list[Tally], *against: str) -> tuple[int, int]:
    own = [tally for tally in tallies if tally.against in against]
    return sum(tally.wins for tally in own), sum(tally.games for tally in own)


def _won(wins: int, games: int) -> str:
    won = trn("{count} won", "{count} won", wins)
    lost = trn("{count} lost", "{count} lost", games - wins)
    return in_a_row([won, lost])


def _against(user: int, wins: int, games: int) -> str:
    return tr("Against {who}: {record}", who=names.readable(user), record=_won(wins, games))


def _box_lines(tally: Tally, rating: Rating | None) -> list[str]:
    record = [_won(tally.wins, tally.games)]
    if rating:
        record.append(tr("rating {rating}", rating=_rating(rating)))
    lines = [" · ".join(record)]
    if games := tally.played_out:
        average, best = tenths(tally.score_sum / games), tally.best or 0
        facts = [
            tr("Average score {average}, best {best}", average=average, best=names.number(best)),
            tr("{average} empty squares a game", average=tenths(tally.empty_sum / games)),
        ]
        if variants.load(tally.box).bonus_side:
            facts.append(tr("7×7 tile in {share}", share=percent(tally.tiles / games)))
        lines.append(" · ".join(facts))
    return lines


@command(
    patchwork, "history", N_("List past games, each with its replay and record"), rank=Rank.EXTRA
)
@app_commands.describe(player=N_("You, if left out"))
async def history(ctx: Context, player: discord.User | None = None) -> None:
    await history_page(ctx, controls.History(player.id if player else ctx.user, 0))


@on(controls.History, rank=Rank.EXTRA)
async def history_page(ctx: Context, click: controls.History) -> None:
    page = min(click.page, _LAST_PAGE)
    standings, span = ctx.services.standings, (page * _HISTORY_PAGE, _HISTORY_PAGE + 1)
    if ctx.server is None:
        found = await standings.private_history(ctx.user, click.user, *span)
        own = click.user == ctx.user
        title = (
            N_("## Your past games outside servers") if own else N_("## Your past games with {who}")
        )
    else:
        found = await standings.history(ctx.server, click.user, *span)
        title = N_("## Past games of {who}")
    reply = Page(tr(title, who=names.readable(click.user)), None if found else tr("None here yet."))
    todays = await standings.daily_attempt(ctx.user, daily.day_of(ctx.services.now()))
    for past in found[:_HISTORY_PAGE]:
        reply.add(_past(past), _past_controls(past.game_id, exportable=past.game_id != todays))
    await ctx.reply(
        reply.add(_pager(partial(controls.History, click.user), page, len(found) > _HISTORY_PAGE))
    )


def _past_controls(game_id: int, *, exportable: bool) -> Item:
    replay = button(
        trc("control", "Replay {number}", number=game_id), controls.Replay(game_id, 0, 0)
    )
    export = button(trc("control", "Export {number}", number=game_id), controls.Export(game_id))
    return action_row(replay, export) if exportable else action_row(replay)


def _past(past: PastGame) -> str:
    who = names.readable(past.opponent)
    if isinstance(past.opponent, Computer):
        who = f"{who} ({names.level(past.opponent.level)})"
    if past.winner is None or past.ending not in _DECIDED:
        outcome = tr("**No result** against {who}", who=who)
    elif past.corrected:
        won = past.winner == past.seat
        sentence = N_("**Won** against {who}") if won else N_("**Lost** against {who}")
        outcome = tr(sentence, who=who)
    else:
        score, theirs = names.number(past.score), names.number(past.opponent_score)
        sentence = _DECIDED[past.ending][past.winner != past.seat]
        outcome = tr(sentence, score=score, theirs=theirs, who=who)
    variant = tr(names.VARIANTS.get(past.variant, N_("damaged")))
    rated = tr("unrated")
    if past.rating_before is not None and past.rating_after is not None:
        rated = tr("rated, {change}", change=names.signed(past.rating_after - past.rating_before))
    elif past.rated:
        rated = tr("rated")
    facts = tr("Game {number}", number=past.game_id), variant, rated, names.when(past.ended_at, "D")
    corrected = [tr("corrected by an admin")] if past.corrected else []
    return f"{outcome}\n-# {' · '.join([*facts, *corrected])}"
