"""An ended game's message, and its notice in the results channel."""

from collections.abc import Iterator

import renderers
from bot.front.pages import controls
from bot.front.pages.components import GOOD, PRIMARY, action_row, button, home_button
from bot.front.pages.decorations import Decorations
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Body, Page, plain
from bot.front.pages.table import next_game_button
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.model.posts import Place, Post
from bot.game.model.seats import Forgotten
from bot.game.words import names, spoken, story
from bot.game.words.text_mode import in_words
from engine.search.levels import SPELLINGS, next_level, number_of
from locales import N_, labelled, listed, tr, trc, trn

_NO_WINNER = {
    Ending.ADMIN: N_("**An admin ended the game.** Nobody wins; unrated."),
    Ending.ABANDONED: N_("**The game was abandoned**, since nobody moved. Nobody wins; unrated."),
    Ending.NO_CHANNEL: N_("**The game lost its channel.** Nobody wins; unrated."),
    Ending.NO_THREAD: N_("**The game could not begin:** Discord refused a thread."),
    Ending.NO_SHOW: N_("**The game is called off**, since {who} didn't show up. It is unrated."),
    Ending.SEASON_OVER: N_(
        "**The season is over**, and nobody scores for this unfinished match. It is unrated."
    ),
    Ending.OVERTAKEN: N_(
        "**The game is called off**, since its event was cancelled, a player is out of it, or a "
        "result was changed. It is unrated."
    ),
}
_LAST_MOVES = 2
_ABORTED = N_("**The game was aborted.** Nobody wins; unrated.")


def verdict(game: Game) -> str:
    assert game.outcome is not None
    position = game.position
    ending = game.outcome.ending
    seat = game.winner
    mover = names.player(game, position.mover)
    if game.outcome.correction and seat is None:
        return tr("**An admin has voided this game.** Nobody wins; unrated.")
    if ending is Ending.NO_SHOW and game.in_tournament and not game.outcome.correction:
        return tr(
            "**Nobody wins:** {who} ran out of time, and {other} never showed up. Both have missed "
            "the match. It is unrated.",
            who=mover,
            other=names.player(game, 1 - position.mover),
        )
    if seat is None:
        return tr(_NO_WINNER.get(ending, _ABORTED), who=mover)
    winner = names.player(game, seat)
    loser = names.player(game, 1 - seat)
    if game.outcome.correction:
        return tr("🏆 **{winner} wins**, by an admin's correction.", winner=winner)
    if ending is Ending.RESIGNED:
        return tr("🏆 **{winner} wins**. {loser} resigned.", winner=winner, loser=loser)
    if ending is Ending.SEASON_OVER:
        return tr(
            "🏆 **{winner} wins**. The season is over, and {loser} had less time left. It is "
            "unrated.",
            winner=winner,
            loser=loser,
        )
    if ending is Ending.TIME:
        return tr("🏆 **{winner} wins**. {loser} ran out of time.", winner=winner, loser=loser)
    if lead := position.score(seat) - position.score(1 - seat):
        return trn(
            "🏆 **{winner} wins** by {count} point.",
            "🏆 **{winner} wins** by {count} points.",
            lead,
            winner=winner,
        )
    return tr("🏆 **{winner} wins** the tie, by finishing first.", winner=winner)


def _reason(game: Game) -> str | None:
    if game.outcome is None or game.outcome.correction is None:
        return None
    return tr("Reason: {reason}", reason=typed_text(game.outcome.correction.reason))


def correction(game: Game, table: Post) -> Body:
    """As plain text, so that it has a push notification."""
    people = [user for user in game.users if user]
    news = tr(
        "{who}: the result of [game {number}]({link}) has been corrected.",
        who=listed(map(names.person, people)),
        number=game.id,
        link=names.link(table),
    )
    return plain("\n".join([news, verdict(game), _reason(game) or ""])).pinging(people)


def can_be_replayed(game: Game) -> bool:
    return bool(game.history.effects) and not game.history.damaged


def _summary(game: Game, added: Decorations, *parts: str | None) -> Page:
    page = Page(names.heading(game), added.subtitle)
    if can_be_replayed(game):
        page.add(renderers.result(game.position, game.winner, game.terms.theme))
        if not game.position.finished:
            page.add("-# " + tr("Under each quilt: buttons, income and empty squares."))
    return page.add(*parts, *told(game, added))


def told(game: Game, added: Decorations) -> Iterator[str]:
    """Yield who has won and why, and then each player's figures."""
    yield from filter(None, [verdict(game), _reason(game)])
    if game.terms.rated and game.winner is not None and not game.history.both_moved:
        yield "-# " + tr("It is unrated, since it ended before both had moved.")
    for seat in (0, 1):
        who = names.player(game, seat)
        facts = [story.score_sum(game.position, seat)] if game.position.finished else []
        if seat in added.facts:
            facts.append(added.facts[seat])
        if facts:
            yield labelled(who, " · ".join(facts))


def level_to_try(game: Game) -> int | None:
    """After a solo game that shows how the player fares; 0 for the same level."""
    if game.level not in SPELLINGS or game.winner is None or game.history.given:
        return None
    if game.terms.evened:
        return None  # a rematch finds the level
    level = number_of(game.level)
    position = game.position
    lead = abs(position.score(0) - position.score(1))
    close = position.finished and lead <= position.variant.side
    suggested = next_level(level, won=game.users[game.winner] is not None, close=close)
    return 0 if suggested == level else suggested


def _last_moves(game: Game) -> str:
    """A game often ends in a run of forced passes, which would push the picture off a phone."""
    news = story.news(game)
    return news if in_words() else "\n".join(news.split("\n")[-_LAST_MOVES:])


def page(game: Game, added: Decorations) -> Page:
    last = _last_moves(game) if game.position.finished else None
    has_opponent = Forgotten() not in game.seats
    rematch = button(
        trc("control", "Rematch"), controls.Rematch(game.id), PRIMARY, enabled=has_opponent
    )
    again = added.onward or rematch
    looking_back = []
    others = [*[next_game_button(game)] * added.leads_on, *added.controls]
    if can_be_replayed(game):
        if added.reviewable:
            looking_back.append(button(trc("control", "Review"), controls.ShowReview(game.id)))
        looking_back.append(button(trc("control", "Replay"), controls.Replay(game.id, 0, 0)))
        # Beside an event's or the queue's own controls, it would take a row of its own on a phone.
        if not game.is_arranged:
            others.append(button(trc("control", "Export"), controls.Export(game.id)))
    rows = [[again, *looking_back]]
    page = _summary(game, added, last).extend(added.closing)
    if game.history.deal.handicap:
        page.with_short_names()
    if level := level_to_try(game):
        label = trc("control", "Play level {number}", number=level)
        onward = button(label, controls.RematchAtLevel(game.id, level), GOOD)
        rows = [[onward, again], looking_back]
    elif level is not None:
        page.add(tr("Next, try this level again."))
    return page.extend(action_row(*row) for row in (*rows, [*others, home_button()]) if row)


def with_words(page: Page, game: Game) -> Page:
    """Add what the picture of an ended game shows, for text mode."""
    standings = (spoken.standing(game.position, seat, names.player(game, seat)) for seat in (0, 1))
    return page.caption("\n".join(standings))


def announcement(game: Game, added: Decorations, place: Place) -> Page:
    where = tr("Played in {channel}", channel=f"<#{place.channel}>")
    return _summary(game, added).add(f"-# {where}")
