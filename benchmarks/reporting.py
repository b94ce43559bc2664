"""What the benchmarks share: their command line, their output, and the reference folder."""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--json", action="store_true", help="print one line of JSON")
    return made


def report(figures: Mapping[str, object], as_json: bool) -> None:
    rounded = {k: round(v, 2) if isinstance(v, float) else v for k, v in figures.items()}
    if as_json:
        print(json.dumps(rounded))
        return
    width = max(map(len, rounded))
    for name, value in rounded.items():
        print(f"{name:<{width}}  {value}")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))] if values else 0.0


def api_spec() -> Path | None:
    """Discord's API description, where it lies beside the project."""
    path = SHARED / "discord/openapi.json"
    return path if path.exists() else None
