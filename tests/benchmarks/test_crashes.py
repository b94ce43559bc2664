"""The crash benchmark can fail."""

from random import Random

from benchmarks import crashes


def test_the_crash_benchmark_counts_a_shown_move_that_comes_undone():
    class Shown:
        def __init__(self, step):
            self.text, self.custom_id = "passed to space 1", f"pw:pass:1:{step:x}"

        def control(self, _):
            return self

    witness = crashes.Witness(None, Random(0))
    for step in (2, 3, 2, 3):
        witness.saw(Shown(step))
    assert witness.taken_back == {2}
