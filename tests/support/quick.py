"""Which tests `-m quick` runs. They are chosen here, so a new test needs no mark.

A test is quick unless it needs PostgreSQL or the stand-in, or is marked `slow`. A test that opens
a database costs far more than one that doesn't, so only the first two in each file count, each with
its first parameters.
"""

from collections import defaultdict

import pytest

# Fixtures, and parameters by which a fixture asks for one of them.
_OUTSIDE = {"migrated_postgres", "pooled_url", "postgres", "postgres_url", "standin"}
_DATABASES = {"database_url", "migrated_url", "sqlite_url"}
_FIRST_OF_A_FILE = 2


def _is_slow(item):
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return (
        item.get_closest_marker("slow")
        or _OUTSIDE.intersection(item.fixturenames)
        or any(isinstance(value, str) and value in _OUTSIDE for value in values)
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    chosen = defaultdict(set)
    for item in items:
        if _is_slow(item):
            continue
        if _DATABASES.intersection(item.fixturenames):
            names = chosen[item.path]
            if item.originalname in names or len(names) == _FIRST_OF_A_FILE:
                continue
            names.add(item.originalname)
        item.add_marker(pytest.mark.quick)
