from datetime import datetime

import pytest

from bot.model.refusals import Refusal, Why
from bot.model.tournaments.plan import Repeat
from bot.model.tournaments.times import next_repeat, parse_span, parse_start


def at(text):
    return datetime.fromisoformat(text).timestamp()


NOW = at("2026-12-26 14:20Z")  # a Saturday


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 2 hours", "2026-12-26 16:20Z"),
        ("in an hour and 30 min", "2026-12-26 15:50Z"),
        ("in 2h", "2026-12-26 16:20Z"),
        ("3d", "2026-12-29 14:20Z"),
        ("20:00", "2026-12-26 20:00Z"),
        ("18h", "2026-12-26 18:00Z"),
        ("20.30", "2026-12-26 20:30Z"),
        ("9am", "2026-12-27 09:00Z"),
        ("7.30 p.m. New York", "2026-12-26 19:30-05:00"),
        ("tonight at 8", "2026-12-26 20:00Z"),
        ("tomorrow", "2026-12-27 14:20Z"),
        ("Tomorrow noon UTC+5:30", "2026-12-27 12:00+05:30"),
        ("8pm tomorrow, Berlin time", "2026-12-27 20:00+01:00"),
        ("Friday 8pm CET", "2027-01-01 20:00+01:00"),
        ("fri 20", "2027-01-01 20:00Z"),
        ("saturday 10:00", "2027-01-02 10:00Z"),
        ("next saturday 19:00", "2027-01-02 19:00Z"),
        ("5 Jan 18:00", "2027-01-05 18:00Z"),
        ("5 Jan 18.30", "2027-01-05 18:30Z"),
        ("5.1. 18.30 JST", "2027-01-05 18:30+09:00"),
        ("jan 5 at 18", "2027-01-05 18:00Z"),
        ("in half an hour", "2026-12-26 14:50Z"),
        ("jan 5", "2027-01-05 14:20Z"),
        ("on January 5th at 7pm PST", "2027-01-05 19:00-08:00"),
        ("Tuesday, 5 January 2027 18:00", "2027-01-05 18:00Z"),
        ("5.1. 18:00", "2027-01-05 18:00Z"),
        ("5.1.2027 18:00 Berlin", "2027-01-05 18:00+01:00"),
        ("28/12 18:00", "2026-12-28 18:00Z"),
        ("12/28 6pm", "2026-12-28 18:00Z"),
        ("2027-01-05 18:00", "2027-01-05 18:00Z"),
        ("2027-04-05 18:00 London", "2027-04-05 18:00+01:00"),
        ("2027-01-05T18:00:00Z", "2027-01-05 18:00Z"),
        ("2027-01-05T18:00:00-03:00", "2027-01-05 18:00-03:00"),
        ("<t:1799172000:F>", "2027-01-05 18:00Z"),
    ],
)
def test_a_start_is_read_as_people_type_it(typed, meant):
    assert parse_start(typed, NOW, "UTC+00:00")[0] == at(meant)


def test_without_a_place_it_is_in_the_organisers_zone():
    assert parse_start("9:00", NOW, "Asia/Tokyo") == (at("2026-12-27 09:00+09:00"), "Asia/Tokyo")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((each, Why.BAD_START_TIME) for each in ("soon", " ", "today", "25:00", "5/1 18:00")),
        *(
            (each, Why.BAD_START_TIME)
            for each in ("january", "8pm Narnia", "30 feb 9:00", "9" * 90)
        ),
        *((each, Why.BAD_START_TIME) for each in ("5.13. 9:00", "5 jan 18:00 xyz", "nan", "²")),
        *((each, Why.START_OUT_OF_RANGE) for each in ("today 9:00", "2026-01-05 9:00", "25 dec")),
        *((each, Why.START_OUT_OF_RANGE) for each in ("in 0 min", "in 99 weeks", "9999-12-31")),
    ],
)
def test_what_is_unclear_or_past_is_refused(typed, why):
    with pytest.raises(Refusal) as refusal:
        parse_start(typed, NOW, "UTC+00:00")
    assert refusal.value.why is why


def test_a_span():
    assert [parse_span(each) for each in ("10 minutes", "1d 12h", "1.5h")] == [600, 129_600, 5400]
    for typed in ("10", "0m", "31 days", "a while", "2 months"):
        with pytest.raises(Refusal):
            parse_span(typed)


def test_a_series_keeps_its_time_of_day_and_its_day_of_the_month():
    winter, zone = at("2027-01-31 20:00+01:00"), "Europe/Berlin"
    weekly = next_repeat(winter, Repeat.WEEKLY, zone, at("2027-03-27 12:00Z"))
    february = next_repeat(winter, Repeat.MONTHLY, zone, winter)
    assert (weekly, february) == (at("2027-03-28 20:00+02:00"), at("2027-02-28 20:00+01:00"))
    assert next_repeat(winter, Repeat.MONTHLY, zone, february) == at("2027-03-31 20:00+02:00")
