from datetime import datetime

from bot.features.tournaments.rules.format import Repeat, next_repeat


def at(text):
    return datetime.fromisoformat(text).timestamp()


def test_a_series_keeps_its_time_of_day_and_its_day_of_the_month():
    winter, zone = at("2027-01-31 20:00+01:00"), "Europe/Berlin"
    weekly = next_repeat(winter, Repeat.WEEKLY, zone, at("2027-03-27 12:00Z"))
    february = next_repeat(winter, Repeat.MONTHLY, zone, winter)
    assert (weekly, february) == (at("2027-03-28 20:00+02:00"), at("2027-02-28 20:00+01:00"))
    assert next_repeat(winter, Repeat.MONTHLY, zone, february) == at("2027-03-31 20:00+02:00")
