"""A `BotProcess` that deals from a seed, and is forked with its imports already done.

Importing is most of a short test's cost. And in some random deals, a player can afford
nothing at their first turn, and is passed for. `tests/hosting` also starts it as a host does.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys
from random import Random

from bot.hosting import assembly
from tests.standin import BotProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["bot.cli", "bot.hosting.serving", "tests.support.preloaded", __name__]
)


class ForkedBot(BotProcess):
    """Its command must be `python -m MODULE …`."""

    async def _launch(self, environment):
        reading, writing = _FORKS.Pipe(duplex=False)
        with writing:
            arguments = self.command[2:], self.folder, environment, writing
            process = _FORKS.Process(target=_run, args=arguments)
            await asyncio.to_thread(process.start)
        child = _Child(process)
        protocol = asyncio.StreamReaderProtocol(child.stdout)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, reading)
        return child


class _Child:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, process):
        self._process = process
        self.pid, self.terminate = process.pid, process.terminate
        self.stdout = asyncio.StreamReader()

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode


def _run(command, folder, environment, output):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for standard in (1, 2):
        os.dup2(output.fileno(), standard)
    sys.stdout = sys.stderr = os.fdopen(output.fileno(), "w", buffering=1, closefd=False)
    assembly.SystemRandom = lambda: Random(1)
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__")
