"""What a game's own messages say of its tournament."""

import renderers
from bot.features.tournaments.controls import ShowStandings
from bot.front.pages.components import Item, button
from bot.front.pages.escaping import typed_text
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.model.terms import TournamentOrigin
from bot.game.words import names
from locales import tr, trc, trn


def standings_button(tournament_id: int) -> Item:
    return button(trc("control", "Standings"), ShowStandings(tournament_id, 0, 0, 0))


def _round(origin: TournamentOrigin) -> str:
    return f"🏆 {typed_text(origin.title)} · " + tr("Round {number}", number=origin.round)


def line(game: Game, origin: TournamentOrigin) -> str:
    """For under the heading."""
    parts = [_round(origin)]
    if origin.legs > 1:
        parts.append(tr("first of two games") if origin.leg == 1 else tr("second game"))
    if origin.leg > 1 and game.live:
        leader = renderers.SEAT_EMOJI[origin.lead < 0]
        leads = tr("{who} leads by {points}", who=leader, points=abs(origin.lead))
        parts.append(leads if origin.lead else tr("level so far"))
    return f"-# {' · '.join(parts)}"


def starter(game: Game, origin: TournamentOrigin) -> str:
    """For the message from which a match's thread hangs. It outlasts the first game."""
    first, second = map(names.readable, game.seats)
    return tr("**{first}** vs **{second}**", first=first, second=second) + f"\n-# {_round(origin)}"


def is_played_again(game: Game, origin: TournamentOrigin) -> bool:
    """Whether a second game follows on the same deal, until which it can't be reviewed."""
    return origin.leg < origin.legs and game.position.finished


def consequence(game: Game, origin: TournamentOrigin) -> str | None:
    """What an ended game means for a match of two."""
    outcome = game.outcome
    if not outcome or outcome.correction or origin.legs == 1 or game.winner is None:
        return None
    if outcome.ending is not Ending.PLAYED:
        return tr("That decides the match.")
    if origin.leg == 1:
        return tr("The second game follows here: the same deal, with seats swapped.")
    lead = origin.lead + game.position.score(0) - game.position.score(1)
    if not lead:
        return tr("Over both games, the scores are level.")
    return trn(
        "Over both games, **{who} wins the match** by {count} point.",
        "Over both games, **{who} wins the match** by {count} points.",
        abs(lead),
        who=names.player(game, int(lead < 0)),
    )
