"""An organiser's deeds, whether by command or by control. Most return the news to answer with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.db.errors import Repeated
from bot.features.tournaments import words
from bot.features.tournaments.feature import TournamentFeature, roles
from bot.features.tournaments.handlers import rights
from bot.features.tournaments.pages import board, outlook
from bot.features.tournaments.refusals import AlreadyDone
from bot.features.tournaments.rules.match import Ruling
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.organisers import Organisers, Wishes
from bot.front.context import Context
from bot.front.interactions.refusals import BlankText
from bot.front.pages.escaping import typed_text
from bot.game.model.days import Start
from bot.game.model.intent import Intent
from bot.game.words import names, typed
from locales import tr, trn


@asynccontextmanager
async def once(ctx: Context, key: int) -> AsyncIterator[Intent]:
    """All taps on a control with this key are one action, whichever process they reach."""
    try:
        yield replace(ctx.intent(), action=f"event:{key}")
    except Repeated:
        raise AlreadyDone from None


def _wake(ctx: Context, tournament: Tournament) -> None:
    ctx.app.feature(TournamentFeature).chores.wake(tournament.id)


async def read_start(ctx: Context, text: str) -> typed.Readings[Start]:
    assert ctx.server is not None
    zone = await ctx.services.of(Organisers).usual_zone(ctx.user, ctx.server)
    return typed.start(text, ctx.services.now(), zone)


def _check_name_and_role(ctx: Context, wishes: Wishes) -> None:
    assert ctx.interaction.guild is not None
    if not typed_text(wishes.name):
        raise BlankText
    if wishes.role is not None:
        roles.check(ctx.interaction.guild, wishes.role, ctx.user, ctx.venue.roles)


async def check(ctx: Context, intent: Intent, wishes: Wishes) -> None:
    """Refuse as `create` would."""
    _check_name_and_role(ctx, wishes)
    await ctx.services.of(Organisers).check(intent, rights.venue_in(ctx, intent.channel), wishes)


async def create(ctx: Context, intent: Intent, wishes: Wishes) -> Tournament:
    """In the intent's channel."""
    _check_name_and_role(ctx, wishes)
    venue = rights.venue_in(ctx, intent.channel)
    tournament = await ctx.services.of(Organisers).create(intent, venue, wishes)
    _wake(ctx, tournament)
    return tournament


async def start(ctx: Context, tournament: Tournament) -> str:
    begun = await ctx.services.of(Organisers).start(ctx.intent(), tournament)
    _wake(ctx, begun)
    players = len(begun.entrants)
    news = tr(
        "**{event}** has begun, with {players} players. It runs by itself now.",
        event=typed_text(begun.title),
        players=players,
    )
    return f"{news}\n📅 {outlook.for_entrants(begun.plan, players)}"


async def remove(ctx: Context, tournament: Tournament, user: int) -> str:
    rights.require_right_to_role(ctx, tournament)
    _wake(ctx, await ctx.services.of(Organisers).remove(ctx.intent(), tournament, user))
    title = typed_text(tournament.title)
    return tr("{who} is out of **{event}**.", who=names.readable(user), event=title)


async def postpone(ctx: Context, intent: Intent, tournament: Tournament, seconds: int) -> str:
    after = await ctx.services.of(Organisers).postpone(intent, tournament, seconds)
    _wake(ctx, after)
    return board.start_line(after)


async def extend(
    ctx: Context, intent: Intent, tournament: Tournament, seconds: int, user: int | None
) -> str:
    games = await ctx.services.of(Organisers).extend(intent, tournament, seconds, user)
    _wake(ctx, tournament)
    return trn(
        "The deadline in {count} game is put off by that much, and its table says so.",
        "The deadlines in {count} games are put off by that much, and their tables say so.",
        games,
    )


async def rule(
    ctx: Context,
    intent: Intent,
    tournament: Tournament,
    user: int,
    ruling: Ruling,
    round_: int | None,
) -> str:
    rights.require_right_to_role(ctx, tournament)
    after, match = await ctx.services.of(Organisers).rule(intent, tournament, user, ruling, round_)
    _wake(ctx, after)
    lines = [words.round_name(after, match.round), words.outcome(after, match)]
    if after.is_overtaken(match):
        lines.append(
            tr("The bracket has moved on, so the later matches stand as they were played.")
        )
    return "\n".join(lines)


async def cancel(ctx: Context, tournament: Tournament) -> str:
    _wake(ctx, await ctx.services.of(Organisers).cancel(ctx.intent(), tournament))
    return tr("**{event}** is cancelled.", event=typed_text(tournament.title))
