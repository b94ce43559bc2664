"""What the benchmarks share: their command line, their output, and the reference folder."""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--json", action="store_true", help="print one line of JSON")
    return made


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("give a share from 0 to 1")
    return float(text)


def note(text: str) -> None:
    """Progress and findings go to standard error, which leaves the JSON alone on the output."""
    print(text, file=sys.stderr, flush=True)


def counted(troubles: Sequence[object], label: str) -> int:
    """Show the first few, and return how many there are."""
    for trouble in troubles[:5]:
        note(f"{label}: {trouble}")
    return len(troubles)


def startup_errors(violations: Sequence[object], log: str, who: str = "bot") -> int:
    """Count the broken rules of Discord's and the errors in a bot's log, and show the first."""
    logged = [line for line in log.splitlines() if " ERROR " in line]
    return counted(violations, who) + counted(logged, who)


def status(figures: Mapping[str, object], *faults: str) -> int:
    """The exit status: 1 if any of these figures is above zero."""
    found = [f"{name} {figures[name]}" for name in faults if figures.get(name)]
    if found:
        note(f"Failed: {', '.join(found)}")
    return int(bool(found))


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
