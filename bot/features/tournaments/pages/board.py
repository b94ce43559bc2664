"""A tournament's board, from the sign-up to the final standings."""

from collections.abc import Iterator

from bot.features.tournaments import controls, words
from bot.features.tournaments.pages.pictures import View, name_key, picture
from bot.features.tournaments.pages.season import SETTLING, end_line
from bot.features.tournaments.rules import timing
from bot.features.tournaments.rules.format import CHECK_IN_FOR, Format, Repeat
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.front.pages.components import GOOD, PRIMARY, Item, action_row, button
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Page
from bot.game.model.pace import DAY
from bot.game.words import names
from locales import N_, listed, tr, trc, trn

TITLE = "## 🏆"
_NAMED = 12  # entrants on a sign-up
_ROOM_FOR_NAMES = 100  # characters, under a board's picture
_MOST_NOTES = 3
_MOST_MATCHES = 2  # that a board spells out
CALLED_OFF = {
    Stage.CANCELLED: N_("An organiser has cancelled **{event}**."),
    Stage.TOO_FEW: N_("**{event}** is called off: fewer than two players were there at its start."),
    Stage.EXPIRED: N_("**{event}** is called off, since nobody started it."),
    Stage.NO_CHANNEL: N_("**{event}** is called off, since its channel was deleted."),
}
_HOW = {
    Format.LEAGUE: N_("Everyone plays everyone, a round at a time."),
    Format.KNOCKOUT: N_("Lose a match, and you are out. The bracket is seeded by rating."),
    Format.SWISS: N_("Nobody is knocked out. Each round pairs players with similar points."),
}
_REPEATS = {
    Repeat.WEEKLY: N_("🔁 It repeats every week."),
    Repeat.MONTHLY: N_("🔁 It repeats every month."),
}


def heading(tournament: Tournament) -> str:
    return f"{TITLE} {typed_text(tournament.title)}\n-# {words.terms(tournament)}"


def start_line(tournament: Tournament) -> str:
    if tournament.starts_at is None:
        return tr("It begins when an organiser starts it.")
    times = {"at": names.when(tournament.starts_at, "F"), "when": names.when(tournament.starts_at)}
    if tournament.stage is Stage.CHECK_IN:
        return tr("It starts {at} ({when}). **Check in before then**, or you miss it.", **times)
    if tournament.has_check_in:
        times["opens"] = names.when(tournament.starts_at - CHECK_IN_FOR, "t")
        return tr("It starts {at} ({when}). You have to check in from {opens}.", **times)
    return tr("It starts {at} ({when}).", **times)


def join_button(tournament: Tournament) -> Item:
    return button(trc("control", "Join"), controls.JoinTournament(tournament.id), GOOD)


def check_in_button(tournament: Tournament) -> Item:
    return button(trc("control", "Check in"), controls.CheckIn(tournament.id), PRIMARY)


def _leave_button(tournament: Tournament) -> Item:
    return button(trc("control", "Leave"), controls.LeaveTournament(tournament.id, False))


def manage_button(tournament: Tournament) -> Item:
    return button(trc("control", "Manage"), controls.Manage(tournament.id))


def _small_print(tournament: Tournament) -> str:
    """The check-in has less, to make room for its button."""
    if tournament.plan.is_season:
        meets = tr("You meet everyone in your division, all at once.")
        series = tr("Its top goes up and its bottom down, and you stay in for the next.")
        return "-# " + " ".join([meets, *[series] * bool(tournament.plan.repeat), tr(SETTLING)])
    two_legs = tr("A match is two games on one deal, with seats swapped; the total score decides.")
    how = [tr(_HOW[tournament.plan.format]), *[two_legs] * (tournament.plan.legs > 1)]
    forfeits = tr("You are pinged when a match begins. Resigning or running out of time loses it.")
    return "-# " + " ".join([*how * (tournament.stage is Stage.SIGN_UP), forfeits])


def extras(tournament: Tournament) -> Iterator[str]:
    if tournament.plan.is_season:
        length = timing.season_length(tournament.plan)
        if tournament.starts_at:
            yield tr("It ends {at}.", at=names.when(tournament.starts_at + length, "f"))
        else:
            yield trn(
                "It ends {count} day later.", "It ends {count} days later.", round(length / DAY)
            )
    if tournament.plan.role:
        yield tr("🎖️ The champion gets {role}.", role=words.role(tournament))
    if tournament.plan.repeat:
        yield tr(_REPEATS[tournament.plan.repeat])


def sign_up(tournament: Tournament) -> Page:
    page = Page(heading(tournament)).with_short_names()
    if tournament.ended_at is not None:
        return page.add(ending(tournament))
    page.add(start_line(tournament), *extras(tournament), _small_print(tournament))
    page.add(head_count(tournament), _entrants(tournament))
    buttons = [
        join_button(tournament),
        *[check_in_button(tournament)] * (tournament.stage is Stage.CHECK_IN),
        _leave_button(tournament),
        manage_button(tournament),
    ]
    return page.add(action_row(*buttons))


def head_count(tournament: Tournament) -> str:
    if not tournament.present:
        return tr("### Nobody has joined yet")
    return trn("### {count} has joined", "### {count} have joined", len(tournament.present))


def _entrants(tournament: Tournament) -> str | None:
    present = tournament.present
    people = [names.readable(e.user_id) + " ✅" * e.checked_in for e in present[:_NAMED]]
    if len(present) > _NAMED:
        people.append(trn("{count} more", "{count} more", len(present) - _NAMED))
    return f"-# {listed(people)}" if people else None


def board(view: View, threads_wait_until: float | None = None) -> Page:
    """It fits a phone, and leaves the rest to `results`."""
    tournament = view.tournament
    page = Page(heading(tournament), ending(tournament), division_name(view), picture(view))
    noted = notes(tournament)
    if threads_wait_until is not None and not all(m.has_thread for m in tournament.open_matches):
        noted.append(waiting_for_threads(threads_wait_until))
    page.add(f"-# {noted[-1] if noted else legend(view)}", name_key(view, _ROOM_FOR_NAMES))
    if tournament.ends_at and len(tournament.matches) > 1:
        page.add(end_line(tournament) if tournament.stage is Stage.RUNNING else None)
    elif len(tournament.matches_in(tournament.round)) <= _MOST_MATCHES:
        page.extend(match_lines(view))
    else:
        now = words.round_name(tournament, tournament.round)
        page.add(tr("**{round}** · more in **All rounds**", round=now))
    first = int(tournament.ends_at is not None)  # or else the latest
    rounds = button(trc("control", "All rounds"), controls.ShowRound(tournament.id, 0, first, 0))
    if tournament.stage is not Stage.RUNNING:
        return page.add(action_row(rounds, manage_button(tournament)))
    label = trc("control", "My division") if tournament.ends_at else trc("control", "My match")
    own = button(label, controls.OwnMatch(tournament.id), PRIMARY)
    return page.add(
        action_row(own, rounds), action_row(_leave_button(tournament), manage_button(tournament))
    )


def division_name(view: View) -> str | None:
    if view.tournament.divisions == 1:
        return None
    figures = {"number": view.division + 1, "divisions": view.tournament.divisions}
    return tr("**Division {number} of {divisions}**", **figures)


def waiting_for_threads(until: float) -> str:
    return tr(
        "⏸️ Discord is limiting new threads, so matches that have none yet wait, with their clocks "
        "stopped. I'll try again {when}, and ping the players as each begins.",
        when=names.when(until),
    )


def ending(tournament: Tournament) -> str | None:
    """None while it is open."""
    title = typed_text(tournament.title)
    if tournament.stage in CALLED_OFF:
        return tr(CALLED_OFF[tournament.stage], event=title)
    if tournament.champion is not None:
        return tr("**{who} is the champion.**", who=words.player(tournament, tournament.champion))
    if tournament.stage is Stage.FINISHED:
        return tr("**{event}** is over, with no champion.", event=title)
    return None


def notes(tournament: Tournament) -> list[str]:
    """What would otherwise look like a mistake."""
    if tournament.stage is Stage.FINISHED and tournament.round < tournament.rounds:
        return [tr("It ended early, since no further round could be paired.")]
    overtaken = [match for match in tournament.matches if tournament.is_overtaken(match)]
    return [words.stands(tournament, match) for match in overtaken[-_MOST_NOTES:]]


def round_title(tournament: Tournament, number: int = 0) -> str:
    """Round 0 is the latest."""
    return f"### {words.round_name(tournament, number or tournament.round)}"


def match_lines(view: View) -> Iterator[str]:
    tournament = view.tournament
    yield round_title(tournament, view.round)
    played = (match for match in view.matches if match.players[0] is not None)
    yield from (f"- {words.match_line(tournament, match)}" for match in played)
    if (idle := view.sitting_out) is not None:
        yield "- " + tr("{who} sits this round out", who=words.player(tournament, idle))


def legend(view: View) -> str:
    if view.tournament.is_knockout:
        return tr("The numbers are seeds. The higher seed wins a level match.")
    if view.moves:
        return tr("Each row has one player's results. The arrows show who would go up or down.")
    if view.by_round:
        return tr("A square for each round, with the opponent's rank: green is a win, gold a draw.")
    return tr("Each row has that player's results against no. 1, no. 2 and so on.")
