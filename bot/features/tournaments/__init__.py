"""Leagues, knockouts and Swiss tournaments. Commands and messages call each an event."""
