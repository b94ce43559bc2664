"""The image's `patchwork` script, with `nobody` for its user and a probe for the bot."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

pytestmark = pytest.mark.slow

SCRIPT = Path(__file__).parents[2] / "docker-entrypoint.sh"


@pytest.mark.skipif(not shutil.which("setpriv") or os.geteuid(), reason="needs root and setpriv")
def test_a_volume_that_belongs_to_root_is_written_by_an_ordinary_user():
    # Not under tmp_path, which only its owner may enter.
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        volume = folder / "volume"
        volume.mkdir(0o755)
        (volume / "patchwork.db").touch(0o600)
        (folder / "outside").touch()
        (volume / "link").symlink_to(folder / "outside")
        script = SCRIPT.read_text().replace("user=patchwork", "user=nobody")
        script = script.replace("/opt/patchwork/bin/patchwork", "/bin/sh")
        probe = "id -un > patchwork.db && mkdir patchwork-backups"
        environment = {"PATH": os.environ["PATH"], "RAILWAY_VOLUME_MOUNT_PATH": str(volume)}
        subprocess.run(["sh", "-c", script, "patchwork", "-c", probe], env=environment, check=True)
        assert (volume / "patchwork.db").read_text() == "nobody\n"
        assert (folder / "outside").owner() == "root"
