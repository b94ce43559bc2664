"""Why a player or an organiser is refused."""

from collections.abc import Mapping, Sequence

from bot.features.tournaments.labels import FORMATS, REPEATS
from bot.features.tournaments.rules.format import Programme
from bot.game.model.seats import Seat
from bot.game.words.names import clock, readable
from bot.game.words.refusals import Escape, Refusal
from locales import N_, either, tr, trn


class NotAnOrganiser(Refusal):
    sentence = N_(
        "That is for organisers: people with the **Manage Server** permission, or with the role "
        "that an admin has chosen for events. To play, tap **Join** on an event's sign-up."
    )


class NoTournamentHere(Refusal):
    sentence = N_(
        "This channel has had no event. Pick one with `event:`, or make one with **New event** in "
        "`/patchwork play`."
    )


class NoSuchTournament(Refusal):
    sentence = N_("This server has no such event. The `event:` option lists those that it has.")


class TournamentDamaged(Refusal):
    tournament: int
    sentence = N_(
        "Event {tournament} can't go on, because its stored data can't be read. Games under way "
        "can be finished; please tell whoever hosts the bot."
    )


class WhichTournament(Refusal):
    titles: dict[int, str]  # by number, as they were typed

    def worded(self, escape: Escape) -> str:
        named = either(f"`{number}` {escape(title)}" for number, title in self.titles.items())
        return tr(
            "Nothing changed, since that could mean several events. Send it again with `event:` "
            "and the number of one: {events}.",
            events=named,
        )


class NeedsThreads(Refusal):
    sentence = N_(
        "Each match gets a thread, so an event needs an ordinary text channel. Create it in one."
    )


class NotYourChannel(Refusal):
    sentence = N_("You can't post in that channel, or it has been deleted. Choose another.")


class AlreadyDone(Refusal):
    sentence = N_("That has been done already, so this tap changed nothing.")


class TooManyTournaments(Refusal):
    most: int
    sentence = N_(
        "This server has as many events open as it may: {most}. Wait for one to end, or cancel one "
        "with **Manage**, on its message."
    )


class RoundsForSwiss(Refusal):
    sentence = N_(
        "Only a Swiss event takes `rounds`; the others have as many as they need. Leave it out."
    )


class RoleNotYours(Refusal):
    sentence = N_(
        "You could not give that role by hand, so I won't for you. That takes the **Manage Roles** "
        "permission, and a role of your own above it. Choose another, or none."
    )


class DecidesARole(Refusal):
    sentence = N_(
        "That could decide who gets the champion's role, which you could not give by hand. Ask an "
        "admin, or an organiser who could."
    )


class RoleNotGivable(Refusal):
    sentence = N_(
        "Nobody can give that role: it is everyone's, or belongs to an app. Choose another."
    )


class RoleOutOfReach(Refusal):
    sentence = N_(
        "I can't give that role yet. In Server Settings > Roles, allow my role **Manage Roles** "
        "and drag it above that one. Or do without a role."
    )


class TournamentBegun(Refusal):
    sentence = N_("That event has begun. Its message has the standings and the games.")


class TournamentNotBegun(Refusal):
    sentence = N_(
        "That event has not begun, so it has no matches. If you meant another, name it with "
        "`event:`."
    )


class TournamentOver(Refusal):
    sentence = N_("That event is over. An organiser can make a new one.")


class TournamentFull(Refusal):
    most: int
    sentence = N_("The event is full, at {most}. A place opens if someone leaves.")


class TooFewEntrants(Refusal):
    sentence = N_("An event needs at least two players. Start it once they have tapped **Join**.")


class NotEntered(Refusal):
    person: Seat

    def worded(self, escape: Escape) -> str:
        return tr(
            "{user} is not in that event, or no longer, so nothing changed.",
            user=readable(self.person),
        )


class NotTakingPart(Refusal):
    sentence = N_("You haven't joined this event, or you are out of it.")


class RemovedByOrganiser(Refusal):
    sentence = N_(
        "An organiser has removed you from this event, so you can't join it again. Ask them why."
    )


class NoStartTime(Refusal):
    sentence = N_(
        "That event has no start time to put off. It waits until you start it, with **Manage** on "
        "its sign-up."
    )


class NoSuchMatch(Refusal):
    person: Seat

    def worded(self, escape: Escape) -> str:
        return tr(
            "{user} has no such match in that event. **All rounds**, on its message, lists them.",
            user=readable(self.person),
        )


class NotARound(Refusal):
    last: int
    sentence = N_("Give the round as a number from 1 to {last}, or leave it out.")


class WhichRound(Refusal):
    opponents: Mapping[int, Seat]  # by round

    def worded(self, escape: Escape) -> str:
        told = tr("A season's matches are all played at once, so name the round as well:")
        lines = (
            tr("- {round}, against {person}", round=round_, person=readable(person))
            for round_, person in self.opponents.items()
        )
        return "\n".join([told, *lines])


class TooLong(Refusal):
    remedies: Sequence[Programme]

    def worded(self, escape: Escape) -> str:
        told = tr(
            "That could still be running when the next one is due. These would finish in time:"
        )
        return "\n".join([told, *(f"- {_settings(each)}" for each in self.remedies)])


def _settings(plan: Programme) -> str:
    parts = tr(FORMATS[plan.format]), clock(plan.terms.pace)
    legs = trn("{count} game a match", "{count} games a match", plan.legs)
    return " · ".join([*parts, legs, tr(REPEATS[plan.repeat or ""])])


class NoDraws(Refusal):
    sentence = N_("In a knockout someone has to go on. Give a win or a loss.")


class NothingToExtend(Refusal):
    sentence = N_(
        "No such game is under way now, so there is no deadline to put off. Ask again once it has "
        "begun."
    )
