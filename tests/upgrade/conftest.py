"""The earlier releases, from git history."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock

from benchmarks import release as releases
from tests.front.conftest import empty_room, room
from tests.shared import api_spec
from tests.standin import StandIn

__all__ = ["empty_room", "room"]

pytest.register_assert_rewrite("tests.upgrade.host", "tests.upgrade.stories")


def unpacked(commit, pytestconfig, tmp_path_factory):
    """The folder of a release's packages.

    Compiled code belongs to its source's path, so test processes share this, and later runs too.
    """
    cache = getattr(pytestconfig, "cache", None)
    home = cache.mkdir("releases") if cache else tmp_path_factory.mktemp("releases")
    folder = home / commit
    with FileLock(home / "lock"):
        if not folder.exists():
            try:
                releases.install(home / "unpacking", commit)
            except releases.NoHistory as error:
                if os.environ.get("CI"):
                    pytest.fail(f"{error}, and CI may not skip the upgrade", pytrace=False)
                pytest.skip(str(error))
            (home / "unpacking").rename(folder)
    return folder


@pytest.fixture(scope="session")
def release(pytestconfig, tmp_path_factory):
    return unpacked(releases.FIRST, pytestconfig, tmp_path_factory)


@pytest.fixture(scope="session")
def compiled_search(release):
    """Compiles the release's search, once however many test processes need it."""
    with FileLock(release.with_name("compiling")):
        warm = "from engine.search.player import warm; warm()"
        subprocess.run([sys.executable, "-c", warm], cwd=release, check=True)


@pytest.fixture
async def host(release, tmp_path):
    from tests.upgrade.host import PATIENCE, Host  # late, so that its asserts explain themselves

    async with StandIn(
        api_spec(), keep_files=True, rate_limits=False, validate_every=10
    ) as standin:
        standin.deadline = PATIENCE
        host = Host(standin, release, tmp_path)
        yield host
        await host.close()
