"""An ended game's message, and its notice in the results channel."""

import renderers
from bot.front import controls
from bot.front.components import PRIMARY, action_row, button
from bot.front.page import Page
from bot.model.game import Game
from bot.model.outcome import Ending
from bot.model.posts import Place
from bot.model.standings import RatingChanges
from bot.words import names, story

_NO_WINNER = {
    Ending.ADMIN: "An admin ended the game.",
    Ending.ABANDONED: "The game was abandoned.",
    Ending.NO_CHANNEL: "The game lost its channel.",
}


def verdict(game: Game) -> str:
    assert game.outcome is not None
    position, ending = game.position, game.outcome.ending
    if game.winner is None:
        return f"**{_NO_WINNER.get(ending, 'The game was aborted.')}** Nobody wins; unrated."
    loser = names.player(game, 1 - game.winner)
    lead = position.score(game.winner) - position.score(1 - game.winner)
    if ending is Ending.RESIGNED:
        how = f". {loser} resigned"
    elif ending is Ending.TIME:
        how = f". {loser} ran out of time"
    else:
        how = f" by {names.amount(lead, 'point')}" if lead else " the tie, by finishing first"
    return f"🏆 **{names.player(game, game.winner)} wins**{how}."


def _can_be_replayed(game: Game) -> bool:
    return bool(game.history.effects) and not game.history.damaged


def _summary(game: Game, ratings: RatingChanges, *parts: str | None) -> Page:
    page = Page(names.heading(game))
    if _can_be_replayed(game):
        page.add(renderers.result(game.position, game.winner, game.terms.theme))
    page.add(*parts, verdict(game))
    for seat, who in enumerate(names.players(game)):
        facts = [story.score_sum(game.position, seat)] if game.position.finished else []
        if seat in ratings:
            before, after = ratings[seat]
            facts.append(f"rating {before} → {after} ({names.signed(after - before)})")
        page.add(f"{who}: {' · '.join(facts)}" if facts else None)
    return page


def page(game: Game, ratings: RatingChanges) -> Page:
    last = story.ending(game) if game.position.finished else None
    buttons = [button("Rematch", controls.Rematch(game.id), PRIMARY)]
    if _can_be_replayed(game):
        buttons += [
            button("Review", controls.Review(game.id)),
            button("Replay", controls.Replay(game.id, 0, 0)),
            button("Export", controls.Export(game.id)),
        ]
    return _summary(game, ratings, last).add(action_row(*buttons))


def announcement(game: Game, ratings: RatingChanges, place: Place) -> Page:
    return _summary(game, ratings).add(f"-# Played in <#{place.channel}>")
