"""The suggestions' benchmark, over a few deals."""

import json

import pytest

from benchmarks import suggestions as benchmark


@pytest.mark.slow
def test_following_the_suggestions_wins_more_tiles_than_the_snuggest_fit(capsys):
    assert benchmark.main(["--deals", "30", "--seed", "1", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["games"] == 60 and figures["player_tiles"] > 1.5 * figures["opponent_tiles"]
