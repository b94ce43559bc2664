"""The daily deal's messages: an attempt's result, the line that shares it, a server's ranking."""

import renderers
from bot.features.daily.controls import PlayDaily, ReviewDaily, ShareDaily
from bot.features.daily.rules import SEAT, AttemptResult, DailyDeal, Progress, Ranking
from bot.front.pages import controls, result
from bot.front.pages.components import GOOD, PRIMARY, Item, action_row, button, play_button
from bot.front.pages.listings import Listing
from bot.front.pages.page import Page
from bot.game.model.days import closes_at
from bot.game.model.game import Game
from bot.game.words import names
from locales import tr, trc, trn


def _deal_button() -> Item:
    return button(trc("control", "Today's deal"), PlayDaily(), GOOD)


def on_home(progress: Progress) -> Listing:
    """The button says what it is about, so a streak can have the line to itself."""
    if progress.done_today:
        return Listing(f"{_streak(progress.streak)} ✅", _deal_button())
    waits = _streak(progress.streak) if progress.streak else tr("**Today's deal** awaits")
    return Listing(waits, _deal_button())


def in_lobby(day: int) -> Listing:
    text = tr(
        "📅 **Today's deal** is the same for everyone. It closes {when}.",
        when=names.when(closes_at(day)),
    )
    return Listing(text, _deal_button())


def _against_par(standing: AttemptResult) -> str:
    assert standing.margin is not None
    margin = names.signed(standing.margin)
    return tr("Margin **{margin}** · par {par}", margin=margin, par=names.signed(standing.par))


def _place(standing: AttemptResult) -> str | None:
    here = standing.rank_in_server
    if (rank := standing.rank) is None:
        return None
    overall = tr("Rank **{place}** of {among}", place=rank.place, among=rank.among)
    if here is None or here == rank:
        return overall
    local = tr("**{place}** of {among} in this server", place=here.place, among=here.among)
    return f"{overall} · {local}"


def _streak(days: int) -> str:
    return trn("🔥 Streak: {count} day", "🔥 Streak: {count} days", days)


def introduction(dealt: DailyDeal) -> str:
    return tr(
        "Everyone gets this deal and this opponent, once, with no hints or takebacks. Par, the "
        "expert's margin, is **{par}**. The day closes {when}; until then, `/patchwork daily` "
        "brings the table back.",
        par=names.signed(dealt.par),
        when=names.when(closes_at(dealt.day)),
    )


def standing_told(standing: AttemptResult) -> list[str]:
    if standing.margin is None:
        return [tr("It wasn't played out, so it has no rank.")]
    place = _place(standing) or tr("It ended after the day closed, so it has no rank.")
    par = "-# " + tr("Par is the expert's margin in your seat.")
    return [_against_par(standing), place, _streak(standing.streak), par]


def result_page(game: Game, standing: AttemptResult, now: float) -> Page:
    page = Page(names.heading(game))
    closing = closes_at(standing.day)
    buttons = []
    others = []
    if game.history.effects and not game.history.damaged:
        page.add(renderers.result(game.position, game.winner, game.terms.theme))
        if now >= closing:
            buttons.append(button(trc("control", "Review"), controls.ShowReview(game.id)))
        buttons.append(button(trc("control", "Replay"), controls.Replay(game.id, 0, 0)))
    page.add(result.verdict(game), *standing_told(standing))
    if standing.margin is not None:
        buttons.insert(0, button(trc("control", "Share"), ShareDaily(game.id), PRIMARY))
    if now < closing:
        when = names.when(closing)
        page.add("-# " + tr("The review opens, and the next deal comes, {when}.", when=when))
    else:
        page.add(tr("A new deal is waiting."))
        others.append(_deal_button())
    if standing.played_the_day_before:
        label = trc("control", "Review the day before")
        others.append(button(label, ReviewDaily(standing.day - 1)))
    return page.extend(action_row(*row) for row in (buttons, others) if row)


def shared(standing: AttemptResult, user: int) -> Page:
    """It tells nothing of the patches or the moves."""
    played = tr("🧵 **{who}** played the daily deal", who=names.readable(user))
    title = f"{played}\n-# {names.day(standing.day)}"
    place = _place(standing)
    return Page(
        title, _against_par(standing), place, _streak(standing.streak), action_row(_deal_button())
    )


def ranking(found: Ranking) -> Page:
    best = [(each.place, quilt) for each, quilt in zip(found.leaders, found.quilts, strict=False)]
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
    review = button(trc("control", "My review"), ReviewDaily(found.day))
    return Page(
        tr("## The daily deal of {date}", date=names.day(found.day)),
        renderers.podium(best, SEAT, found.theme),
        *lines,
        f"-# {facts}",
        action_row(_deal_button(), review, play_button()),
    )
