"""Set up a private environment in .venv, then start Patchwork or run its tests.

python3 start.py             the bot, or the demo if there is no token
python3 start.py test        the tests; further arguments go to pytest
python3 start.py COMMAND …   any `patchwork` command

Each start installs only what its job needs and no earlier start has installed.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What each part adds to the disk needed, downloads included. All but "bot" are extras.
MEGABYTES = {"bot": 620, "postgres": 20, "demo": 120, "dev": 480}
SECONDS_BETWEEN_LOG_LINES = 5

ASK_SETTINGS = """
from bot.hosting.settings import load
settings = load()
print("token" if settings.discord_token else "")
print("postgres" if settings.database_url.lower().startswith(("postgres", "jdbc:postgres")) else "")
"""
# Building numba or llvmlite takes LLVM, and would end in a compiler's error.
PIP = "-m pip install --no-cache-dir --disable-pip-version-check --only-binary=numba,llvmlite -e"
PIP_STEP = re.compile(r"\s*((Collecting|Downloading|Building|Installing) [^(:]*)")
DISK_FULL = re.compile("No space left|quota exceeded|not enough space on the disk|disk is full")
NO_WHEEL = re.compile("No matching distribution found for (numba|llvmlite)")
WHEELS = (
    "Patchwork needs numba, which is published only for 64-bit systems: Linux with glibc on x86-64 "
    "or ARM, macOS on Apple silicon, and Windows."
)
SMALL_PYTHON = (
    "This Python is 32-bit. Install a 64-bit one; on a Raspberry Pi, that takes the 64-bit "
    "Raspberry Pi OS."
)
NO_VENV = "Can't make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
PIP_FAILED = "The installation failed, for the reason above. Mend that and start again."


def stamp(part: str) -> Path:
    """The file which says that a part was installed here, from this version of pyproject.toml."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    return PYTHON.parent / f"installed-{part}-{digest[:16]}"


def installed() -> set[str]:
    return {part for part in MEGABYTES if PYTHON.exists() and stamp(part).exists()}


def install(wanted: set[str]) -> None:
    # Game panels and containers have a tiny temp folder, and often no home for pip's cache.
    scratch = ENVIRONMENT / "tmp"
    # While that folder exists, another start may be replacing what this one is about to run.
    if not scratch.exists() and wanted <= installed():
        return
    if sys.maxsize < 2**32:
        sys.exit(f"{WHEELS} {SMALL_PYTHON}")
    try:
        ENVIRONMENT.mkdir(exist_ok=True)
        with closing(locked()):
            scratch.mkdir(exist_ok=True)
            try:
                if not wanted <= installed():
                    add(wanted | installed(), scratch)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except (OSError, sqlite3.Error) as error:
        # A quota doesn't show as a lack of free space, so it is noticed only here.
        if DISK_FULL.search(str(error)):
            sys.exit(f"{too_small(wanted | installed())}, and it filled up.")
        sys.exit(f"Can't install into {ENVIRONMENT}:\n{error}")


def locked() -> sqlite3.Connection:
    """Wait for any other start. SQLite's lock works on every system, and ends with its process."""
    lock = sqlite3.connect(ENVIRONMENT / "install.lock", timeout=0.2)
    told = False
    while True:
        try:
            return lock.execute("BEGIN EXCLUSIVE").connection
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not told:
            print(f"Waiting for another start.py to finish with {ENVIRONMENT}.", file=sys.stderr)
            told = True


def too_small(parts: set[str]) -> str:
    needed = sum(MEGABYTES[part] for part in parts)
    return f"The disk is too small: this installation needs {needed} MB in {ENVIRONMENT}"


def add(parts: set[str], scratch: Path) -> None:
    held = sum(file.lstat().st_size for file in ENVIRONMENT.rglob("*") if file.is_file())
    room = (shutil.disk_usage(ENVIRONMENT).free + held) // 1_000_000
    if room < sum(MEGABYTES[part] for part in parts):
        sys.exit(f"{too_small(parts)}, where there is room for {room} MB.")
    names = ", ".join(sorted(parts - installed()))
    print(f"Installing into {ENVIRONMENT}, once: {names}.", file=sys.stderr)
    # An environment that works is kept, whichever Python made it.
    if not PYTHON.exists() or quietly("-m", "pip", "--version").returncode:
        shutil.rmtree(PYTHON.parent, ignore_errors=True)
        run([sys.executable, "-m", "venv", str(ENVIRONMENT)], scratch, NO_VENV)
    extras = ",".join(sorted(parts - {"bot"}))
    project = f"{ROOT}[{extras}]" if extras else str(ROOT)
    run([str(PYTHON), *PIP.split(), project], scratch, PIP_FAILED)
    for old in PYTHON.parent.glob("installed-*"):
        old.unlink()
    for part in parts:
        stamp(part).touch()


def run(command: list[str], scratch: Path, advice: str) -> None:
    """Show a step now and then. A failure raises `OSError`, with the output's end and advice."""
    env = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    began = time.monotonic()
    due = began
    lines = []
    with subprocess.Popen(command, env=env, errors="replace", **pipes) as process:
        for line in process.stdout:
            lines.append(line)
            # pip's last step is its longest and prints nothing more, so it is always shown.
            last = line.startswith("Installing")
            if (step := PIP_STEP.match(line)) and (last or time.monotonic() >= due):
                print(f"{time.monotonic() - began:4.0f} s  {step[1].strip()}", file=sys.stderr)
                due = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
    if process.returncode:
        output = "".join(lines[-40:])
        cause = f"\npip found no numba for this system and this Python. {WHEELS}"
        raise OSError(output + advice + (cause if NO_WHEEL.search(output) else ""))


def quietly(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([PYTHON, *arguments], stdin=subprocess.DEVNULL, capture_output=True)


def needed_for(arguments: list[str]) -> set[str]:
    """The extras that a `patchwork` command needs. The bot must be installed."""
    if {"-h", "--help", "--version"} & set(arguments):
        return set()
    command = next((word for word in arguments if not word.startswith("-")), None)
    if command == "demo":
        return {"demo"}
    if command in ("engine", "replay", "review"):
        return set()
    if installed() >= ({"postgres"} if command else {"postgres", "demo"}):
        return set()
    asked = quietly("-c", ASK_SETTINGS)
    if asked.returncode:
        return set()  # the bot will say what is wrong with its settings
    found = set(asked.stdout.decode().split())
    return {"demo"} if command is None and "token" not in found else found & {"postgres"}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        problem = f"Patchwork needs Python 3.11 or newer; this is {sys.version.split()[0]}."
        if "PYENV_VERSION" in os.environ:
            problem += " With pyenv, name one that you have: PYENV_VERSION=3.13 python3 start.py"
        sys.exit(problem)
    if arguments[:1] == ["test"]:
        install(set(MEGABYTES))
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        command += ["--dist=worksteal", *arguments[1:]]
    else:
        install({"bot"})
        install(needed_for(arguments))
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name != "nt":
        # The bot takes this process's place, so that signals reach it.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
