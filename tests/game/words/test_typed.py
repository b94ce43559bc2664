"""What people type in their own language, and every example that a translation gives them."""

# ruff: noqa: RUF001
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo, available_timezones

import pytest
from babel.dates import format_date, format_time

from bot.game.words import typed
from bot.game.words.refusals import Refusal
from bot.game.words.typed.refusals import BadPostTime, BadQuietHours, BadSpan, BadStartTime
from engine import squares
from locales import Voice, speaking, tr
from locales.languages import codes, nearest

NOW = datetime(2026, 1, 1, 10, 17, tzinfo=UTC).timestamp()  # a Thursday
TRANSLATED = codes()[1:]


def said_in(code):
    return speaking(Voice(nearest(code)))


def start(text, now=NOW, zone="UTC+00:00"):
    return typed.start(text, now, zone)


@pytest.mark.parametrize(
    "text",
    [
        "auf a1 und b1 und c1",
        "von A1 bis C1 bitte",
        "de a1 à c1",
        "cases a1, b1 et c1",
        "desde a1 hasta c1",
        "casillas a1, b1 y c1",
        "de a1 até c1",
        "na casa à1 b1 e ç1",
        "あ１、ｂ１、ｃ１",
        "あ１からｃ１まで",
        "ａ１〜ｃ１",
        "a1とb1とc1に",
    ],
)
def test_squares_from_each_keyboard(text):
    assert squares.spell(squares.parse(text)) == "a1 b1 c1"


def test_the_vowels_of_a_japanese_keyboard_are_their_columns():
    assert squares.spell(squares.parse("え１　い２　ア３")) == "e1 i2 a3"


@pytest.mark.parametrize("text", ["nicht c4", "pas c4", "no c4", "não c4", "c4以外", "a1 a"])
def test_a_word_that_may_say_no_is_refused(text):
    with pytest.raises(squares.NotASquare):
        squares.parse(text)


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_options_name_may_be_pasted_with_the_square(code):
    assert squares.spell(squares.parse(f"{nearest(code).option('at')}:c4")) == "c4"


def outcome(read, text, shown=str):
    """As the tables write it. Each reading's label and spelling must mean it, and it alone."""
    try:
        readings = read(text)
    except Refusal as refusal:
        assert refusal.cause
        return f"! {refusal.cause}"
    for each in readings.found:
        assert len(each.label) <= 100
        assert read(each.label).only() == each.value, each
        with said_in("en"):
            assert read(each.spelling).only() == each.value, each
    try:
        return f"= {shown(readings.only())}"
    except Refusal as question:
        assert readings.found[0].label in question.cause
        return "? " + ", ".join(shown(each.value) for each in readings.found)


def misread(read, table, shown=str):
    wrong = []
    for row in table:
        text, sign, meant = re.fullmatch(r"(.*) ([=?!]) ?(.*)", row).groups()
        got = outcome(read, text, shown)
        if got[0] != sign or not (meant in got if sign == "!" else meant == got[2:]):
            wrong.append(f"{row}, but got {got}")
    return wrong


def in_utc(start):
    return f"{datetime.fromtimestamp(start.at, UTC):%m-%d %H:%M}"


def starts_in(code):
    table = Path(__file__).with_name("typed_starts.txt").read_text(encoding="utf-8")
    return table.split(f"[{code}]\n")[1].split("\n\n")[0].splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("code", codes())
def test_a_start_is_read_as_it_was_meant_or_refused(code):
    with said_in(code):
        assert misread(start, starts_in(code), in_utc) == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_english_of_the_manual_is_always_understood(code):
    with said_in(code):
        assert misread(start, starts_in("en")[:10], in_utc) == []


def test_a_leap_day_is_found_in_the_next_year():
    december = datetime(2027, 12, 10, tzinfo=UTC).timestamp()
    meant = datetime(2028, 2, 29, 18, tzinfo=UTC)
    assert start("29 feb 18:00", december).only().at == meant.timestamp()


def test_without_a_place_a_start_is_in_the_organisers_zone_and_on_their_day():
    late = datetime(2026, 1, 1, 20, tzinfo=UTC).timestamp()  # Friday has begun in Tokyo
    meant = datetime(2026, 1, 3, 9, tzinfo=ZoneInfo("Asia/Tokyo")).timestamp()
    assert start("tomorrow 9:00", late, "Asia/Tokyo").only() == (meant, "Asia/Tokyo")


def test_a_length_is_real_time_when_the_clocks_change():
    eve = datetime(2026, 10, 25, 0, 10, 7, tzinfo=UTC).timestamp()

    def read(text):
        return start(text, eve, "Europe/Berlin")

    assert outcome(read, "in 1 hour", lambda found: found.at - eve) == "= 3600.0"


@pytest.mark.slow
@pytest.mark.parametrize("code", codes())
def test_dates_as_babel_writes_them(code):
    """Only an English date in figures, a repeated hour and Japanese 12 o'clock are in doubt."""
    random = Random(code)
    locale = nearest(code).locale
    zones = sorted(name for name in available_timezones() if re.match("Am|Asia|Aus|Eur", name))
    for _ in range(60):
        now = NOW + random.randrange(4 * 365) * 86_400
        zone = random.choice(zones)
        at = datetime.fromtimestamp(now + 60 * random.randrange(1, 179 * 1440), ZoneInfo(zone))
        length = random.choice(("full", "long", "medium", "short"))
        clock = format_time(at, random.choice(("short", "medium", "h:mm a")), locale=locale)
        text = f"{format_date(at, length, locale)} {clock} {zone}"
        with said_in(code):
            assert outcome(lambda text, now=now: start(text, now), text)[0] != "!", text
            found = [each.value.at for each in start(text, now).found]
        repeats = at.utcoffset() != at.replace(fold=1 - at.fold).utcoffset()
        may_ask = repeats or (code, length) == ("en", "short") or re.match("12.*午", clock)
        assert found == [at.timestamp()] or (may_ask and at.timestamp() in found), text


@pytest.mark.slow
@pytest.mark.parametrize("code", codes())
def test_any_jumble_of_words_is_read_or_refused_and_an_unknown_word_is_never_skipped(code):
    random = Random(code)
    pieces = [piece for row in starts_in(code) for piece in re.split(" [=?!]", row)[0].split()]
    pieces += ["\0", "\ud800", "٣", "²", "9" * 30, "-", ".", "/", ":", "0", "{x}"]
    with said_in(code):
        for _ in range(60):
            chosen = random.choices(pieces, k=random.randint(1, 4))
            for read in (start, typed.span, typed.post_time, typed.quiet_hours, typed.zone):
                outcome(read, random.choice((" ", "")).join(chosen))
            chosen.insert(random.randint(0, len(chosen)), "xyzzy")
            assert outcome(start, " ".join(chosen))[0] == "!"


LENGTHS = {
    "en": "10 minutes = 0:10:00; 1d 12h = 1 day, 12:00:00; 1.5h = 1:30:00; 1h30 = 1:30:00; "
    "+30 min = 0:30:00; 90s = 0:01:30; a week = 7 days, 0:00:00; by 2 hrs = 2:00:00; "
    "half a day = 12:00:00; 2 and a half hours = 2:30:00; 1:30 h = 1:30:00; "
    "1 hour, 5 minutes = 1:05:00; 1:30 ? 1:30:00, 0:01:30; 10 ! unit; 0m !; 31 days ! too long; "
    "a while ! while; 2 months ! months; -5 min !; 1-2 hours !; 1,000 minutes !; 1h 1h !",
    "de": "1,5 Stunden = 1:30:00; um 2 Tage = 2 days, 0:00:00; eine halbe Stunde = 0:30:00; "
    "1 Std. 15 Min. = 1:15:00; zwei Wochen = 14 days, 0:00:00; 20 Uhr ! 20 uhr",
    "fr": "1h30 = 1:30:00; 1 h 30 min = 1:30:00; 2j = 2 days, 0:00:00; 10 mn = 0:10:00; "
    "une heure et quart = 1:15:00; une demi-journée = 12:00:00",
    "es-ES": "hora y media = 1:30:00; un cuarto de hora = 0:15:00; 2 días más = 2 days, 0:00:00; "
    "1 hora y 20 minutos = 1:20:00",
    "pt-BR": "1h30min = 1:30:00; meia hora = 0:30:00; mais 2 dias = 2 days, 0:00:00; "
    "duas horas e meia = 2:30:00; 30 seg = 0:00:30",
    "ja": "１０分 = 0:10:00; 1時間半 = 1:30:00; 半日 = 12:00:00; 2日間 = 2 days, 0:00:00; "
    "一週間 = 7 days, 0:00:00; 1時間30分 = 1:30:00; 3時 !",
}
QUIET_HOURS = {
    "en": "22-7 = 22:00-07:00; 22:30 to 07:00 = 22:30-07:00; 10pm – 7 a.m. = 22:00-07:00; "
    "10:30pm-7am = 22:30-07:00; 12am-12pm = 00:00-12:00; 24-6 = 00:00-06:00; "
    "2200-0700 = 22:00-07:00; 2030-0700 = 20:30-07:00; 11-7am = 23:00-07:00; "
    "1-3pm = 13:00-15:00; 8pm-11 = 20:00-23:00; 10p-7a = 22:00-07:00; 9-17 = 09:00-17:00; "
    "midnight to 8 = 00:00-08:00; between 22 and 7 = 22:00-07:00; off = off; night !; 7-7 !; "
    "7-22 ! too long; 25-3 !; 1:60-3 !; 2 ! end is missing; 22-7 Berlin ! berlin",
    "de": "von 22 bis 7:30 Uhr = 22:00-07:30; 10 Uhr abends bis 7 Uhr morgens = 22:00-07:00; "
    "aus = off",
    "fr": "de 22h à 7h30 = 22:00-07:30; 22h-7h = 22:00-07:00; de minuit à 8h = 00:00-08:00",
    "es-ES": "de 22 a 7:30 = 22:00-07:30; entre las 23 y las 7 = 23:00-07:00; "
    "de 11 de la noche a 7 de la mañana = 23:00-07:00",
    "pt-BR": "das 22h às 7h30 = 22:00-07:30; da meia-noite às 8 = 00:00-08:00",
    "ja": "２２時から７時３０分まで = 22:00-07:30; 午後10時〜午前7時30分 = 22:00-07:30; "
    "23時半ー7時 = 23:30-07:00; オフ = off",
}
POST_TIMES = {
    "en": "9 = 09:00 UTC+00:00; 7:30pm New York = 19:30 America/New_York; "
    "9 Madrid = 09:00 Europe/Madrid; 8 pst = 08:00 America/Los_Angeles; 24:00 = 00:00 UTC+00:00; "
    "18.30, UTC+5:30 = 18:30 UTC+05:30; 9:00 -3 = 09:00 UTC-03:00; noon = 12:00 UTC+00:00; "
    "9 CST ? 09:00 America/Chicago, 09:00 America/Mexico_City, 09:00 Asia/Shanghai; "
    "9:00-10:00 !; friday 9:00 ! friday; "
    "teatime ! teatime; Berlin ! hour is missing",
    "de": "19 Uhr Wien = 19:00 Europe/Vienna; 8 Uhr abends MEZ = 20:00 Europe/Berlin",
    "fr": "midi Paris = 12:00 Europe/Paris",
    "es-ES": "a las 9 de la noche Bogotá = 21:00 America/Bogota",
    "pt-BR": "19h Manaus = 19:00 America/Manaus",
    "ja": "朝9時半 東京 = 09:30 Asia/Tokyo",
}
ZONES = {
    "en": "new york = America/New_York; europe/berlin = Europe/Berlin; UTC = UTC+00:00; "
    "gmt-3 = UTC-03:00; +5:30 = UTC+05:30; UTC−0930 = UTC-09:30; India = Asia/Kolkata; "
    "pst = America/Los_Angeles; CET = Europe/Berlin; China = Asia/Shanghai; "
    "Asia/Calcutta = Asia/Calcutta; Spain ? Europe/Madrid, Atlantic/Canary; Mars ! mars; "
    "UTC+15 !; Etc/GMT+2 !; ../etc/passwd !",
    "de": "Österreich = Europe/Vienna; Mitteleuropäische Zeit = Europe/Berlin",
    "fr": "Londres = Europe/London",
    "es-ES": "Ciudad de México = America/Mexico_City",
    "pt-BR": "Brasília = America/Sao_Paulo",
    "ja": "日本 = Asia/Tokyo; ＵＴＣ＋９ = UTC+09:00",
}


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize(
    ("read", "tables", "shown"),
    [
        (typed.span, LENGTHS, lambda seconds: str(timedelta(seconds=seconds))),
        (typed.quiet_hours, QUIET_HOURS, lambda x: "{:%H:%M}-{:%H:%M}".format(*x) if x else "off"),
        (typed.post_time, POST_TIMES, str),
        (typed.zone, ZONES, str),
    ],
    ids=("lengths", "quiet hours", "post times", "zones"),
)
def test_the_other_things_that_are_typed(code, read, tables, shown):
    with said_in(code):
        assert misread(read, tables[code].split("; "), shown) == []


def test_an_unfinished_place_offers_its_own_zone_first():
    def offered(text):
        return [each.value for each in typed.zone(text, unfinished=True).found]

    assert offered("india")[0] == "Asia/Kolkata"
    assert "America/Toronto" in offered("cana")
    with said_in("de"):
        assert offered("frankr") == ["Europe/Paris"]


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize(
    ("why", "read"),
    [
        (BadQuietHours, typed.quiet_hours),
        (BadPostTime, typed.post_time),
        (BadSpan, typed.span),
        (BadStartTime, lambda text: start(text, NOW + 362 * 86_400)),
    ],
)
def test_every_example_in_a_refusal_is_understood(code, why, read):
    with said_in(code):
        examples = re.findall("`([^`]+)`", tr(why.sentence, days=1, hours=1))
        assert len({read(example).only() for example in examples}) == len(examples) >= 3
