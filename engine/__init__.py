"""The rules of Patchwork, its records and its search. Knows nothing of pictures or Discord."""
