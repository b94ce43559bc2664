"""An earlier release, taken from git history, to run beside today's code."""

import io
import subprocess
import tarfile
from pathlib import Path

FIRST, SECOND = "88da975", "5a1246a"
_PACKAGES = {
    FIRST: ("bot", "engine", "renderers"),
    SECOND: ("bot", "engine", "renderers", "locales", "tests"),
}
_PROJECT = Path(__file__).resolve().parents[1]


class NoHistory(Exception):
    """This copy of the project lacks the release's commit, as a shallow clone does."""


def install(folder: Path, commit: str = FIRST) -> dict[str, str]:
    """Put the release's packages in a folder. Returns the `env` with which `BotProcess` runs them.

    They are pure Python and use today's dependencies, so this gives what their wheel would.
    """
    command = ["git", "-C", str(_PROJECT), "archive", commit, *_PACKAGES[commit]]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(f"commit {commit} is not in this copy's git history") from None
    with tarfile.open(fileobj=io.BytesIO(archive)) as packages:
        packages.extractall(folder, filter="data")
    return {"PYTHONPATH": str(folder)}
