"""Reference files that stay outside the project, in a folder `shared` beside it."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared(name):
    """The path of a reference file. Skips the test where it is absent, except in CI."""
    path = SHARED / name
    if not path.exists():
        if os.environ.get("CI"):
            pytest.fail(f"../shared/{name} is missing, and CI may not skip it")
        pytest.skip(f"../shared/{name} is absent")
    return path


def api_spec():
    """Discord's API description, for `StandIn`. Where it is absent None, except in CI."""
    name = "discord/openapi.json"
    return shared(name) if (SHARED / name).exists() or os.environ.get("CI") else None
