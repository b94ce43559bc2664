"""The leaderboard, a player's stats, and their history."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

import renderers
from bot.front import controls
from bot.front.components import Item, action_row, button
from bot.front.context import Context
from bot.front.controls import Box, Control
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.model.outcome import Ending
from bot.model.seats import Computer
from bot.model.standings import PEOPLE, PROVISIONAL_BELOW, PastGame, Rating, Rival, Tally
from bot.words import names
from engine import variants
from engine.search.answers import LEVELS

_BOARD_PAGE, _HISTORY_PAGE, _LAST_PAGE = 10, 5, 100_000


def _pager(target: Callable[[int], Control], page: int, more: bool) -> Item | None:
    if not page and not more:
        return None
    return action_row(
        button("Previous", target(max(0, page - 1)), enabled=page > 0),
        button("Next", target(page + 1), enabled=more),
    )


def _rating(entry: Rating) -> str:
    return f"**{entry.rating}**{' (provisional)' * entry.provisional}"


@command(patchwork, "leaderboard", "Show this server's ratings", public=True)
@app_commands.describe(variant="Classic and Express are rated apart")
@app_commands.choices(variant=choices(names.VARIANTS))
async def leaderboard(ctx: Context, variant: str | None = None) -> None:
    variant = variant or (await ctx.services.servers.settings(ctx.server)).variant
    await leaderboard_page(ctx, controls.Leaderboard(Box[variants.load(variant).box.upper()], 0))


@on(controls.Leaderboard, public=True)
async def leaderboard_page(ctx: Context, click: controls.Leaderboard) -> None:
    page = min(click.page, _LAST_PAGE)
    box, start = click.box.name.lower(), page * _BOARD_PAGE
    found = await ctx.services.standings.leaderboard(ctx.server, box, start, _BOARD_PAGE + 1)
    lines = [
        f"**{rank}.** {names.person(entry.user_id)} {_rating(entry)} · "
        f"{names.amount(entry.games, 'game')}"
        for rank, entry in enumerate(found[:_BOARD_PAGE], start + 1)
    ]
    await ctx.reply(
        Page(
            f"## Leaderboard: {box.title()}",
            *(lines or ["No rated games yet. Start one with `/patchwork challenge`."]),
            f"-# A rating is provisional for its first {PROVISIONAL_BELOW} games.",
            _pager(partial(controls.Leaderboard, click.box), page, len(found) > _BOARD_PAGE),
        )
    )


@command(patchwork, "stats", "Show a player's record, scores and rating")
@app_commands.describe(player="You, if left out")
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    found = await ctx.services.standings.stats(ctx.server, user, asker=ctx.user)
    tallies, theme = found.tallies, (await ctx.services.servers.settings(ctx.server)).theme

    def lay_out() -> Page:
        page = Page(f"## Stats for {names.person(user)}")
        for tally in sorted((t for t in tallies if t.against == PEOPLE), key=lambda t: t.box):
            page.add(*_box_lines(tally, found.ratings.get(tally.box)))
            if course := found.courses.get(tally.box):
                plot = renderers.rating_plot(course, theme)
                page.add(renderers.Picture(f"{tally.box}-rating.png", plot.data, plot.alt))
        meetings = found.rivals or [Rival(ctx.user, *_record(tallies, str(ctx.user)))]
        if lines := [f"{names.person(u)}: {_won(w, g)}" for u, w, g in meetings if g]:
            page.add("### Head to head", *(f"Against {line}" for line in lines))
        levels = [(level, *_record(tallies, level)) for level in LEVELS]
        if lines := [f"{level.title()}: {_won(w, g)}" for level, w, g in levels if g]:
            page.add("### Against the computer", *lines)
        return page.add(None if tallies else "No finished games in this server yet.")

    await ctx.draw(lay_out)


def _record(tallies: list[Tally], against: str) -> tuple[int, int]:
    own = [tally for tally in tallies if tally.against == against]
    return sum(tally.wins for tally in own), sum(tally.games for tally in own)


def _won(wins: int, games: int) -> str:
    return f"{wins} won, {games - wins} lost"


def _box_lines(tally: Tally, rating: Rating | None) -> list[str]:
    rated = f" · rating {_rating(rating)}" if rating else ""
    lines = [f"### {tally.box.title()}", f"{_won(tally.wins, tally.games)}{rated}"]
    if games := tally.played_out:
        tiles = f" · 7×7 tile in {tally.tiles / games:.0%}" * bool(
            variants.load(tally.box).bonus_side
        )
        scores = f"Average score {tally.score_sum / games:.1f}, best {tally.best}".replace("-", "−")
        lines.append(f"{scores} · {tally.empty_sum / games:.1f} empty squares a game{tiles}")
    return lines


@command(patchwork, "history", "List past games, each with its replay and record")
@app_commands.describe(player="You, if left out")
async def history(ctx: Context, player: discord.User | None = None) -> None:
    await history_page(ctx, controls.History(player.id if player else ctx.user, 0))


@on(controls.History)
async def history_page(ctx: Context, click: controls.History) -> None:
    page = min(click.page, _LAST_PAGE)
    found = await ctx.services.standings.history(
        ctx.server, click.user, page * _HISTORY_PAGE, _HISTORY_PAGE + 1
    )
    reply = Page(
        f"## Past games of {names.person(click.user)}", None if found else "None here yet."
    )
    for past in found[:_HISTORY_PAGE]:
        reply.add(
            _past(past),
            action_row(
                button(f"Replay {past.game_id}", controls.Replay(past.game_id, 0, 0)),
                button(f"Export {past.game_id}", controls.Export(past.game_id)),
            ),
        )
    await ctx.reply(
        reply.add(_pager(partial(controls.History, click.user), page, len(found) > _HISTORY_PAGE))
    )


def _past(past: PastGame) -> str:
    outcome = {None: "No result", past.seat: "Won"}.get(past.winner, "Lost")
    how = {
        Ending.PLAYED: f" {names.number(past.score)} to {names.number(past.opponent_score)}",
        Ending.RESIGNED: " by resignation",
        Ending.TIME: " on time",
    }.get(past.ending, "")
    other = names.person(past.opponent)
    against = f"{other} ({past.opponent.level})" if isinstance(past.opponent, Computer) else other
    return (
        f"**{outcome}{how}** against {against}\n"
        f"-# Game {past.game_id} · {names.VARIANTS.get(past.variant, 'damaged')} · "
        f"{names.when(past.ended_at, 'D')}"
    )
