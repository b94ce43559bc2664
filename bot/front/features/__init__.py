"""Commands and controls, a module for each feature. Importing one registers its handlers."""

from bot.front.features import (
    admin,
    completions,
    daily,
    finding,
    inbox,
    matchmaking,
    past_games,
    personal,
    planning,
    playing,
    private_views,
    requests,
    reviewing,
    solo,
    standings,
    teaching,
)

__all__ = [
    "admin",
    "completions",
    "daily",
    "finding",
    "inbox",
    "matchmaking",
    "past_games",
    "personal",
    "planning",
    "playing",
    "private_views",
    "requests",
    "reviewing",
    "solo",
    "standings",
    "teaching",
]
