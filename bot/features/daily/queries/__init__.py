"""The daily deal's queries."""
