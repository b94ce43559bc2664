"""This bot's features. To add one, make its folder in `bot/features` and name it here."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from bot.db.database import Database
from bot.game.store import Store
from bot.game.store.hooks import Hooks

if TYPE_CHECKING:
    from bot.front.feature import Feature

FEATURES = (
    "admin",
    "alerts",
    "board",
    "challenges",
    "coach",
    "corrections",
    "daily",
    "home",
    "inbox",
    "lobby",
    "planning",
    "play",
    "preferences",
    "queue",
    "ratings",
    "replay",
    "rivalry",
    "tournaments",
    "tutorial",
)

T = TypeVar("T")


def load_tables() -> None:
    """Import each feature's tables and hooks, which need no discord.py."""
    for name in FEATURES:
        for module in (f"bot.features.{name}.schema", f"bot.features.{name}.hooks"):
            if find_spec(module):
                import_module(module)


def store_on(database: Database) -> Store:
    load_tables()
    return Store(database, _in_order(Hooks.__subclasses__()))


def load() -> "list[type[Feature]]":
    """Import all of each feature, which declares its commands and controls."""
    from bot.front.feature import Feature

    for name in FEATURES:
        folder = import_module(f"bot.features.{name}")
        for module in pkgutil.walk_packages(folder.__path__, f"{folder.__name__}."):
            import_module(module.name)
    return _in_order(Feature.__subclasses__())


def _in_order(classes: Iterable[type[T]]) -> list[type[T]]:
    """Every process must write the features' rows in one order, or two could deadlock."""
    return sorted(classes, key=lambda each: each.__module__)
