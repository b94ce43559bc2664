"""The bot, whose drawing of a table blocks for as long as a file named `block` exists."""

import os
import sys
import time

import renderers
from bot.cli import main

_table = renderers.table


def table(*arguments):
    while os.path.exists("block"):
        time.sleep(0.05)
    return _table(*arguments)


if __name__ == "__main__":
    renderers.table = table
    sys.exit(main(["run"]))
