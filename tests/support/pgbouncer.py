"""A real PgBouncer in transaction mode, which changes a client's session as often as it can."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url

from tests.support.ports import free_port

SESSIONS = 3


@contextmanager
def pooler(url, **settings):
    """The address of the same database, through a pooler."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        if os.environ.get("CI"):
            pytest.fail("pgbouncer is not installed, and CI may not skip it")
        pytest.skip("pgbouncer is not installed")
    server, port = make_url(url), free_port()
    # Not under tmp_path, which only its owner may enter.
    with TemporaryDirectory() as name:
        folder, command = Path(name), [program]
        (folder / "ini").write_text(_configuration(server, port, settings))
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
            command += ["-u", "postgres"]
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([*command, folder / "ini"], stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 20
            while not _listens(port):
                waiting = process.poll() is None and time.monotonic() < deadline
                assert waiting, (folder / "log").read_text()
                time.sleep(0.01)
            yield server.set(host="127.0.0.1", port=port, query={}).render_as_string(False)
        finally:
            process.kill()
            process.wait()


def _configuration(server, port, settings):
    target = {
        "host": server.host,
        "port": server.port,
        "user": server.username,
        "password": server.password,
    }
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "any",
        "pool_mode": "transaction",
        "default_pool_size": SESSIONS,
        "min_pool_size": SESSIONS,
        "server_round_robin": 1,
    } | settings
    words = " ".join(f"{name}='{value}'" for name, value in target.items() if value)
    lines = (f"{name} = {value}" for name, value in settings.items())
    return "\n".join(["[databases]", f"{server.database} = {words}", "[pgbouncer]", *lines, ""])


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
