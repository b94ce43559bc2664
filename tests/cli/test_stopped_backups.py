"""However a backup or a restore is stopped, no hidden copy of the database outlasts the next."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals"),
]

PROJECT = Path(__file__).resolve().parents[2]
GAMES = min(PROJECT.glob("tests/fixtures/*/patchwork.db"))
SOURCE, TARGET = "sqlite:///source.db", "sqlite:///target.db"

# `patchwork`, which halts when the progress bar with a given title first moves, until it is told
# to go on.
HALTING = """
import runpy, select, sys, tqdm

title = sys.argv.pop(1)

class Halting(tqdm.tqdm):
    def __init__(self, *arguments, desc, **options):
        super().__init__(*arguments, desc=desc, **options)
        self.halts = desc == title

    def update(self, amount):
        if self.halts:
            self.halts = False
            print("halted", flush=True)
            # Not a plain read, which a signal that another thread takes would never end.
            while not select.select([sys.stdin], [], [], 0.05)[0]:
                pass

tqdm.tqdm = Halting
runpy.run_module("bot", run_name="__main__")
"""


@pytest.fixture(autouse=True)
def source(a_folder_of_its_own):
    """Games, and enough free pages that copying them takes several steps."""
    shutil.copy(GAMES, "source.db")
    with closing(sqlite3.connect("source.db")) as file:
        file.executescript("CREATE TABLE pad AS SELECT zeroblob(12000000); DROP TABLE pad")
    Path("temp").mkdir()


@pytest.fixture
def patchwork():
    with ExitStack() as stack:

        def patchwork(url, *arguments, halt_at="", through=()):
            """The process: halted, or else ended well."""
            settings = {"DATABASE_URL": url, "PYTHONPATH": str(PROJECT)}
            process = subprocess.Popen(
                [*through, sys.executable, "-c", HALTING, halt_at, *arguments],
                env=os.environ | settings | {"TMPDIR": os.path.abspath("temp")},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                # The tests themselves may be running under nohup.
                preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            if halt_at:
                assert process.stdout.readline() == "halted\n" and copies()
            else:
                finish(process)
            return process

        yield patchwork


def finish(process):
    output, _ = process.communicate("\n", timeout=120)
    assert process.returncode == 0, output
    return output


def stop(process, *signals):
    for number in signals:
        process.send_signal(number)
    status = process.wait(120)
    assert process.stdout.read() == ""
    return status


def copies():
    return set(Path().rglob(".patchwork-*"))


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_stopped_backup_leaves_the_earlier_one_and_nothing_else(patchwork, name, status):
    Path("safe").mkdir()
    Path("safe/backup.db").write_text("yesterday's")
    backup = patchwork(SOURCE, "backup", "safe/backup.db", "--replace", halt_at="Backing up")
    assert stop(backup, signal.Signals[name]) == status
    assert os.listdir("safe") == ["backup.db"]
    assert Path("safe/backup.db").read_text() == "yesterday's"


@pytest.mark.parametrize("step", ["Reading", "Restoring"])
def test_a_stopped_restore_leaves_the_database_as_it_was(patchwork, step):
    shutil.copy(GAMES, "target.db")
    before = Path("target.db").read_bytes()
    restore = patchwork(TARGET, "restore", "source.db", "--replace", halt_at=step)
    assert stop(restore, signal.SIGTERM) == 143
    assert not copies() and list(Path().glob("target.db*")) == [Path("target.db")]
    assert Path("target.db").read_bytes() == before


def test_stopped_work_on_postgres_leaves_nothing_either(patchwork, postgres_url):
    restore = patchwork(postgres_url, "restore", "source.db", halt_at="Restoring")
    assert stop(restore, signal.SIGTERM) == 143 and not copies()
    # Without --replace, so the database is still empty.
    patchwork(postgres_url, "restore", "source.db")
    backup = patchwork(postgres_url, "backup", "backup.db", halt_at="Backing up")
    assert stop(backup, signal.SIGTERM) == 143
    assert not copies() and not Path("backup.db").exists()


def test_a_second_signal_does_not_cut_the_clearing_up_short(patchwork):
    backup = patchwork(SOURCE, "backup", "backup.db", halt_at="Backing up")
    assert stop(backup, signal.SIGHUP, signal.SIGTERM) != 0 and not copies()


def test_under_nohup_a_backup_outlives_its_terminal(patchwork):
    backup = patchwork(SOURCE, "backup", "backup.db", halt_at="Backing up", through=["nohup"])
    backup.send_signal(signal.SIGHUP)
    assert "Saved 5 games" in finish(backup)


def test_the_next_backup_removes_a_killed_ones_copy_and_spares_a_running_ones(patchwork):
    running = patchwork(SOURCE, "backup", "running.db", halt_at="Backing up")
    in_use = copies()
    stop(patchwork(SOURCE, "backup", "killed.db", halt_at="Backing up"), signal.SIGKILL)
    assert copies() > in_use
    patchwork(SOURCE, "backup", "next.db")
    assert copies() == in_use
    assert "Saved 5 games" in finish(running) and not copies()


def test_the_next_restore_removes_a_killed_ones_copy(patchwork, database_url):
    stop(patchwork(database_url, "restore", "source.db", halt_at="Reading"), signal.SIGKILL)
    assert copies()
    patchwork(database_url, "restore", "source.db")
    assert not copies()


def test_the_hosts_own_files_are_not_taken_for_leftovers(patchwork):
    own = [Path(".patchwork-notes/todo.txt"), Path(".patchwork-rescued/copy.db")]
    for path in own:
        path.parent.mkdir()
        shutil.copy("source.db", path)
    patchwork(TARGET, "restore", ".patchwork-rescued/copy.db")
    assert all(path.exists() for path in own)
