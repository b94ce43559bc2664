"""Finding a game: challenges, rematches, and the list of one's games."""

import discord
from discord import app_commands

from bot.front import controls
from bot.front.exchange import Exchange
from bot.front.page import Page
from bot.front.routing import choices, command, on, patchwork
from bot.front.upkeep import check_channel
from bot.sessions.game import Game
from bot.sessions.lobby import Terms, Venue
from bot.sessions.members import waits_for
from bot.sessions.refusals import Refusal, Why
from bot.store.rows import COMPUTER, NOBODY
from bot.words import names

DEFAULT_LEVEL = "casual"
_SEATS = {"me": 0, "opponent": 1}
_LISTED = 20


async def fit_venue(ask: Exchange) -> Venue:
    """The place, once it is sure that a game could be shown there."""
    venue = ask.venue
    settings = await ask.club.store.servers.settings(ask.guild)
    if lacking := ask.lacking(makes_threads=venue.needs_thread(settings)):
        raise Refusal(Why.MISSING_PERMISSIONS, names=lacking)
    return venue


async def start(ask: Exchange, terms: Terms) -> None:
    ask.spend(4)
    await ask.show(await ask.club.lobby.challenge(ask.intent(), await fit_venue(ask), terms))


@command(patchwork, "challenge", "Challenge someone to a game, or anyone who accepts")
@app_commands.describe(
    opponent="Leave out to let anyone accept",
    variant="Classic takes about 30 minutes, Express about 10",
    clock="Time for each turn",
    rated="Whether the game counts for ratings",
    suggestions="Whether the snuggest fits are offered first",
    first="Who starts; drawn at random unless you say",
)
@app_commands.choices(
    variant=choices(names.VARIANTS),
    clock=choices(names.CLOCKS),
    first=choices({"random": "Random", "me": "Me", "opponent": "My opponent"}),
)
async def challenge(
    ask: Exchange,
    opponent: discord.User | None = None,
    variant: str | None = None,
    clock: str | None = None,
    rated: bool | None = None,
    suggestions: bool | None = None,
    first: str | None = None,
) -> None:
    invited = opponent.id if opponent else NOBODY
    if opponent is not None and opponent.bot:
        if opponent != ask.interaction.client.user:
            raise Refusal(Why.BOT_CHALLENGE)
        invited = COMPUTER
    seat = _SEATS.get(first or "")
    await start(ask, Terms(invited, variant, clock, rated, suggestions, seat, DEFAULT_LEVEL))


@on(controls.Accept)
async def accept(ask: Exchange, click: controls.Accept) -> None:
    await ask.show(await ask.club.lobby.accept(ask.intent(click.game), await fit_venue(ask)))


@on(controls.Decline)
async def decline(ask: Exchange, click: controls.Decline) -> None:
    await ask.show(await ask.club.lobby.decline(ask.intent(click.game)))


@on(controls.Withdraw)
async def withdraw(ask: Exchange, click: controls.Withdraw) -> None:
    await ask.show(await ask.club.lobby.withdraw(ask.intent(click.game)))


@command(patchwork, "rematch", "Play this channel's last game again, with seats swapped")
async def rematch(ask: Exchange) -> None:
    await ask.show(await ask.club.lobby.rematch(ask.intent(), await fit_venue(ask)))


@on(controls.Rematch)
async def rematch_control(ask: Exchange, click: controls.Rematch) -> None:
    await ask.show(await ask.club.lobby.rematch(ask.intent(click.game), await fit_venue(ask)))


@command(patchwork, "games", "List your games in this server, those waiting for you first")
async def games(ask: Exchange) -> None:
    guild = ask.interaction.guild
    for game in await ask.club.members.games(ask.intent()):
        if guild is not None and guild.get_channel_or_thread(game.row.channel_id) is None:
            await check_channel(ask.stage, game.row.id, game.row.channel_id)
    own = await ask.club.members.games(ask.intent())
    page = Page("## Your games", *(_line(game, ask.user) for game in own[:_LISTED]))
    if len(own) > _LISTED:
        page.add(f"… and {len(own) - _LISTED} more.")
    if not own:
        page.add("None now. Start one with `/patchwork challenge` or `/patchwork solo`.")
    await ask.reply(page)


def _line(game: Game, user: int) -> str:
    row = game.row
    other = row.players[1 - row.players.index(user)]
    if not game.live:
        state = "**Challenge for you**" if waits_for(game, user) else "Your challenge"
    elif game.mover == user:
        state = "**Your turn**"
    else:
        state = "**Your answer**" if waits_for(game, user) else "Their turn"
    against = "anyone" if other == NOBODY else names.person(other, capital=False)
    return f"- {state} · [game {row.id}]({names.link(row)}) against {against}"
