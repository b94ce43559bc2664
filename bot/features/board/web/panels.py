"""Panels: some lines and some buttons, over a board or in its place."""

from collections.abc import Callable, Sequence

from bot.features.board.rules import Piece
from bot.features.board.web import rich
from bot.features.board.web.state import Json, Sight
from bot.features.coach.pages.hint import advice
from bot.features.inbox.pages import need
from bot.features.rivalry import pages as rivals
from bot.features.rivalry.rules import Rivalry
from bot.front.pages import challenge, questions
from bot.game.model.game import Game
from bot.game.services.refusals import GameDamaged
from bot.game.words import names, story
from engine.search.answers import Hint
from locales import tr, trc


def _panel(lines: list[rich.Line], *buttons: Json) -> Json:
    return {"lines": lines, "buttons": buttons}


def _deed(label: str, deed: str, style: str = "") -> Json:
    return {"label": label, "do": deed, "style": style}


def notice(*texts: str) -> Json:
    return _panel(rich.lines(texts, str))


def no_entry() -> Json:
    """It is the same for a game that doesn't exist, so that it tells nothing of a private one."""
    return notice(
        tr("**This browser can't open that game.**"),
        tr("If it is yours, get a new link in Discord: tap **More**, then **Open board**."),
    )


def no_study() -> Json:
    return notice(
        tr("**This browser can't open that game.**"),
        tr("If it is yours, get a new link in Discord: tap **Review**, then **Analyse**."),
    )


def in_place_of_board(sight: Sight) -> Json | None:
    """A challenge shows nothing of its deal, nor of who starts."""
    game = sight.game
    if game.history.damaged:
        told = sight.lines(GameDamaged(game=game.id).worded(escape=str))
        can_end = game.live and sight.seat is not None
        return _panel(told, *[_deed(trc("control", "Abort"), "abort", "grave")] * can_end)
    if game.started:
        return None
    all_games = [_deed(trc("control", "All games"), "games")] * (sight.seat is not None)
    if game.outcome:
        return _panel(sight.lines(challenge.fate(game)), *all_games)
    who, invited = (names.readable(game.seats[s]) for s in (game.origin.seat, 1 - game.origin.seat))
    told = sight.lines(
        tr("🧵 {who} challenges {invited} to **Patchwork**!", who=who, invited=invited),
        f"-# {names.terms(game)}",
    )
    if sight.seat is None:
        return _panel(told)
    if sight.seat == game.origin.seat:
        waiting = sight.lines(tr("The game begins here when they accept."))
        return _panel(told + waiting, _deed(trc("control", "Withdraw"), "decline"), *all_games)
    accept = _deed(trc("control", "Accept"), "accept", "good")
    return _panel(told, accept, _deed(trc("control", "Decline"), "decline", "grave"))


def log(sight: Sight) -> Json:
    """The latest move comes first."""
    game = sight.game
    numbers = reversed(range(len(game.history.effects)))
    told = [f"**{index + 1}** {story.move_told(game, index)}" for index in numbers]
    return _panel(sight.lines(*told or [tr("No move has been made yet.")]))


def before_resigning(sight: Sight) -> Json:
    agree = _deed(trc("control", "Yes, resign"), "resign", "grave")
    return _panel(sight.lines(questions.before_resigning(sight.game)), agree)


def hint(sight: Sight, found: Hint) -> Json:
    position = sight.game.position
    told = sight.lines(advice(position, found))
    show: Json = {
        "label": trc("control", "Preview it"),
        "style": "good",
        "step": sight.game.turn.step,
    }
    if piece := Piece.of_move(position.variant, found.move):
        show["piece"] = (*piece,)
    return _panel(told, show)


def rivalry(sight: Sight, found: Rivalry) -> Json:
    """The board behind it has the quilts."""
    told = rivals.score(found), *rivals.handicap(found), rivals.agreement(found)
    is_on = found.user in found.consents
    deed = "stop-dealing" if is_on else "keep-dealing"
    return _panel(
        sight.lines(*told), _deed(rivals.switch_label(found), deed, "" if is_on else "good")
    )


def games(sights: Sequence[Sight], path_of: Callable[[int], str], title: str) -> Json:
    def entry(sight: Sight) -> Json:
        assert sight.seat is not None
        user = sight.game.users[sight.seat] or 0
        told = sight.lines(need(sight.game, user), f"-# {_which(sight.game, sight.seat)}")
        return {"lines": told, "go": path_of(sight.game.id)}

    return _panel(rich.lines([title], str), *map(entry, sights))


def _which(game: Game, seat: int) -> str:
    if game.is_daily:
        return names.terms(game)
    other = game.seats[1 - seat]
    return tr("Game {number}, against {who}", number=game.id, who=names.readable(other))
