"""A player's private plan: coming patches, laid on their quilt."""
