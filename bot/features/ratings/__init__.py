"""What ended games add up to: ratings, leaderboards, stats and history."""
