from random import Random

import numpy as np
import pytest

from engine import variants
from engine.search.loading import WEIGHTS, load_weights, memory_for, save_weights
from tools import tune
from tools.tune_network import Learner, self_play
from tools.tune_quilts import tune_quilts

pytestmark = pytest.mark.slow

EXPRESS = variants.load("express")


def test_solitaire_learns_to_leave_fewer_squares_empty(capsys):
    tune_quilts(memory_for(EXPRESS), EXPRESS, games=20_000, seed=1)
    first, *_, last = (float(line.split()[1]) for line in capsys.readouterr().out.splitlines())
    assert last < first - 1


def test_the_network_learns_from_self_play():
    m, learner, random = memory_for(EXPRESS), Learner(seed=1), Random(1)
    seen, unseen = (self_play(m, EXPRESS, games, 2, random) for games in (200, 50))
    before = learner.error(unseen)
    learner.fit(seen, epochs=30, rate=0.01)
    assert learner.error(unseen) < 0.8 * before


def test_the_script_gives_the_same_weights_again_in_one_run_or_stage_by_stage(tmp_path):
    def run(name, *options):
        path = tmp_path / f"{name}.npz"
        tune.main(["express", "--scale", "0.0005", "--output", str(path), *options])
        return path

    early = run("early", "--stages", "solitaire", "network")
    paths = early, run("late", "--stages", "play", "--start", str(early)), run("whole")
    early, late, whole = (dict(np.load(path)) for path in paths)
    assert all(
        np.array_equal(late[name], whole[name]) and whole[name].any()
        for name in ("patterns", "network")
    )
    assert not np.array_equal(early["patterns"], whole["patterns"])


def test_weights_survive_saving(tmp_path):
    first, second = (memory_for(variants.load("classic")) for _ in range(2))
    load_weights(first, WEIGHTS / "classic.npz")
    save_weights(first, tmp_path / "copy.npz")
    load_weights(second, tmp_path / "copy.npz")
    assert all(plan.any() for plan in second.patterns)
    assert np.array_equal(first.patterns, second.patterns)
    assert np.array_equal(first.network, second.network)
