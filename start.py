"""Set up a private environment in .venv, then start Patchwork or run its tests.

python3 start.py             the bot, or the demo if there is no token
python3 start.py test        the tests; further arguments go to pytest
python3 start.py COMMAND …   any `patchwork` command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install once for each version of pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}; this takes a few minutes, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit("Can't make a virtual environment. On Debian or Ubuntu: apt install python3-venv")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([PYTHON, *pip, "--editable", f"{ROOT}[{extras}]"], stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Mend that and start again.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Patchwork needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        command += ["--dist=worksteal", *arguments[1:]]
    else:
        install("demo,postgres")
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name != "nt":
        # The bot takes this process's place, so that signals reach it.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
