"""Manage: an organiser's panel. A deed goes from a form to a question, and then to `deeds`."""

from bot.features.tournaments import controls, words
from bot.features.tournaments.handlers import deeds, rights
from bot.features.tournaments.handlers.exporting import send_export
from bot.features.tournaments.pages import kept, managing, managing_forms
from bot.features.tournaments.refusals import NotARound
from bot.features.tournaments.rules.match import Ruling
from bot.features.tournaments.rules.tournament import Tournament
from bot.features.tournaments.service.tournaments import Tournaments
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.components import MENU_LIMIT
from bot.front.pages.controls import ListEvents
from bot.front.posting.display_names import Spellings
from bot.front.routing import on
from bot.game.model.days import LONGEST_SPAN
from bot.game.model.pace import DAY
from bot.game.words import typed
from bot.game.words.refusals import Refusal

_NAMES_WITHIN = 0.4  # seconds, since a form can't be sent late


async def _managed(ctx: Context, click: controls.OfTournament) -> Tournament:
    await rights.require_organiser(ctx)
    return await ctx.services.of(Tournaments).find(ctx.intent(), click.tournament)


async def _decided(ctx: Context, click: controls.OfTournament) -> Tournament:
    """As `_managed`, on the way to a deed that can pick the champion."""
    tournament = await _managed(ctx, click)
    rights.require_right_to_role(ctx, tournament)
    return tournament


async def _show_panel(ctx: Context, click: controls.OfTournament, news: str | None = None) -> None:
    tournament = await _managed(ctx, click)
    may_pick = rights.may_pick_champion(ctx, tournament)
    await ctx.reply(managing.panel(tournament, news, may_pick_champion=may_pick))


on(controls.Manage)(_show_panel)


@on(ListEvents)
async def list_events(ctx: Context, _: ListEvents) -> None:
    guild = await rights.require_organiser(ctx)
    listed = await ctx.services.of(Tournaments).listed(guild.id)
    await ctx.reply(managing.events([e for e in listed if venues.sees(ctx.interaction, e.channel)]))


async def _named(ctx: Context, tournament: Tournament, users: list[int]) -> Spellings | None:
    """None if they are too many for a menu, or a name can't be had in time."""
    if len(users) > MENU_LIMIT:
        return None
    found = await ctx.app.display_names.spellings(tournament.server, users, _NAMES_WITHIN)
    return found if len(found) == len(users) else None


def _player(ctx: Context) -> int:
    """Of a form that requires one."""
    if not (user := ctx.answers.id("player")):
        raise UnknownControl
    return user


@on(controls.AskStart)
async def ask_start(ctx: Context, click: controls.AskStart) -> None:
    tournament = await _managed(ctx, click)
    tournament.check_can_start()
    await ctx.reply(managing.start_question(tournament))


@on(controls.ConfirmStart)
async def start(ctx: Context, click: controls.ConfirmStart) -> None:
    await _show_panel(ctx, click, await deeds.start(ctx, await _managed(ctx, click)))


@on(controls.AskExtension)
async def ask_extension(ctx: Context, click: controls.AskExtension) -> None:
    tournament = await _managed(ctx, click)
    tournament.check_open()
    under_way = (match for match in tournament.open_matches if match.live_leg)
    playing = [user for match in under_way for user in tournament.users_of(match)]
    players = await _named(ctx, tournament, playing)
    time = kept.time_on(ctx.interaction.message)
    await ctx.ask(managing_forms.extension(tournament, players, click.user, time))


@on(controls.ExtensionChosen)
async def extension_chosen(ctx: Context, click: controls.ExtensionChosen) -> None:
    tournament = await _managed(ctx, click)
    time = ctx.answers.text("time")[: kept.LONGEST_TIME]
    user = ctx.answers.id("player") or None
    try:
        lengths = typed.span(time).found
        if not tournament.signing_up:
            tournament.legs_to_extend(user)
    except Refusal as refusal:
        form = controls.AskExtension(tournament.id, user or 0)
        page = managing.refused(tournament, refusal, form, time)
    else:
        page = managing.extension_question(tournament, user, time, lengths, ctx.interaction.id)
    await ctx.reply(page)


def _checked(seconds: int) -> int:
    if not 0 < seconds <= LONGEST_SPAN * DAY:
        raise UnknownControl
    return seconds


@on(controls.ConfirmPostponement)
async def postpone(ctx: Context, click: controls.ConfirmPostponement) -> None:
    tournament = await _managed(ctx, click)
    async with deeds.once(ctx, click.key) as intent:
        news = await deeds.postpone(ctx, intent, tournament, _checked(click.seconds))
    await _show_panel(ctx, click, news)


@on(controls.ConfirmExtension)
async def extend(ctx: Context, click: controls.ConfirmExtension) -> None:
    tournament = await _managed(ctx, click)
    seconds = _checked(click.seconds)
    async with deeds.once(ctx, click.key) as intent:
        news = await deeds.extend(ctx, intent, tournament, seconds, click.user or None)
    await _show_panel(ctx, click, news)


@on(controls.AskRemoval)
async def ask_removal(ctx: Context, click: controls.AskRemoval) -> None:
    tournament = await _decided(ctx, click)
    tournament.check_open()
    players = await _named(ctx, tournament, tournament.contenders)
    await ctx.ask(managing_forms.removal(tournament, players))


@on(controls.RemovalChosen)
async def removal_chosen(ctx: Context, click: controls.RemovalChosen) -> None:
    tournament = await _decided(ctx, click)
    user = _player(ctx)
    tournament.entered(user)
    await ctx.reply(managing.removal_question(tournament, user))


@on(controls.ConfirmRemoval)
async def remove(ctx: Context, click: controls.ConfirmRemoval) -> None:
    await _show_panel(ctx, click, await deeds.remove(ctx, await _managed(ctx, click), click.user))


@on(controls.AskRuling)
async def ask_ruling(ctx: Context, click: controls.AskRuling) -> None:
    tournament = await _decided(ctx, click)
    entered = [each.user_id for each in tournament.entrants if each.user_id]
    await ctx.ask(managing_forms.ruling(tournament, await _named(ctx, tournament, entered), click))


@on(controls.RulingChosen)
async def ruling_chosen(ctx: Context, click: controls.RulingChosen) -> None:
    tournament = await _decided(ctx, click)
    user = _player(ctx)
    if (result := ctx.answers.choice("result", words.RULINGS)) is None:
        raise UnknownControl
    ruling = Ruling[result.upper()]
    typed_round = ctx.answers.text("round")[:3]
    round_ = int(typed_round) if typed_round.isdecimal() else 0
    try:
        if typed_round and not 0 < round_ <= tournament.round:
            raise NotARound(last=tournament.round)
        match = tournament.match_played_by(user, round_ or None)
        ruled = tournament.ruled_for(user, match.number, ruling)
    except Refusal as refusal:
        form = controls.AskRuling(tournament.id, user, ruling, round_)
        page = managing.refused(tournament, refusal, form)
    else:
        # It names the round, since their latest match may be another by the time of the tap.
        deed = controls.ConfirmRuling(tournament.id, ctx.interaction.id, user, ruling, match.round)
        page = managing.ruling_question(ruled, ruled.matches[match.number], deed)
    await ctx.reply(page)


@on(controls.ConfirmRuling)
async def rule(ctx: Context, click: controls.ConfirmRuling) -> None:
    tournament = await _managed(ctx, click)
    async with deeds.once(ctx, click.key) as intent:
        news = await deeds.rule(ctx, intent, tournament, click.user, click.ruling, click.round)
    await _show_panel(ctx, click, news)


@on(controls.AskCancel)
async def ask_cancel(ctx: Context, click: controls.AskCancel) -> None:
    tournament = await _managed(ctx, click)
    tournament.check_open()
    await ctx.reply(managing.cancel_question(tournament))


@on(controls.ConfirmCancel)
async def cancel(ctx: Context, click: controls.ConfirmCancel) -> None:
    await _show_panel(ctx, click, await deeds.cancel(ctx, await _managed(ctx, click)))


@on(controls.ExportEvent)
async def export(ctx: Context, click: controls.ExportEvent) -> None:
    await send_export(ctx, await _managed(ctx, click))
