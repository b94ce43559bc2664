"""What a game's own messages say of its tournament."""

import renderers
from bot.front import controls
from bot.front.components import Item, button
from bot.front.inert import typed_text
from bot.model.game import Game
from bot.model.outcome import Ending
from bot.model.terms import Fixture
from bot.words import names
from locales import tr, trc, trn


def standings_button(fixture: Fixture) -> Item:
    return button(trc("control", "Standings"), controls.EventPage(fixture.tournament, 0, 0, 0))


def _round(fixture: Fixture) -> str:
    return f"🏆 {typed_text(fixture.title)} · " + tr("Round {number}", number=fixture.round)


def line(game: Game) -> str | None:
    """For under the heading."""
    if (fixture := game.origin.fixture) is None:
        return None
    parts = [_round(fixture)]
    if fixture.legs > 1:
        parts.append(tr("first of two games") if fixture.leg == 1 else tr("second game"))
    if fixture.leg > 1 and game.live:
        leader, lead = renderers.SEAT_EMOJI[fixture.lead < 0], abs(fixture.lead)
        parts.append(
            tr("{who} leads by {points}", who=leader, points=lead) if lead else tr("level so far")
        )
    return f"-# {' · '.join(parts)}"


def starter(game: Game, fixture: Fixture) -> str:
    """For the message from which a match's thread hangs. It outlasts the first game."""
    first, second = map(names.readable, game.seats)
    return tr("**{first}** vs **{second}**", first=first, second=second) + f"\n-# {_round(fixture)}"


def is_played_again(game: Game) -> bool:
    """Whether a second game follows on the same deal, until which it can't be reviewed."""
    fixture = game.origin.fixture
    return fixture is not None and fixture.leg < fixture.legs and game.position.finished


def consequence(game: Game) -> str | None:
    """What an ended game means for a match of two."""
    fixture, outcome = game.origin.fixture, game.outcome
    if not fixture or not outcome or outcome.correction or fixture.legs == 1 or game.winner is None:
        return None
    if outcome.ending is not Ending.PLAYED:
        return tr("That decides the match.")
    if fixture.leg == 1:
        return tr("The second game follows here: the same deal, with seats swapped.")
    lead = fixture.lead + game.position.score(0) - game.position.score(1)
    if not lead:
        return tr("Over both games, the scores are level.")
    return trn(
        "Over both games, **{who} wins the match** by {count} point.",
        "Over both games, **{who} wins the match** by {count} points.",
        abs(lead),
        who=names.player(game, int(lead < 0)),
    )
