"""The leaderboard, a player's stats, and their past games."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.db.soundness import LARGEST_ID
from bot.features.ratings import pages
from bot.features.ratings.controls import (
    AskGameNumber,
    Box,
    ReplayByNumber,
    ShowHistory,
    ShowLeaderboard,
    ShowPrivateLeaderboard,
    ShowQueueLeaderboard,
    ShowStats,
)
from bot.features.ratings.pages import BOARD_PAGE
from bot.features.ratings.refusals import NotANumber
from bot.features.ratings.rules.standings import Rival
from bot.features.ratings.service import Standings
from bot.features.ratings.sheets import Section
from bot.front.context import Context
from bot.front.interactions.ranks import Rank
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.components import button
from bot.front.pages.controls import Replay
from bot.front.pages.page import Page
from bot.front.routing import choices, command, follow, on, patchwork
from bot.game.model.terms import PRIVATE_POOL, QUEUE_POOL
from bot.game.words import names
from engine import variants
from locales import N_, speaking, tr, trc

_HISTORY_PAGE = 4
_LAST_PAGE = 100_000
# Returns a title and the sections. It draws plots, so it is called off the event loop.
_Profile = Callable[[], tuple[str | None, list[Section]]]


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
    rated = await ctx.services.of(Standings).rated_boxes(server or QUEUE_POOL)
    return rated[0] if rated and usual not in rated else usual


@on(ShowLeaderboard, public=True, rank=Rank.EXTRA)
async def leaderboard_page(ctx: Context, click: ShowLeaderboard) -> None:
    await _leaderboard(ctx, ctx.server, click.box, click.page)


@on(ShowQueueLeaderboard, public=True, rank=Rank.EXTRA)
async def queue_leaderboard_page(ctx: Context, click: ShowQueueLeaderboard) -> None:
    await _leaderboard(ctx, None, click.box, click.page)


@on(ShowPrivateLeaderboard, rank=Rank.EXTRA)
async def private_leaderboard(ctx: Context, click: ShowPrivateLeaderboard) -> None:
    board = await _board(ctx, ctx.server, click.box, click.page, ShowPrivateLeaderboard)
    await ctx.reply(board.add(pages.way_back(ctx.user)), nicknames=ctx.server is not None)


async def _leaderboard(ctx: Context, server: int | None, which: Box, page: int) -> None:
    target = ShowLeaderboard if server else ShowQueueLeaderboard
    with speaking(await ctx.public_voice()):
        board = await _board(ctx, server, which, page, target)
        await ctx.reply(board, nicknames=server is not None)


async def _board(
    ctx: Context, server: int | None, which: Box, page: int, target: pages.BoardTarget
) -> Page:
    """Without a server, the queue's."""
    page = min(page, _LAST_PAGE)
    pool = server or QUEUE_POOL
    box = which.name.lower()
    standings = ctx.services.of(Standings)
    found = await standings.leaderboard(pool, box, page * BOARD_PAGE, BOARD_PAGE + 1)
    if page and not found:
        # The board has shrunk since this control was posted.
        return await _board(ctx, server, which, 0, target)
    others = [other for other in await standings.rated_boxes(pool) if other != box]
    return pages.leaderboard(found, server, which, page, others, target)


@command(patchwork, "stats", N_("Show a player's record, rating and past games"), rank=Rank.EXTRA)
@app_commands.describe(player=N_("You, if left out"))
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    await stats_page(ctx, ShowStats(player.id if player else ctx.user))


@on(ShowStats, rank=Rank.EXTRA)
async def stats_page(ctx: Context, click: ShowStats) -> None:
    if click.user > LARGEST_ID:
        raise UnknownControl
    if ctx.server is None:
        profile = await _private_profile(ctx, click.user)
    else:
        profile = await _profile(ctx, ctx.server, click.user)
    box = Box[(await _usual_box(ctx, ctx.server)).upper()]
    added = [await feature.add_to_profile(click.user, ctx.user) for feature in ctx.app.features]
    await ctx.draw(lambda: pages.stats(*profile(), [*filter(None, added)], click, box))


async def _profile(ctx: Context, server: int, user: int) -> _Profile:
    found = await ctx.services.of(Standings).stats(server, user, asker=ctx.user)
    theme = (await ctx.services.servers.settings(server)).theme
    honours = [await feature.honours(server, user) for feature in ctx.app.features]
    meetings = found.rivals or [Rival(ctx.user, *pages.record(found.tallies, str(ctx.user)))]

    def lay_out() -> tuple[str, list[Section]]:
        sections: list[Section] = [
            [*filter(None, honours)],
            *pages.boxes(found, theme),
            pages.rivals(meetings, N_("### Head to head")),
            pages.against_the_computer(found.tallies),
            pages.points_lost(found),
        ]
        if not any(sections):
            sections = [[tr("No finished games in this server yet."), pages.not_counted()]]
        return tr("## Stats for {who}", who=names.readable(user)), sections

    return lay_out


async def _private_profile(ctx: Context, user: int) -> _Profile:
    """Outside a server, all that one may know of someone else is the score between the two."""
    standings = ctx.services.of(Standings)
    own = user == ctx.user
    scores = await standings.running_scores(ctx.user, None if own else user)
    running = pages.rivals(scores, N_("### Your running scores, wherever you met"))
    if not own:
        return lambda: (None, [running or [tr("You two have finished no game yet.")]])
    private = await standings.stats(PRIVATE_POOL, user, user)
    queue = await standings.stats(QUEUE_POOL, user, user)
    theme = (await ctx.services.servers.settings(None)).theme

    def lay_out() -> tuple[str, list[Section]]:
        sections = [
            *pages.boxes(queue, theme, N_("### {variant}, in the queue")),
            *pages.boxes(private, theme, N_("### {variant}, with friends")),
            running,
            pages.against_the_computer(private.tallies),
            pages.points_lost(queue, N_("### Points lost, in the queue")),
            pages.points_lost(private),
        ]
        if not any(sections):
            sections = [[tr("No finished games yet."), pages.not_counted()]]
        return tr("## Your stats outside servers"), sections

    return lay_out


@on(ShowHistory, rank=Rank.EXTRA)
async def history_page(ctx: Context, click: ShowHistory) -> None:
    page = min(click.page, _LAST_PAGE)
    standings = ctx.services.of(Standings)
    span = (page * _HISTORY_PAGE, _HISTORY_PAGE + 1)
    if ctx.server is None:
        found = await standings.private_history(ctx.user, click.user, *span)
        title = N_("## Your past games with {who}")
        if click.user == ctx.user:
            title = N_("## Your past games outside servers")
    else:
        found = await standings.history(ctx.server, click.user, *span)
        title = N_("## Past games of {who}")
    reply = Page(tr(title, who=names.readable(click.user)), None if found else tr("None here yet."))
    secret = await standings.secret_among([past.game_id for past in found])
    for past in found[:_HISTORY_PAGE]:
        row = pages.past_controls(past.game_id, exportable=past.game_id not in secret)
        reply.add(pages.past_game(past), row)
    reply.add(pages.pager(partial(ShowHistory, click.user), page, len(found) > _HISTORY_PAGE))
    by_number = button(trc("control", "By number"), AskGameNumber())
    await ctx.reply(reply.add(pages.way_back(click.user, by_number)))


@on(AskGameNumber)
async def ask_game_number(ctx: Context, _: AskGameNumber) -> None:
    await ctx.ask(pages.game_number_form())


@on(ReplayByNumber, rank=Rank.EXTRA)
async def replay_by_number(ctx: Context, _: ReplayByNumber) -> None:
    game = ctx.answers.text("game").removeprefix("#")
    move = ctx.answers.text("move") or "0"
    if not (game.isdecimal() and move.isdecimal()):
        raise NotANumber
    await follow(ctx, Replay(int(game), 0, int(move)))
