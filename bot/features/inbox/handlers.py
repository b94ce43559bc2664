"""/patchwork games and Next game: a person's games in all places, shown to them alone."""

from contextlib import suppress

from bot.features.inbox.controls import ShowInbox
from bot.features.inbox.service import Inbox
from bot.front.context import Context
from bot.front.gateway.channels import check_channel
from bot.front.pages import controls
from bot.front.pages.components import GRAVE, action_row, button, close_button, link_button
from bot.front.pages.page import Page
from bot.front.pages.table import picture
from bot.front.routing import command, on, patchwork
from bot.game.model.days import day_of
from bot.game.model.game import Game
from bot.game.model.pace import Alarm
from bot.game.model.posts import Post, StoredGame, TableKind
from bot.game.model.seats import Open
from bot.game.words import names
from bot.game.words.refusals import REFUSED
from locales import N_, tr, trc, trn

_PAGE = 12


@command(patchwork, "games", N_("List your games everywhere, the most urgent first"))
async def games(ctx: Context) -> None:
    guild = ctx.interaction.guild
    for stored in await ctx.services.of(Inbox).of(ctx.user) if guild and ctx.server else ():
        channel = stored.tables[0].place.channel
        here = stored.game.scope.server == ctx.server
        if here and guild and guild.get_channel_or_thread(channel) is None:
            await check_channel(ctx.app, stored.game.id, channel)
    await inbox(ctx, ShowInbox(0))


@on(ShowInbox)
async def inbox(ctx: Context, click: ShowInbox) -> None:
    await ctx.reply(await _inbox(ctx, click.start, tr("## Your games")))


async def _inbox(ctx: Context, start: int, title: str) -> Page:
    own = await ctx.services.of(Inbox).of(ctx.user)
    start = start if start < len(own) else 0
    page = Page(title, *(f"- {_line(stored, ctx.user)}" for stored in own[start : start + _PAGE]))
    if not own:
        page.add(tr("None now. Start one with `/patchwork challenge`, `find` or `solo`."))
    buttons = []
    if len(own) > _PAGE:
        last = start + _PAGE >= len(own)
        label = trc("control", "First page") if last else trc("control", "Next page")
        buttons.append(button(label, ShowInbox(0 if last else start + _PAGE)))
    for stored in own:
        if stored.game.is_daily:
            date = names.day(day_of(stored.game.origin.at))
            label = trc("control", "Resume {date}", date=date)
            page.add(action_row(button(label, controls.Repost(stored.game.id))))
    for feature in ctx.app.features:
        if addition := await feature.in_inbox(ctx.user):
            line, control = addition
            page.add(line)
            buttons.append(control)
    return page.add(action_row(*buttons, close_button()))


@on(controls.NextGame)
async def next_game(ctx: Context, click: controls.NextGame) -> None:
    with suppress(*REFUSED):
        await ctx.note_arrival(await ctx.services.games.find(ctx.intent(click.game)))
    waiting = await ctx.services.of(Inbox).waiting_for(ctx.user, besides=click.game)
    if not waiting:
        await ctx.reply(await _inbox(ctx, 0, tr("**No other game waits for you.**")))
    elif _can_be_shown(ctx, _table(waiting[0], ctx.user)):
        ctx.spend(4)
        change = await ctx.services.posts.repost(ctx.intent(waiting[0].game.id))
        await ctx.show(change, anew=True)
    else:
        await ctx.draw(lambda: _next(waiting[0], ctx.user, len(waiting) - 1))


def _can_be_shown(ctx: Context, table: Post) -> bool:
    is_here = table.place.channel == ctx.channel and ctx.server is None
    return is_here or table.place.kind is TableKind.PRIVATE


def _next(stored: StoredGame, user: int, more: int) -> Page:
    game = stored.game
    page = Page()
    if game.live and not game.history.damaged:
        page.add(names.heading(game), picture(game))
    page.add(_line(stored, user))
    if more:
        page.add("-# " + trn("{count} more waits for you.", "{count} more wait for you.", more))
    go = link_button(trc("control", "Go there"), names.link(_table(stored, user)))
    everything = button(trc("control", "All games"), ShowInbox(0))
    if not game.live and game.scope.server is None:
        # It may stand in a chat that they can't open.
        page.add(action_row(button(trc("control", "Decline"), controls.Decline(game.id), GRAVE)))
    return page.add(action_row(go, everything, close_button()))


def _table(stored: StoredGame, user: int) -> Post:
    return stored.table_of(stored.game.seat_of(user))


def _line(stored: StoredGame, user: int) -> str:
    game = stored.game
    table = _table(stored, user)
    if game.is_daily:
        return f"{_state(game, user)} · {names.terms(game)}"
    other = game.seats[1 - game.users.index(user)]
    link = names.link(table)
    if other == Open():
        which = tr("[game {number}]({link}) against anyone", number=game.id, link=link)
    else:
        who = names.readable(other)
        which = tr("[game {number}]({link}) against {who}", number=game.id, link=link, who=who)
    where = tr("in a chat") if not table.place.can_post else tr("in direct messages")
    where = f"<#{table.place.channel}>" if table.place.server else where
    return " · ".join(filter(None, [_state(game, user), _deadline(game), which, where]))


def _state(game: Game, user: int) -> str:
    if not game.live:
        return tr("**Challenge for you**") if game.waits_for(user) else tr("Your challenge")
    if game.history.damaged:
        return tr("**Damaged**, so `/patchwork abort` it")
    if not game.waits_for(user):
        return tr("Paused") if game.clock.paused else tr("Their turn")
    to_move = game.mover == user and not game.clock.paused
    if game.expects(user) and not to_move:
        return tr("**Say that you are here**")
    return tr("**Your turn**") if to_move else tr("**Your answer**")


def _deadline(game: Game) -> str | None:
    if game.late:
        return tr("⌛ time is up")
    if game.clock.rung is Alarm.IDLE:
        return tr("closes {when}", when=names.when(game.clock.date_of(Alarm.CLOSE)))
    deadline = game.clock.deadline
    return None if deadline is None or game.clock.stalled else f"⏳ {names.when(deadline)}"
