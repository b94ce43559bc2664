"""An ended game's message, and its notice in the results channel."""

from collections.abc import Mapping

import renderers
from bot.front import controls
from bot.front.components import (
    PRIMARY,
    action_row,
    button,
)
from bot.front.layouts.table import heading
from bot.front.page import Page
from bot.sessions.game import Ending, Game
from bot.words import names, story

RatingChanges = Mapping[int, tuple[int, int]]

_NO_WINNER: dict[str | None, str] = {
    Ending.ADMIN: "An admin ended the game.",
    Ending.ABANDONED: "The game was abandoned.",
    Ending.NO_CHANNEL: "The game lost its channel.",
}


def verdict(game: Game) -> str:
    row, position = game.row, game.position
    if row.winner is None:
        return f"**{_NO_WINNER.get(row.ending, 'The game was aborted.')}** Nobody wins; unrated."
    loser = names.player(row, 1 - row.winner)
    lead = position.score(row.winner) - position.score(1 - row.winner)
    if row.ending == Ending.RESIGNED:
        how = f". {loser} resigned"
    elif row.ending == Ending.TIME:
        how = f". {loser} ran out of time"
    else:
        how = f" by {names.amount(lead, 'point')}" if lead else " the tie, by finishing first"
    return f"🏆 **{names.player(row, row.winner)} wins**{how}."


def _summary(game: Game, ratings: RatingChanges, *parts: str | None) -> Page:
    row = game.row
    page = Page(heading(game))
    if game.history.effects:
        page.add(renderers.result(game.position, row.winner, row.theme))
    page.add(*parts, verdict(game))
    for seat, who in enumerate(names.players(row)):
        facts = [story.score_sum(game.position, seat)] if row.ending == Ending.PLAYED else []
        if seat in ratings:
            before, after = ratings[seat]
            facts.append(f"rating {before} → {after} ({names.signed(after - before)})")
        page.add(f"{who}: {' · '.join(facts)}" if facts else None)
    return page


def page(game: Game, ratings: RatingChanges) -> Page:
    row = game.row
    last = (
        story.lately(game.history, names.players(row), most=1)
        if row.ending == Ending.PLAYED
        else None
    )
    buttons = [button("Rematch", controls.Rematch(row.id), PRIMARY)]
    if game.history.effects:
        buttons += [
            button("Review", controls.Review(row.id)),
            button("Replay", controls.Replay(row.id, 0, 0)),
            button("Export", controls.Export(row.id)),
        ]
    return _summary(game, ratings, last).add(action_row(*buttons))


def announcement(game: Game, ratings: RatingChanges) -> Page:
    return _summary(game, ratings).add(f"-# Played in <#{game.row.channel_id}>")
