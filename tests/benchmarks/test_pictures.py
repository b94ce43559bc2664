"""What the pictures' benchmark reports."""

import json

import pytest

import renderers
from benchmarks import pictures as benchmark


@pytest.mark.slow
def test_the_benchmark_prints_one_line_of_json(monkeypatch, capsys):
    monkeypatch.setattr(benchmark, "_saving_as_rgb", lambda picture: 1.0)
    monkeypatch.setattr(renderers, "warm", lambda theme: None)
    benchmark.main(["--json", "--games", "1"])
    [line] = capsys.readouterr().out.splitlines()
    figures = json.loads(line)
    assert figures["kinds"]["overview"]["calls"] == len(benchmark.seeded_game("classic", 0).moves)
    assert figures["max_kb"] == max(kind["max_kb"] for kind in figures["kinds"].values())
