"""The controls of a tournament's messages."""

from bot.front.pages.control import Control, Gesture


class OfTournament(Control):
    tournament: int

    @property
    def stored_ids(self) -> dict[str, int]:
        return {"tournaments": self.tournament}


class JoinTournament(OfTournament, action="event-join"):
    pass


class CheckIn(OfTournament, action="event-check-in"):
    pass


class LeaveTournament(OfTournament, action="event-leave", gesture=Gesture.PANEL):
    sure: bool


class OwnMatch(OfTournament, action="event-match"):
    pass


class TournamentPage(OfTournament, action="event"):
    button: int  # keeps the ids apart when two buttons lead to the same page
    round: int  # 0 for the latest
    page: int


class ConfirmCancel(OfTournament, action="event-cancel"):
    pass
