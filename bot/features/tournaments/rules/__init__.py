"""A tournament as an immutable value, and how it runs.

A player is an index into `Tournament.entrants`, which from the start is in the order of seeding.
"""
