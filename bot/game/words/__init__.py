"""Sentences that several messages share, and the catalogue of refusals."""
