"""Naming a tournament's terms, rounds, points and matches."""

from bot.features.tournaments.labels import FORMATS
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.match import LegEnd, Match, State
from bot.features.tournaments.rules.tournament import Tournament
from bot.game.model.posts import Place
from bot.game.words import names
from locales import N_, listed, tr, trn

RULINGS = {"win": N_("Win"), "draw": N_("Draw"), "loss": N_("Loss")}  # by `Ruling`'s names
# What a command's option and a form's field both say.
HINTS = {
    "format": N_(
        "League: all play all. Knockout: lose and you're out. Swiss: a few rounds for all"
    ),
    "clock": N_("Running out of time loses the match"),
    "starts": N_("Such as friday 8pm Berlin, or in 2 hours; if left out, you start it"),
    "repeat": N_("When it ends, the next one's sign-up is posted"),
    "role": N_("A role for the champion, which the last one loses"),
    "rounds": N_("For Swiss; by default as many as a knockout would have"),
    "removed": N_("Their results so far stand"),
    "time": N_("Such as 10 minutes or 2 days"),
    "extended": N_("Only for this player's games; for all if left out"),
    "ruled": N_("Either player of the match"),
    "result": N_("For that player"),
    "round": N_("Needed in a season; otherwise their latest match, if left out"),
}
EXITS = {
    Exit.WITHDREW: N_("withdrew"),
    Exit.REMOVED: N_("removed"),
    Exit.LEFT_SERVER: N_("left the server"),
    Exit.NO_SHOWS: N_("missed two matches"),
    Exit.FORGOTTEN: N_("withdrew"),
}
_LAST_ROUNDS = N_("Final"), N_("Semi-finals"), N_("Quarter-finals")


def terms(tournament: Tournament) -> str:
    plan = tournament.plan
    parts = [tr(FORMATS[plan.format]), tr(names.VARIANTS[plan.variant])]
    parts += [tr("rated") if plan.terms.rated else tr("unrated"), names.clock(plan.terms.pace)]
    parts.append(trn("{count} game a match", "{count} games a match", plan.legs))
    if plan.rounds and not tournament.round:
        parts.append(trn("{count} round", "up to {count} rounds", plan.rounds))
    parts += [] if plan.terms.suggestions else [tr("no suggestions")]
    parts += [tr("Event {number}", number=tournament.id)] if tournament.id else []
    return " · ".join(parts)


def round_name(tournament: Tournament, number: int) -> str:
    if tournament.is_knockout and tournament.rounds - number < len(_LAST_ROUNDS):
        return tr(_LAST_ROUNDS[tournament.rounds - number])
    return tr("Round {number} of {rounds}", number=number, rounds=tournament.rounds)


def points(value: float) -> str:
    return "½" if value == 0.5 else f"{value:g}".replace(".5", "½")


def player(tournament: Tournament, index: int | None) -> str:
    return names.readable(tournament.user(index))


def role(tournament: Tournament) -> str:
    return f"<@&{tournament.plan.role}>"


def stands(tournament: Tournament, match: Match) -> str:
    """For a knockout's match whose result was changed too late for its winner to go on."""
    return tr(
        "⚠️ {round}: {result}. The bracket had moved on by then, so the later matches stand as "
        "they were played.",
        round=round_name(tournament, match.round),
        result=outcome(tournament, match),
    )


def match_line(tournament: Tournament, match: Match) -> str:
    """Who played, how it went, and a link to its games."""
    if not match.legs:
        return outcome(tournament, match)
    link = names.link_to(Place(tournament.server, match.legs[-1].thread or tournament.channel))
    games = trn(
        "[game {numbers}]({link})",
        "[games {numbers}]({link})",
        len(match.legs),
        numbers=listed(leg.game_id for leg in match.legs),
        link=link,
    )
    return f"{outcome(tournament, match)} · {games}"


def outcome(tournament: Tournament, match: Match) -> str:
    first, second = (player(tournament, each) for each in match.players)
    if not match.counts:
        return tr("⏳ {first} vs {second}", first=first, second=second)
    result = match.result(knockout=tournament.is_knockout)
    if match.players[1] is None:
        return tr("**{who}** has a bye", who=first)
    if match.is_deserted:
        return tr("{first} and {second} both missed their match", first=first, second=second)
    if result.drawn:
        return tr("{first} drew with {second}", first=first, second=second)
    if result.winner is None:
        return tr("{first} vs {second}: no result", first=first, second=second)
    if match.state is State.WALKOVER:
        sentence = N_("**{winner}** has a walkover against {loser}")
    elif match.state is State.RULED:
        sentence = N_("**{winner}** beat {loser}, by an organiser's ruling")
    elif match.forfeit and match.forfeit.end is LegEnd.AWARDED:
        sentence = N_("**{winner}** beat {loser}, by an admin's correction")
    elif match.forfeit:
        sentence = N_("**{winner}** beat {loser} by forfeit")
    elif result.margin:
        sentence = N_("**{winner}** beat {loser} by {margin}")
    else:
        sentence = N_("**{winner}** beat {loser} on the tie-break")
    winner, loser = (second, first) if result.winner else (first, second)
    return tr(sentence, winner=winner, loser=loser, margin=abs(result.margin))
