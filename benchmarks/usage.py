"""What a process has used, as the system counts it."""

from contextlib import suppress
from pathlib import Path

import psutil


def own_cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def cpu_seconds(process: psutil.Process) -> float:
    """With that of its child processes, both running and ended."""
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = each.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def peak_mb(process: psutil.Process) -> float:
    """Only Linux keeps the peak; elsewhere this is the present size."""
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss / 1e6
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
