"""The bot, whose drawing of one kind of picture blocks while a file named `block` exists."""

import os
import sys
import time

import renderers
from bot.cli import main

if __name__ == "__main__":
    kind = sys.argv[1] if sys.argv[1:] else "overview"
    draw = getattr(renderers, kind)

    def blocking(*arguments, **options):
        while os.path.exists("block"):
            time.sleep(0.05)
        return draw(*arguments, **options)

    setattr(renderers, kind, blocking)
    sys.exit(main(["run"]))
