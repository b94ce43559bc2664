"""What `start.py` decides to install, and how it fails. pip is a shell script here."""

import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import start
from engine.search import cache

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the stand-in for pip is a shell script"),
]

PROJECT = Path(__file__).parents[1]
TOKEN = "DISCORD_TOKEN=abc\n"
POSTGRES = "DATABASE_URL=postgresql://bot@127.0.0.1/games\n"
PYTHON = f"""#!/bin/sh
[ "$1" = -c ] && PYTHONPATH={shlex.quote(str(PROJECT))} exec {shlex.quote(sys.executable)} "$@"
[ "$3" = install ] || exit 0
echo "$TMPDIR $*" >> calls
echo "Collecting numba<1 (from patchwork-bot)"
. ./pip
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        self.launched = None

    def start(self, *arguments):
        """The extras of each installation that this start makes."""
        (self.root / "calls").write_text("")
        start.main(list(arguments))
        return [call.partition("[")[2].rstrip("]") for call in self.calls]

    @property
    def calls(self):
        return (self.root / "calls").read_text().splitlines()

    def write(self, name, text):
        (self.root / name).write_text(text)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    checkout, python = Checkout(tmp_path), tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(PYTHON)
    python.chmod(0o755)
    checkout.write("pyproject.toml", "first")
    checkout.write("pip", "")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "PYTHON", python)
    monkeypatch.setattr(os, "execv", lambda _, command: setattr(checkout, "launched", command[1:]))
    monkeypatch.setattr(start.subprocess, "call", lambda _: 0)
    leave_free(monkeypatch, 10_000)
    return checkout


def leave_free(monkeypatch, megabytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))


@pytest.mark.parametrize(
    ("arguments", "settings", "installs"),
    [
        ([], TOKEN, [""]),
        ([], TOKEN + POSTGRES, ["", "postgres"]),
        (["--no-browser"], POSTGRES, ["", "demo"]),
        (["run"], "", [""]),
        (["backup", "demo"], "export database_url = 'Postgres://a/b'", ["", "postgres"]),
        (["run"], "DATABASE_URL=jdbc:postgresql://a/b", ["", "postgres"]),
        ([], "LOG_LEVEL=loud", [""]),
        (["demo"], TOKEN + POSTGRES, ["", "demo"]),
        (["replay", "-", "--json"], POSTGRES, [""]),
        (["--version"], "", [""]),
        (["demo", "--help"], "", [""]),
    ],
)
def test_a_start_installs_what_its_job_needs(checkout, capfd, arguments, settings, installs):
    checkout.write(".env", settings)
    assert checkout.start(*arguments) == installs
    assert checkout.launched == ["-m", "bot", *arguments]
    assert capfd.readouterr().out == ""


def test_later_starts_add_only_what_is_missing(checkout, monkeypatch):
    assert checkout.start("demo") == ["", "demo"]
    assert checkout.start("demo") == checkout.start("engine") == []
    monkeypatch.setenv("DATABASE_URL", "postgres://a/b")
    assert checkout.start("check") == ["demo,postgres"]
    assert checkout.start() == []
    checkout.write("pyproject.toml", "second")
    assert checkout.start("engine") == [""]


def test_the_test_tools_cover_every_job(checkout):
    assert checkout.start("test", "--version") == ["demo,dev,postgres"]
    assert checkout.launched[:2] == ["-m", "pytest"] and checkout.launched[-1] == "--version"
    checkout.write(".env", POSTGRES)
    assert checkout.start("test") == checkout.start("run") == checkout.start() == []


def test_pip_needs_neither_the_temp_folder_nor_a_home(checkout):
    checkout.write("pip", 'touch "$TMPDIR/download"')
    checkout.start("engine")
    [call], scratch = checkout.calls, checkout.root / ".venv/tmp"
    assert call.startswith(f"{scratch} ") and "--no-cache-dir" in call
    assert not scratch.exists()


def test_a_small_disk_is_told_the_amount_before_anything_is_installed(checkout, monkeypatch):
    leave_free(monkeypatch, 300)
    with pytest.raises(SystemExit, match=f"needs {start.MEGABYTES['bot']} MB .* room for 300 MB"):
        checkout.start("run")
    assert checkout.calls == []


@pytest.mark.parametrize(
    ("complaint", "told"),
    [
        ("[Errno 122] Disk quota exceeded", r"needs \d+ MB"),
        ("[Errno 28] No space left on device", r"needs \d+ MB"),
        ("No matching distribution", "No matching distribution\nThe installation failed"),
        ("No matching distribution found for numba<1", "only for 64-bit systems"),
    ],
)
def test_a_failed_installation_is_explained_and_tried_again(checkout, complaint, told):
    checkout.write("pip", f"echo '{complaint}' >&2; exit 1")
    with pytest.raises(SystemExit, match=told):
        checkout.start("engine")
    checkout.write("pip", "")
    assert checkout.start("engine") == [""]


def test_a_32_bit_python_is_told_the_cause_before_anything_is_installed(checkout, monkeypatch):
    with monkeypatch.context() as small, pytest.raises(SystemExit, match=r"numba.* is 32-bit"):
        small.setattr(sys, "maxsize", 2**31 - 1)
        checkout.start("run")
    assert checkout.calls == []


def test_of_two_starts_at_once_one_installs_and_the_other_waits(checkout, monkeypatch):
    wait = "for i in $(seq 1000); do [ -e waiting ] && break; sleep 0.01; done"
    checkout.write("pip", f'touch "$TMPDIR/$$"; {wait}; rm "$TMPDIR/$$"')

    def shown(text, **_):
        if text.startswith("Waiting"):
            checkout.write("waiting", "")

    monkeypatch.setattr(start, "print", shown, raising=False)
    with ThreadPoolExecutor() as threads:
        assert [*threads.map(start.main, [["engine"]] * 2)] == [0, 0]
    assert len(checkout.calls) == 1 and (checkout.root / "waiting").exists()


def test_an_older_pyproject_that_comes_back_is_installed_again(checkout):
    for version in ("first", "second", "first"):
        checkout.write("pyproject.toml", version)
        assert checkout.start("engine") == [""]


def test_a_log_gets_progress_now_and_then_and_not_all_of_pips_output(checkout, monkeypatch, capfd):
    monkeypatch.setattr(start, "SECONDS_BETWEEN_LOG_LINES", 3600)
    steps = "seq -f 'Collecting chatter%g' 100; echo chatter; echo 'Installing all: a, b'"
    checkout.write("pip", f"{steps}; until [ -e seen ]; do sleep 0.01; done")

    def shown(*words, **options):
        print(*words, **options)
        if "Collecting numba<1" in words[0]:
            checkout.write("seen", "")

    monkeypatch.setattr(start, "print", shown, raising=False)
    checkout.start("engine")
    log = capfd.readouterr().err
    assert "s  Collecting numba<1\n" in log and "chatter" not in log and "\r" not in log
    assert "s  Installing all\n" in log


def test_the_compiled_search_is_not_kept_where_it_would_not_fit(tmp_path, monkeypatch):
    tiny, roomy = tmp_path / "tiny", tmp_path / "roomy"
    monkeypatch.setattr(cache, "_cache_homes", lambda: [tiny, roomy])
    monkeypatch.setattr(
        shutil, "disk_usage", lambda path: SimpleNamespace(free=0 if tiny in path.parents else 1e9)
    )
    assert cache.cache_folder.__wrapped__().parent == roomy
