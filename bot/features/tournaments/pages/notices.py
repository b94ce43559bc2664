"""What a tournament announces. Those that ping are plain text, for their push notification."""

from bot.features.tournaments import words
from bot.features.tournaments.pages import board
from bot.features.tournaments.pages.game import standings_button
from bot.features.tournaments.pages.pictures import View, cup, placed
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.notices import CALLED_AT_ONCE, Notice, NoticeKind
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.front.pages.components import action_row
from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Attachment, Body, plain
from bot.game.model.game import Game
from bot.game.words import names
from locales import N_, listed, tr


def has_picture(tournament: Tournament, notice: Notice) -> bool:
    crowns = notice.kind in (NoticeKind.ENDED, NoticeKind.NEW_CHAMPION)
    return crowns and tournament.champion is not None


def champion(view: View, notice: Notice, game: Game | None) -> Body:
    tournament = view.tournament
    picture = cup(view, game)
    if notice.kind is NoticeKind.NEW_CHAMPION:
        news = N_("🏆 After a correction, {who} is the champion of **{event}**!")
    else:
        news = N_("🏆 {who} is the champion of **{event}**!")
    user = tournament.user(tournament.champion)
    lines = [tr(news, who=names.person(user), event=typed_text(tournament.title))]
    runners_up = zip("🥈🥉", placed(view)[1:], strict=False)
    lines.append(" · ".join(f"{medal} {words.player(tournament, p)}" for medal, p in runners_up))
    body = plain("\n".join(lines).strip(), Attachment(picture.name, picture.data, picture.alt))
    return body.with_fields(components=[action_row(standings_button(tournament.id))]).pinging(
        [user]
    )


def text(tournament: Tournament, notice: Notice) -> Body | None:
    """None if there is no longer anything to say."""
    title = typed_text(tournament.title)
    match notice.kind:
        case NoticeKind.CHECK_IN:
            return _check_in(tournament, notice.subject)
        case NoticeKind.POSTPONED:
            news = tr("An organiser has put off **{event}**.", event=title)
            call = _to_all(tournament, notice, f"{news} {board.start_line(tournament)}")
            return call if tournament.signing_up else None
        case NoticeKind.CALLED_OFF:
            call = _to_all(tournament, notice, tr(board.CALLED_OFF[tournament.stage], event=title))
            return None if tournament.stage is Stage.NO_CHANNEL else call
        case NoticeKind.REMOVED:
            entrant = tournament.entrants[notice.subject]
            if entrant.gone is None:
                return None
            if entrant.gone is Exit.NO_SHOWS:
                news = N_(
                    "{who}, you have missed two matches of **{event}**, so it goes on without you."
                )
            else:
                news = N_("{who}, an organiser has removed you from **{event}**.")
            news = tr(news, who=names.person(entrant.user_id), event=title)
            return plain(news).pinging([entrant.user_id])
        case NoticeKind.RULED:
            ruled = tournament.matches[notice.subject]
            people = [tournament.user(player) for player in ruled.players]
            # Translators: {who} is both players.
            news = tr(
                "{who}, an organiser has set your result in round {number} of **{event}**.",
                who=listed(map(names.person, people)),
                number=ruled.round,
                event=title,
            )
            return plain(f"{news}\n{words.outcome(tournament, ruled)}").pinging(people)
        case NoticeKind.ROLE_REFUSED:
            news = tr(
                "I couldn't hand on {role} for **{event}**, so an admin has to. Its organiser and "
                "I each need **Manage Roles**, and a role above that one.",
                role=words.role(tournament),
                event=title,
            )
            return plain(news)
    return plain(tr("**{event}** is over, with no champion.", event=title))


def _to_all(tournament: Tournament, notice: Notice, news: str) -> Body | None:
    called = tournament.entrants[notice.subject : notice.subject + CALLED_AT_ONCE]
    people = [each.user_id for each in called if each.user_id and not each.gone]
    if notice.subject and not people:
        return None
    return plain(f"{news}\n{' '.join(map(names.person, people))}".strip()).pinging(people)


def _check_in(tournament: Tournament, first: int) -> Body | None:
    called = tournament.entrants[first : first + CALLED_AT_ONCE]
    people = [each.user_id for each in called if not (each.checked_in or each.gone)]
    if tournament.stage is not Stage.CHECK_IN or not people:
        return None
    news = tr(
        "🏆 **{event}** starts {when}. Check in before then, or you miss it: {who}",
        event=typed_text(tournament.title),
        when=names.when(tournament.starts_at or 0),
        who=" ".join(map(names.person, people)),
    )
    row = action_row(board.check_in_button(tournament))
    return plain(news).with_fields(components=[row]).pinging(people)
