"""The controls of a tournament's messages, and of its organisers' panels and forms."""

from bot.features.tournaments.rules.match import Ruling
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


class OfPage(OfTournament):
    button: int  # keeps the ids apart when two buttons lead to the same page
    round: int  # 0 for the latest
    page: int


class ShowStandings(OfPage, action="event"):
    pass


class ShowRound(OfPage, action="event-round"):
    pass


class ConfirmCancel(OfTournament, action="event-cancel"):
    pass


class NewEvent(Control, action="event-new"):
    pass


class OfDraft(Control):
    """`pages.draft` says what it carries."""

    key: int
    channel: int
    role: int
    terms: int


class ChangeDraft(OfDraft, action="event-change"):
    pass


class DraftChanged(OfDraft, action="event-changed"):
    pass


class MoreOptions(OfDraft, action="event-options"):
    pass


class OptionsChosen(OfDraft, action="event-opted"):
    pass


class ChooseStart(OfDraft, action="event-when"):
    at: int


class PostDraft(OfDraft, action="event-post"):
    pass


class Manage(OfTournament, action="event-manage"):
    pass


class AskStart(OfTournament, action="event-ask-start", gesture=Gesture.PANEL):
    pass


class ConfirmStart(OfTournament, action="event-start"):
    pass


class AskExtension(OfTournament, action="event-ask-time"):
    user: int = 0  # for everyone


class ExtensionChosen(OfTournament, action="event-chose-time"):
    pass


class ConfirmPostponement(OfTournament, action="event-postpone"):
    key: int  # makes all taps on it one action
    seconds: int


class ConfirmExtension(OfTournament, action="event-extend"):
    key: int
    seconds: int
    user: int


class AskRemoval(OfTournament, action="event-ask-remove"):
    pass


class RemovalChosen(OfTournament, action="event-chose-remove"):
    pass


class ConfirmRemoval(OfTournament, action="event-remove"):
    user: int


class AskRuling(OfTournament, action="event-ask-result"):
    user: int = 0
    ruling: Ruling = Ruling.WIN
    round: int = 0  # for their latest


class RulingChosen(OfTournament, action="event-chose-result"):
    pass


class ConfirmRuling(OfTournament, action="event-result"):
    key: int
    user: int
    ruling: Ruling
    round: int


class AskCancel(OfTournament, action="event-ask-cancel", gesture=Gesture.PANEL):
    pass


class ExportEvent(OfTournament, action="event-export"):
    pass
