"""Set-ups that start well, but lose games later or are less safe than they look."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.settings import Settings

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


def cautions(settings: Settings, file: Path | None, environment: Mapping[str, str]) -> list[str]:
    """What to warn of, given SQLite's file, or None for PostgreSQL."""
    if file is None:
        return []
    found = []
    host = next((host for name, host in _WIPING_HOSTS.items() if environment.get(name)), None)
    if host and not _on_volume(file, environment):
        found.append(
            f"ALL GAMES AND RATINGS WILL BE LOST: {host} wipes its disk when it is restarted or "
            f"replaced, and {file} with it. Set DATABASE_URL to PostgreSQL, or to a file on a "
            "persistent volume."
        )
    if settings.shard_ids and len(settings.shard_ids) != settings.shard_count:
        found.append(
            "SHARD_IDS leaves shards to other processes, but only one can use SQLite. Set "
            "DATABASE_URL to PostgreSQL, or remove SHARD_IDS."
        )
    return found


def _on_volume(file: Path, environment: Mapping[str, str]) -> bool:
    declared = environment.get("RAILWAY_VOLUME_MOUNT_PATH")
    if declared and file.is_relative_to(Path(declared).resolve()):
        return True
    return any(os.path.ismount(folder) for folder in {*file.parents} - _NO_VOLUMES)
