"""What the Prometheus endpoint counts."""

from prometheus_client import Counter, Histogram

MOVES = Counter("patchwork_moves", "Moves committed")
GAMES = Counter("patchwork_games_ended", "Games and challenges ended", ["ending"])
ACTIONS = Counter("patchwork_actions", "Commands and controls handled", ["outcome"])
SHED = Counter("patchwork_actions_shed", "Actions that a busy process did not take on", ["rank"])
LOOP_LAG = Histogram("patchwork_loop_lag_seconds", "How late the event loop runs a timer")
SHOW_FAILURES = Counter("patchwork_show_failures", "Failed attempts to bring a channel up to date")
SHOW_SECONDS = Histogram("patchwork_show_seconds", "Time to draw and post a game")
