"""Set up a private environment in .venv, then start Patchwork or run its tests.

python3 start.py             the bot, or the demo if there is no token
python3 start.py test        the tests; further arguments go to pytest
python3 start.py COMMAND …   any `patchwork` command

Each start installs only what its job needs and no earlier start has installed.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What each part adds to the disk needed, downloads included. All but "bot" are extras.
MEGABYTES = {"bot": 620, "postgres": 20, "demo": 120, "dev": 480}
SECONDS_BETWEEN_LOG_LINES = 10

ASK_SETTINGS = """
from bot.settings import load
settings = load()
print("token" if settings.discord_token else "")
print("postgres" if settings.database_url.lower().startswith(("postgres", "jdbc:postgres")) else "")
"""
PIP_STEP = re.compile(r"(Collecting|Downloading|Building|Installing) [^(:]*")
DISK_FULL = re.compile("No space left on device|Disk quota exceeded|not enough space on the disk")
NO_WHEEL = re.compile("No matching distribution found for (numba|llvmlite)")
WHEELS = (
    "Patchwork needs numba, which is published only for 64-bit systems: Linux with glibc on x86-64 "
    "or ARM, macOS on Apple silicon, and Windows."
)


def fingerprint() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()


def installed() -> "set[str]":
    """The parts that were installed from this version of pyproject.toml."""
    stamps = ENVIRONMENT.glob("installed-*") if PYTHON.exists() else ()
    names = [stamp.name for stamp in stamps if stamp.read_text() == fingerprint()]
    parts = {part for name in names for part in ("bot", *re.split("[-,]", name)[1:])}
    return set(MEGABYTES) if "dev" in parts else parts


def needed_for(arguments: "list[str]") -> "set[str]":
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
    asked = quietly([str(PYTHON), "-c", ASK_SETTINGS])
    if asked.returncode:
        return set()  # the bot will say what is wrong with its settings
    found = set(asked.stdout.decode().split())
    return {"demo"} if command is None and "token" not in found else found & {"postgres"}


def quietly(command: "list[str]") -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)


def install(wanted: "set[str]") -> None:
    # Game panels and containers have a tiny temp folder, and often no home for pip's cache.
    scratch = ENVIRONMENT / "tmp"
    # While that folder exists, another start may be replacing what this one is about to run.
    if not scratch.exists() and wanted <= installed():
        return
    if sys.maxsize < 2**32:
        sys.exit(
            f"{WHEELS} This Python is 32-bit. Install a 64-bit one; on a Raspberry Pi, that takes "
            "the 64-bit Raspberry Pi OS."
        )
    try:
        ENVIRONMENT.mkdir(exist_ok=True)
        with one_at_a_time():
            try:
                add_missing(wanted, scratch)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        sys.exit(explained(f"{error}\nCan't install into {ENVIRONMENT}.", wanted))


@contextmanager
def one_at_a_time() -> "Iterator[None]":
    """Wait for any other start that is installing. The system frees the lock of one that dies."""
    with open(ENVIRONMENT / "install.lock", "ab") as file:
        if not try_to_lock(file.fileno()):
            print(f"Waiting for another start.py to finish with {ENVIRONMENT}.", file=sys.stderr)
            while not try_to_lock(file.fileno()):
                time.sleep(0.2)
        yield


def try_to_lock(descriptor: int) -> bool:
    try:
        if os.name == "nt":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def add_missing(wanted: "set[str]", scratch: Path) -> None:
    present = installed()
    if wanted <= present:
        return
    parts = with_present(wanted)
    room = megabytes_of_room()
    if room < sum(MEGABYTES[part] for part in parts):
        sys.exit(f"{no_room(wanted)}, where there is room for {room} MB.")
    names = ", ".join(sorted(parts - present))
    print(f"Installing into {ENVIRONMENT}, once: {names}.", file=sys.stderr)
    failure = make_environment(scratch) or pip_install(parts - {"bot"}, scratch)
    if failure:
        sys.exit(explained(failure, wanted))
    for part in parts:
        (ENVIRONMENT / f"installed-{part}").write_text(fingerprint())


def with_present(wanted: "set[str]") -> "set[str]":
    return set(MEGABYTES) if "dev" in wanted else wanted | installed()


def no_room(wanted: "set[str]") -> str:
    needed = sum(MEGABYTES[part] for part in with_present(wanted))
    return f"The disk is too small: this installation needs {needed} MB in {ENVIRONMENT}"


def explained(failure: str, wanted: "set[str]") -> str:
    # A quota doesn't show as a lack of free space.
    if DISK_FULL.search(failure):
        return f"{no_room(wanted)}, and it filled up."
    if NO_WHEEL.search(failure):
        return f"{failure}\npip found no numba for this system and this Python. {WHEELS}"
    return failure


def megabytes_of_room() -> int:
    """What is free, and what the environment holds already."""
    held = sum(
        os.lstat(os.path.join(folder, name)).st_size
        for folder, _, names in os.walk(ENVIRONMENT)
        for name in names
    )
    return (shutil.disk_usage(ENVIRONMENT).free + held) // 1_000_000


def make_environment(scratch: Path) -> str:
    """Keep one that works, whichever Python made it. Returns what went wrong, if anything."""
    if PYTHON.exists() and not quietly([str(PYTHON), "-m", "pip", "--version"]).returncode:
        return ""
    for stamp in ENVIRONMENT.glob("installed-*"):
        stamp.unlink()
    shutil.rmtree(PYTHON.parent, ignore_errors=True)
    advice = "Can't make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
    return run_step([sys.executable, "-m", "venv", str(ENVIRONMENT)], scratch, advice)


def pip_install(extras: "set[str]", scratch: Path) -> str:
    project = f"{ROOT}[{','.join(sorted(extras))}]" if extras else str(ROOT)
    command = [str(PYTHON), "-m", "pip", "install", "--no-cache-dir", "--progress-bar=off"]
    # Building these takes LLVM, and would end in a compiler's error.
    command += ["--only-binary=numba,llvmlite"]
    command += ["--disable-pip-version-check", "--editable", project]
    advice = "The installation failed, for the reason above. Mend that and start again."
    return run_step(command, scratch, advice)


def run_step(command: "list[str]", scratch: Path, advice: str) -> str:
    """Show a command's progress. If it fails, return the end of its output and the advice."""
    scratch.mkdir(exist_ok=True)
    lines: list[str] = []
    with subprocess.Popen(
        command,
        env={**os.environ, **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        reader = threading.Thread(target=lines.extend, args=[process.stdout])
        reader.start()
        show_progress(reader, lines)
    return "".join([*lines[-40:], advice]) if process.returncode else ""


def show_progress(reader: threading.Thread, lines: "list[str]") -> None:
    """On a terminal, one line that changes. In a log, a line now and then."""
    terminal, began = sys.stderr.isatty(), time.monotonic()
    width = min(79, shutil.get_terminal_size().columns - 1)
    while True:
        reader.join(0.2 if terminal else SECONDS_BETWEEN_LOG_LINES)
        if not reader.is_alive():
            break
        steps = (PIP_STEP.match(line.strip()) for line in lines[::-1])
        step = next((found[0].strip() for found in steps if found), "Preparing")
        text = f"{time.monotonic() - began:4.0f} s  {step}"[:width]
        print(text.ljust(width) + "\r" if terminal else text + "\n", end="", file=sys.stderr)
    if terminal:
        print(" " * width, end="\r", file=sys.stderr)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        problem = f"Patchwork needs Python 3.11 or newer; this is {sys.version.split()[0]}."
        if "PYENV_VERSION" in os.environ:
            problem += " With pyenv, name one that you have: PYENV_VERSION=3.13 python3 start.py"
        sys.exit(problem)
    if arguments[:1] == ["test"]:
        install({"dev"})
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
