"""The bot on a host whose clock is wrong by the seconds that a file in its folder says."""

import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.cli import main

COMMAND = [sys.executable, "-m", "tests.support.jumping_clock"]
_FILE = Path("clock-error")


def set_error(folder, seconds):
    (folder / "next").write_text(str(seconds))
    (folder / "next").replace(folder / _FILE)


if __name__ == "__main__":
    true_time = time.time
    time.time = lambda: true_time() + (float(_FILE.read_text()) if _FILE.exists() else 0)
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
    sys.exit(main(["run"]))
