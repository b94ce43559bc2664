"""The names of time zones, from Unicode's CLDR and the tz database."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.game.words.typed.folding import folded

UTC = "UTC+00:00"
OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(1[0-4]|0?\d)(?::?([0-5]\d))?(?![\d:])", re.ASCII)

# Many zones share a name such as "Eastern Time" or "CET". Where these do, they are what is meant.
_MAIN = (
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    *("America/Mexico_City", "America/Phoenix"),
    *("Europe/London", "Europe/Lisbon", "Europe/Berlin", "Europe/Athens", "Asia/Shanghai"),
)
# A country's zones that keep the same time are offered as one, which is one of these if possible.
_LARGE = (
    *("America/Toronto", "America/Sao_Paulo"),
    *("Europe/Madrid", "Europe/Moscow", "Australia/Sydney"),
)
_ALSO = {
    "America/Los_Angeles": "san_francisco seattle",
    "America/Sao_Paulo": "brasilia rio_de_janeiro brt",
    "Europe/London": "uk",
    "Europe/Berlin": "deutsche_zeit deutscher_zeit berliner_zeit",
    "Europe/Madrid": "hora_peninsular hora_española",
    "Europe/Paris": "heure_française",
    "Asia/Shanghai": "china beijing",
    "Asia/Kolkata": "mumbai delhi",
    UTC: "utc gmt z",
}
# Beside a time, these are everyday words rather than islands and villages.
_NOT_PLACES = ("christmas", "easter", "reunion", "wake", "center", "north", "east", "south", "west")
_SEASONS = (datetime(2030, 1, 15), datetime(2030, 7, 15))


def of_offset(found: re.Match[str]) -> str:
    return f"UTC{found[1]}{int(found[2]):02}:{found[3] or '00'}".replace("-00:00", "+00:00")


def shown(zone: str) -> str:
    return zone.removesuffix("+00:00").replace("_", " ")


@cache
def _rules() -> dict[str, dict[str, timedelta | None]]:
    """Each zone's abbreviations and offsets, the best known zones first."""
    well_known = set(get_global("windows_zone_mapping").values())
    # Etc/GMT+2 means the opposite of what people expect.
    names = [name for name in available_timezones() if "/" in name and not name.startswith("Etc/")]
    names.sort(key=lambda name: (name not in _MAIN + _LARGE, name not in well_known, name))
    zones = map(ZoneInfo.no_cache, names)
    return {
        zone.key: {zone.tzname(day) or "": zone.utcoffset(day) for day in _SEASONS}
        for zone in zones
    }


@cache
def by_name(locale: Locale) -> dict[str, list[str]]:
    """The zones that each name can mean, in that language or in English."""
    locales = (Locale("en"), locale)
    places: dict[str, list[str]] = defaultdict(list)
    shared: dict[str, list[str]] = defaultdict(list)
    for zone, abbreviations in _rules().items():
        present = str(get_global("zone_aliases").get(zone, zone))
        places[zone.rpartition("/")[2]].append(present if present in _rules() else zone)
        if present != zone:
            continue
        for name in filter(str.isalpha, abbreviations):
            shared[name].append(zone)
        for each in locales:
            places[each.time_zones.get(zone, {}).get("city", "")].append(zone)
            places[each.territories.get(get_global("zone_territories").get(zone), "")].append(zone)
            for names in each.meta_zones.get(get_global("meta_zones").get(zone), {}).values():
                for season, name in names.items():
                    if season != "daylight" or len(abbreviations) > 1:
                        shared[name].append(zone)
    main = {name: [z for z in zones if z in _MAIN] or zones for name, zones in shared.items()}
    found = {folded(name): _distinct(zones) for name, zones in (main | places).items()}
    found |= {folded(zone): [zone] for zone in _rules()}
    found |= {folded(name): [zone] for zone, names in _ALSO.items() for name in names.split()}
    for each in locales:
        for names in each.time_zones["Etc/UTC"].values():
            found[folded(names["standard"])] = [UTC]
    return {name: found[name] for name in found if name[:1].isalpha() and name not in _NOT_PLACES}


def _distinct(zones: list[str]) -> list[str]:
    """One for each way of setting the clocks."""
    first: dict[object, str] = {}
    for zone in zones:
        first.setdefault(tuple(_rules()[zone].values()), zone)
    return list(first.values())
