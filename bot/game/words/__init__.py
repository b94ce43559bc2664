"""Sentences that several messages share, the base of every refusal, and text mode."""
