"""The daily deal's messages: an attempt's result, the line that shares it, a server's ranking."""

import renderers
from bot.front import controls
from bot.front.components import GOOD, PRIMARY, Item, action_row, button
from bot.front.layouts import final
from bot.front.page import Page
from bot.model import daily
from bot.model.daily import DailyDeal, Rank, Ranking, Standing
from bot.model.game import Game
from bot.words import names
from locales import tr, trc, trn


def _play_button() -> Item:
    return button(trc("control", "Play"), controls.PlayDaily(), GOOD)


def _against_par(standing: Standing) -> str:
    assert standing.margin is not None
    return tr(
        "Margin **{margin}** · par {par}",
        margin=names.signed(standing.margin),
        par=names.signed(standing.par),
    )


def _place(rank: Rank | None, here: Rank | None) -> str | None:
    if rank is None:
        return None
    overall = tr("Rank **{place}** of {among}", place=rank.place, among=rank.among)
    if here is None or here == rank:
        return overall
    local = tr("**{place}** of {among} in this server", place=here.place, among=here.among)
    return f"{overall} · {local}"


def _streak(standing: Standing) -> str:
    return trn("🔥 Streak: {count} day", "🔥 Streak: {count} days", standing.streak)


def rules(dealt: DailyDeal) -> str:
    return tr(
        "Everyone gets this deal and this opponent, once, with no hints or takebacks. Par, the "
        "expert's margin, is **{par}**. The day closes {when}; until then, `/patchwork daily` "
        "brings the table back.",
        par=names.signed(dealt.par),
        when=names.when(daily.closes_at(dealt.day)),
    )


def result(game: Game, standing: Standing, now: float) -> Page:
    page, closing = Page(names.heading(game)), daily.closes_at(standing.day)
    buttons, others = [], []
    if game.history.effects and not game.history.damaged:
        page.add(renderers.result(game.position, game.winner, game.terms.theme))
        if now >= closing:
            buttons.append(button(trc("control", "Review"), controls.Review(game.id)))
        buttons.append(button(trc("control", "Replay"), controls.Replay(game.id, 0, 0)))
    page.add(final.verdict(game))
    if standing.margin is None:
        page.add(tr("It wasn't played out, so it has no rank."))
    else:
        late = tr("It ended after the day closed, so it has no rank.")
        place = _place(standing.rank, standing.rank_in_server) or late
        page.add(_against_par(standing), place, _streak(standing))
        page.add("-# " + tr("Par is the expert's margin in your seat."))
        buttons.insert(0, button(trc("control", "Share"), controls.ShareDaily(game.id), PRIMARY))
    if now < closing:
        when = names.when(closing)
        page.add("-# " + tr("The review opens, and the next deal comes, {when}.", when=when))
    else:
        page.add(tr("A new deal is waiting."))
        others.append(_play_button())
    if standing.played_the_day_before:
        label = trc("control", "Review the day before")
        others.append(button(label, controls.ReviewDaily(standing.day - 1)))
    return page.extend(action_row(*row) for row in (buttons, others) if row)


def shared(standing: Standing, user: int) -> Page:
    """It tells nothing of the patches or the moves."""
    played = tr("🧵 **{who}** played the daily deal", who=names.readable(user))
    title = f"{played}\n-# {names.day(standing.day)}"
    place = _place(standing.rank, standing.rank_in_server)
    return Page(title, _against_par(standing), place, _streak(standing), action_row(_play_button()))


def ranking(found: Ranking) -> Page:
    best = [(entry.place, quilt) for entry, quilt in zip(found.leaders, found.quilts, strict=False)]
    lines = (
        f"**{entry.place}.** {names.readable(entry.user_id)} {names.signed(entry.margin)}"
        for entry in found.leaders
    )
    facts = trn(
        "Par was {par}, and {count} player here finished.",
        "Par was {par}, and {count} players here finished.",
        found.players,
        par=names.signed(found.par),
    )
    review = button(trc("control", "My review"), controls.ReviewDaily(found.day))
    return Page(
        tr("## The daily deal of {date}", date=names.day(found.day)),
        renderers.podium(best, daily.SEAT, found.theme),
        *lines,
        f"-# {facts}",
        tr("**Play** opens today's deal, for your eyes only."),
        action_row(_play_button(), review),
    )
