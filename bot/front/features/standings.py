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
from locales import N_, tr, trc, trn

_BOARD_PAGE, _HISTORY_PAGE, _LAST_PAGE = 10, 5, 100_000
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


@command(patchwork, "leaderboard", N_("Show this server's ratings"), public=True)
@app_commands.describe(variant=N_("Classic and Express are rated apart"))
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
        f"**{rank}.** {names.readable(entry.user_id)} {_rating(entry)} · "
        + trn("{count} game", "{count} games", entry.games)
        for rank, entry in enumerate(found[:_BOARD_PAGE], start + 1)
    ]
    await ctx.reply(
        Page(
            tr("## Leaderboard: {variant}", variant=tr(names.VARIANTS[box])),
            *(lines or [tr("No rated games yet. Start one with `/patchwork challenge`.")]),
            trn(
                "-# A rating is provisional for its first game.",
                "-# A rating is provisional for its first {count} games.",
                PROVISIONAL_BELOW,
            ),
            _pager(partial(controls.Leaderboard, click.box), page, len(found) > _BOARD_PAGE),
        )
    )


@command(patchwork, "stats", N_("Show a player's record, scores and rating"))
@app_commands.describe(player=N_("You, if left out"))
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    found = await ctx.services.standings.stats(ctx.server, user, asker=ctx.user)
    tallies, theme = found.tallies, (await ctx.services.servers.settings(ctx.server)).theme

    def lay_out() -> Page:
        page = Page(tr("## Stats for {who}", who=names.readable(user)))
        for tally in sorted((t for t in tallies if t.against == PEOPLE), key=lambda t: t.box):
            page.add(*_box_lines(tally, found.ratings.get(tally.box)))
            if course := found.courses.get(tally.box):
                plot = renderers.rating_plot(course, theme)
                page.add(renderers.Picture(f"{tally.box}-rating.png", plot.data, plot.alt))
                page.add("-# " + tr("The rating, game by game. The star marks the best."))
        meetings = found.rivals or [Rival(ctx.user, *_record(tallies, str(ctx.user)))]
        if lines := [_against(*rival) for rival in meetings if rival.games]:
            page.add(tr("### Head to head"), *lines)
        levels = [(level, *_record(tallies, level)) for level in LEVELS]
        if lines := [f"{names.level(level)}: {_won(w, g)}" for level, w, g in levels if g]:
            page.add(tr("### Against the computer"), *lines)
        return page.add(None if tallies else tr("No finished games in this server yet."))

    await ctx.draw(lay_out)


def _record(tallies: list[Tally], against: str) -> tuple[int, int]:
    own = [tally for tally in tallies if tally.against == against]
    return sum(tally.wins for tally in own), sum(tally.games for tally in own)


def _won(wins: int, games: int) -> str:
    won = trn("{count} won", "{count} won", wins)
    lost = trn("{count} lost", "{count} lost", games - wins)
    return f"{won}, {lost}"


def _against(user: int, wins: int, games: int) -> str:
    return tr("Against {who}: {record}", who=names.readable(user), record=_won(wins, games))


def _box_lines(tally: Tally, rating: Rating | None) -> list[str]:
    record = [_won(tally.wins, tally.games)]
    if rating:
        record.append(tr("rating {rating}", rating=_rating(rating)))
    lines = [f"### {tr(names.VARIANTS[tally.box])}", " · ".join(record)]
    if games := tally.played_out:
        average, best = f"{tally.score_sum / games:.1f}".replace("-", "−"), tally.best or 0
        facts = [
            tr("Average score {average}, best {best}", average=average, best=names.number(best)),
            tr("{average} empty squares a game", average=format(tally.empty_sum / games, ".1f")),
        ]
        if variants.load(tally.box).bonus_side:
            facts.append(tr("7×7 tile in {share}", share=format(tally.tiles / games, ".0%")))
        lines.append(" · ".join(facts))
    return lines


@command(patchwork, "history", N_("List past games, each with its replay and record"))
@app_commands.describe(player=N_("You, if left out"))
async def history(ctx: Context, player: discord.User | None = None) -> None:
    await history_page(ctx, controls.History(player.id if player else ctx.user, 0))


@on(controls.History)
async def history_page(ctx: Context, click: controls.History) -> None:
    page = min(click.page, _LAST_PAGE)
    found = await ctx.services.standings.history(
        ctx.server, click.user, page * _HISTORY_PAGE, _HISTORY_PAGE + 1
    )
    reply = Page(
        tr("## Past games of {who}", who=names.readable(click.user)),
        None if found else tr("None here yet."),
    )
    for past in found[:_HISTORY_PAGE]:
        reply.add(
            _past(past),
            action_row(
                button(
                    trc("control", "Replay {number}", number=past.game_id),
                    controls.Replay(past.game_id, 0, 0),
                ),
                button(
                    trc("control", "Export {number}", number=past.game_id),
                    controls.Export(past.game_id),
                ),
            ),
        )
    await ctx.reply(
        reply.add(_pager(partial(controls.History, click.user), page, len(found) > _HISTORY_PAGE))
    )


def _past(past: PastGame) -> str:
    who = names.readable(past.opponent)
    if isinstance(past.opponent, Computer):
        who = f"{who} ({names.level(past.opponent.level)})"
    if past.winner is None or past.ending not in _DECIDED:
        outcome = tr("**No result** against {who}", who=who)
    else:
        score, theirs = names.number(past.score), names.number(past.opponent_score)
        sentence = _DECIDED[past.ending][past.winner != past.seat]
        outcome = tr(sentence, score=score, theirs=theirs, who=who)
    variant = tr(names.VARIANTS.get(past.variant, N_("damaged")))
    facts = tr("Game {number}", number=past.game_id), variant, names.when(past.ended_at, "D")
    return f"{outcome}\n-# {' · '.join(facts)}"
