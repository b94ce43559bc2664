"""Refusing the set-ups that would start well, and lose games later."""

import re
from collections.abc import Mapping
from pathlib import Path

from bot.hosting.settings import BadSettings, Settings

# Variables that these hosts give every process. The Dockerfile sets the last, as Podman does.
_WIPING_HOSTS = {
    "DYNO": "Heroku",
    "RENDER": "Render",
    "RAILWAY_PROJECT_ID": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_JOB": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
    "GAE_APPLICATION": "App Engine",
    "KOYEB_APP_NAME": "Koyeb",
    "REPLIT_DEPLOYMENT": "Replit",
    "CONTAINER_APP_NAME": "Azure Container Apps",
    "ECS_CONTAINER_METADATA_URI_V4": "Amazon ECS",
    "KUBERNETES_SERVICE_HOST": "Kubernetes",
    "container": "A container",
}
# Often mounted apart, and wiped all the same.
_NO_VOLUMES = {Path(name) for name in ("/", "/app", "/tmp", "/run", "/dev", "/dev/shm")}
# These also set `container`, and keep their disk as a machine does.
_LASTING_CONTAINERS = ("lxc", "lxc-libvirt", "systemd-nspawn", "wsl", "flatpak")
_MOUNTS = Path("/proc/self/mountinfo")
_FLEETING_SYSTEMS = ("tmpfs", "ramfs", "overlay")
# Kubernetes's emptyDir, and a volume that Docker made because none was named.
_FLEETING_SOURCE = re.compile(r"kubernetes\.io~empty-dir|/volumes/[0-9a-f]{64}/_data")
_OVERRULE = "If that disk does last, set DISK_IS_PERSISTENT=yes."


def refuse(settings: Settings, file: Path | None, environment: Mapping[str, str]) -> None:
    """Raises `BadSettings`. The `file` is SQLite's, or None for PostgreSQL."""
    if file and settings.shard_ids and len(settings.shard_ids) != settings.shard_count:
        raise BadSettings(
            "SHARD_IDS leaves shards to other processes, but only one can use SQLite; set "
            "DATABASE_URL to PostgreSQL, or remove SHARD_IDS."
        )
    host = _wiping_host(environment)
    if host is None or settings.disk_is_persistent:
        return
    wipes = f"{host} wipes its disk when it is restarted or replaced"
    if file and not _on_volume(file.parent, environment):
        raise BadSettings(
            f"The bot won't run where ALL GAMES AND RATINGS WILL BE LOST: {wipes}, and {file} with "
            f"it. Set DATABASE_URL to PostgreSQL, or to a file on a persistent volume. {_OVERRULE}"
        )
    backups = settings.backup_folder
    if isinstance(backups, Path) and not _on_volume(backups.resolve(), environment):
        raise BadSettings(
            f"The bot won't run where ALL BACKUPS WILL BE LOST: {wipes}, and {backups} with it. "
            f"Set BACKUP_FOLDER to a folder on a persistent volume, or remove it. {_OVERRULE}"
        )


def _wiping_host(environment: Mapping[str, str]) -> str | None:
    for name, host in _WIPING_HOSTS.items():
        if environment.get(name) and environment[name] not in _LASTING_CONTAINERS:
            return host
    return None


def _on_volume(folder: Path, environment: Mapping[str, str]) -> bool:
    declared = environment.get("RAILWAY_VOLUME_MOUNT_PATH")
    if declared and folder.is_relative_to(Path(declared).resolve()):
        return True
    lasting = _mounts()
    nearest = next((each for each in (folder, *folder.parents) if each in lasting), None)
    return nearest is not None and nearest not in _NO_VOLUMES and lasting[nearest]


def _mounts() -> dict[Path, bool]:
    """Each mount point, and whether what is mounted there may last. See proc_pid_mountinfo(5)."""
    found = {}
    for line in _MOUNTS.read_text(errors="replace").splitlines() if _MOUNTS.exists() else ():
        own, _, of_system = line.partition(" - ")
        source, point = own.split(" ")[3:5]
        fleeting = of_system.split(" ")[0] in _FLEETING_SYSTEMS or _FLEETING_SOURCE.search(source)
        found[Path(point.replace("\\040", " "))] = not fleeting
    return found
