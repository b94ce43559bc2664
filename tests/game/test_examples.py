import doctest

import pytest

from bot.game.model import game, outbox
from bot.game.words import refusals


@pytest.mark.parametrize("module", [game, outbox, refusals], ids=lambda module: module.__name__)
def test_the_examples_in_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
