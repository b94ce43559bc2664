"""Why an action is not made. `bot.words.refusals` has the sentence for each."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.seats import Seat
from engine.moves import IllegalMove
from engine.squares import BadSquare


class Why(Enum):
    NO_GAME = auto()
    IN_THREADS = auto()
    WHICH_GAME = auto()
    NO_FINISHED_GAME = auto()
    GONE = auto()
    LOST = auto()
    NOT_STARTED = auto()
    OVER = auto()
    STILL_PLAYING = auto()
    NOT_A_PLAYER = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_PLAYED = auto()
    NOT_SEEN = auto()
    DAMAGED = auto()
    NO_SUCH_SLOT = auto()
    NO_PREVIEW = auto()
    PREVIEW_CHANGED = auto()
    CHANNEL_BUSY = auto()
    WRONG_CHANNEL = auto()
    CHANNELS_DELETED = auto()
    NEEDS_ROLE = auto()
    ROLE_DELETED = auto()
    NO_ROOM_TO_ACCEPT = auto()
    NO_THREAD_TO_ACCEPT = auto()
    NO_ACCESS = auto()
    ALREADY_CHALLENGING = auto()
    TOO_MANY_CHALLENGES = auto()
    TOO_MANY_PRIVATE_GAMES = auto()
    NOBODY_HERE = auto()
    NO_CLOCK_HERE = auto()
    NO_RATINGS_HERE = auto()
    GUEST_MUTED = auto()
    QUEUE_OFF = auto()
    DIRECT_MESSAGES_CLOSED = auto()
    DIRECT_MESSAGES_DOWN = auto()
    NOT_FROM_QUEUE = auto()
    REMATCH_BY_QUEUE = auto()
    REMATCH_IS_LIVE = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    BAD_QUIET_HOURS = auto()
    BAD_TIME_ZONE = auto()
    NO_QUIET_HOURS = auto()
    EVERYONE_ROLE = auto()
    TOO_MANY_GAMES = auto()
    RATINGS_OFF = auto()
    SELF_CHALLENGE = auto()
    BOT_CHALLENGE = auto()
    NOT_YOUR_CHALLENGE = auto()
    NOT_THE_CHALLENGER = auto()
    CHALLENGE_CLOSED = auto()
    OPPONENT_FORGOTTEN = auto()
    TAKEBACKS_OFF = auto()
    NOTHING_TO_UNDO = auto()
    ALREADY_ASKED = auto()
    ANSWER_FIRST = auto()
    JUST_REFUSED = auto()
    ASK_LATER = auto()
    NO_REQUEST = auto()
    NOT_YOURS_TO_ANSWER = auto()
    NOT_LATE = auto()
    SOLO_ONLY = auto()
    NOTHING_TO_REVIEW = auto()
    DEAL_IN_PLAY = auto()
    RECORD_TOO_LARGE = auto()
    RECORD_UNFETCHED = auto()
    NO_SUCH_RECORD = auto()
    RECORD_GONE = auto()
    DAILY_UNAIDED = auto()
    DAILY_STILL_OPEN = auto()
    DAILY_OR_OTHER = auto()
    DAILY_SHARED = auto()
    DAILY_USED_UP = auto()
    DAILY_NOT_PLAYED = auto()
    BAD_POST_TIME = auto()
    ENGINE_FAILED = auto()
    NOT_AN_ADMIN = auto()
    BOT_NOT_ADDED = auto()
    CHANNEL_UNLISTED = auto()
    TOO_MANY_CHANNELS = auto()
    MISSING_PERMISSIONS = auto()
    NOT_AN_ORGANISER = auto()
    NO_EVENT = auto()
    NO_SUCH_EVENT = auto()
    EVENT_DAMAGED = auto()
    WHICH_EVENT = auto()
    EVENT_NEEDS_THREADS = auto()
    TOO_MANY_EVENTS = auto()
    BLANK_TEXT = auto()
    BAD_START_TIME = auto()
    START_OUT_OF_RANGE = auto()
    BAD_SPAN = auto()
    ROUNDS_FOR_SWISS = auto()
    ROLE_NOT_YOURS = auto()
    DECIDES_A_ROLE = auto()
    ROLE_NOT_GIVABLE = auto()
    ROLE_OUT_OF_REACH = auto()
    EVENT_BEGUN = auto()
    EVENT_NOT_BEGUN = auto()
    EVENT_OVER = auto()
    EVENT_FULL = auto()
    TOO_FEW_ENTRANTS = auto()
    NOT_ENTERED = auto()
    NOT_PLAYING_IN_EVENT = auto()
    REMOVED_FROM_EVENT = auto()
    NO_START_TIME = auto()
    NO_SUCH_MATCH = auto()
    NO_DRAWS = auto()
    NOTHING_TO_EXTEND = auto()
    EVENT_TERMS = auto()
    STILL_LIVE = auto()
    NO_RESULT = auto()
    CORRECTION_LAPSED = auto()
    UNKNOWN_CONTROL = auto()
    DOUBLE_TAP = auto()
    FLOOD = auto()
    LINE_FULL = auto()


@dataclass
class Refusal(Exception):
    why: Why
    who: Seat | None = None
    number: int = 0  # for IN_THREADS, how many of the first ids are the asker's own
    ids: tuple[int, ...] = ()  # channels or a role
    names: tuple[str, ...] = ()  # permissions
    table: tuple[int | None, int, int | None] | None = None  # its server, channel and message
    events: tuple[tuple[int, str], ...] = ()  # each one's number, and its title as it was typed
    cause: str = ""  # what is wrong with a typed time, as plain text in the reader's language
    invite: str = ""  # a link


REFUSED = (Refusal, IllegalMove, BadSquare)


class Unavailable(Exception):
    """The database is full, locked or out of reach for now. Nothing was half-written."""


class Repeated(Exception):
    """This very action has been made already, by another process or an earlier delivery."""
