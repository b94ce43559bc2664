from pathlib import Path

import pytest

from bot.hosting import startup_checks
from bot.hosting.settings import BadSettings, Settings
from bot.hosting.startup_checks import refuse

MOUNTS = f"""\
1 0 0:50 / / rw - overlay overlay rw
2 1 8:1 /scratch /tmp rw - ext4 /dev/sda1 rw
3 1 8:1 /var/lib/docker/volumes/patchwork/_data /data rw shared:1 - ext4 /dev/sda1 rw
4 3 0:51 / /data/memory rw - tmpfs tmpfs rw
5 1 8:1 /var/lib/kubelet/pods/1/volumes/kubernetes.io~empty-dir/a /pod rw - ext4 /dev/sda1 rw
6 1 8:1 /var/lib/docker/volumes/{"0f" * 32}/_data /unnamed rw - ext4 /dev/sda1 rw
7 1 8:2 / /my\\040games rw - ext4 /dev/sda2 rw
"""
HOSTS = ["DYNO", "RENDER", "RAILWAY_PROJECT_ID", "FLY_APP_NAME", "K_SERVICE", "container"]


@pytest.fixture(autouse=True)
def mounts(a_folder_of_its_own, monkeypatch):
    Path("mountinfo").write_text(MOUNTS)
    monkeypatch.setattr(startup_checks, "_MOUNTS", Path("mountinfo"))


@pytest.mark.parametrize("folder", ["/app", "/tmp/a", "/data/memory", "/pod/a", "/unnamed"])
def test_sqlite_is_refused_on_a_disk_that_is_wiped(folder):
    file = Path(folder, "games.db")
    for name in HOSTS:
        with pytest.raises(BadSettings, match=r"WILL BE LOST.*DATABASE_URL.*DISK_IS_PERSISTENT"):
            refuse(Settings(), file, {name: "1"})
        refuse(Settings(disk_is_persistent=True), file, {name: "1"})
    refuse(Settings(), file, {})
    refuse(Settings(), file, {"container": "lxc"})


def test_backups_are_refused_there_too_but_not_on_a_volume():
    host = {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/app/kept"}
    with pytest.raises(BadSettings, match="Set BACKUP_FOLDER"):
        refuse(Settings(backup_folder="/app/backups"), None, host)
    refuse(Settings(), None, host)
    for folder in ("/data", "/data/bot", "/my games", "/app/kept"):
        refuse(Settings(backup_folder=folder), Path(folder, "games.db"), host)


def test_sqlite_is_refused_when_shards_are_left_to_other_processes():
    split = Settings(shard_count=2, shard_ids="0")
    with pytest.raises(BadSettings, match="only one can use SQLite"):
        refuse(split, Path("/games.db"), {})
    refuse(split, None, {})
    refuse(Settings(shard_count=2), Path("/games.db"), {})
