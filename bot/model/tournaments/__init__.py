"""Leagues, knockouts and Swiss tournaments. Players and organisers call each an event.

A player is an index into `Tournament.entrants`, which from the start is in the order of seeding.
"""
