"""A game's log, its record, its replay step by step, and its animation."""
