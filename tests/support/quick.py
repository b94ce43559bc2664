"""Which tests `-m quick` and `-m waits` run. They are chosen here, so a new test needs no mark.

A test is quick unless it needs PostgreSQL or the stand-in, or is marked `slow`. But a test that
opens a database costs far more than one that doesn't. So of those only each folder's first
counts, with `room` and without, apart from the core's services, on which every feature stands.
"""

from pathlib import Path

import pytest

# Fixtures, and the parameters by which a fixture asks for one of them.
_OUTSIDE = {"migrated_postgres", "pooled_url", "postgres", "postgres_url", "standin"}
_DATABASES = {"database_url", "migrated_url", "sqlite_url"}
_SERVICES = Path(__file__).parents[1] / "game" / "services"


def _is_slow(item):
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {*item.fixturenames, *(value for value in values if isinstance(value, str))}
    return item.get_closest_marker("slow") or names & _OUTSIDE


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sampled = set()
    for item in items:
        if "standin" in item.fixturenames:
            item.add_marker(pytest.mark.waits)
        if _is_slow(item):
            continue
        if _DATABASES.intersection(item.fixturenames) and item.path.parent != _SERVICES:
            kind = item.path.parent, "room" in item.fixturenames
            if kind in sampled:
                continue
            sampled.add(kind)
        item.add_marker(pytest.mark.quick)
