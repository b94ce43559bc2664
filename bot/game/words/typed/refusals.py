"""Why a typed time is refused."""

from bot.game.words.refusals import Escape, Refusal
from locales import N_


class BadTime(Refusal):
    cause: str = ""  # what is wrong with the text, in plain words of the reader's language

    def worded(self, escape: Escape) -> str:
        return "\n".join(filter(None, (escape(self.cause), super().worded(escape))))


class BadStartTime(BadTime):
    sentence = N_(
        "I can't tell when that is, so nothing was made. Try `friday 8pm Berlin`, `5 Jan 18:00`, "
        "`2027-01-05 18:00 UTC+1` or `in 2 hours`. If I don't know your city, give its offset "
        "from UTC."
    )


class StartOutOfRange(BadTime):
    days: int
    sentence = N_(
        "That time is past, or over {days} days away, so nothing was made. Check the day, and "
        "name your city or time zone, as in `friday 8pm Berlin`."
    )


class BadSpan(BadTime):
    days: int
    sentence = N_(
        "I can't use that as a length of time. Give one like `10 minutes`, `6h` or `2 days`, of "
        "at most {days} days."
    )


class BadPostTime(BadTime):
    sentence = N_(
        "Nothing changed. Give a time of day and, unless it is UTC, a city or time zone: `9:00 "
        "Berlin`, `7pm New York` or `18:30 UTC+2`."
    )


class BadQuietHours(BadTime):
    hours: int
    sentence = N_(
        "Nothing changed. Give quiet hours as a start and an end, at most {hours} h apart: `23-7` "
        "on a 24-hour clock, or `11pm-7:30am`; or `off`."
    )


class BadTimeZone(BadTime):
    sentence = N_(
        "Nothing changed. Quiet hours need a `time_zone` that I know: type your country and pick "
        "from the list, or give an offset such as `UTC+2`."
    )
