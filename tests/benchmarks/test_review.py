"""The review's benchmark can fail."""

from dataclasses import replace

import pytest

from benchmarks import review as benchmark


@pytest.mark.slow
def test_the_benchmark_fails_a_review_that_sees_nothing_or_blames_all(monkeypatch, capsys):
    options = ["--variant", "express", "--positions", "15", "--seconds", "0.002", "--seed", "1"]
    honest = benchmark.assess
    for loss, told in ((0, "early: 0 of"), (9, "15 of 15 good moves blamed")):
        monkeypatch.setattr(
            benchmark, "assess", lambda *a, loss=loss: replace(honest(*a), loss=loss)
        )
        assert benchmark.main(options) == 1
        assert told in capsys.readouterr().out
