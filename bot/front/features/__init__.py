"""Commands and controls, a module for each feature. Importing one registers its handlers."""

from bot.front.features import (
    admin,
    looking,
    matchmaking,
    past_games,
    personal,
    playing,
    requests,
    solo,
    standings,
    teaching,
)

__all__ = [
    "admin",
    "looking",
    "matchmaking",
    "past_games",
    "personal",
    "playing",
    "requests",
    "solo",
    "standings",
    "teaching",
]
